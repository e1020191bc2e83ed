"""Finds the entries that a printed label or a tag's target stands for."""

from bisect import bisect_right
from collections import defaultdict

from cca_toolkit._papers.draft import Draft, Entry
from cca_toolkit._text.labels import number_keys
from cca_toolkit._text.markers import LabelKey


class LabelIndex:
    def __init__(self, draft: Draft) -> None:
        self._by_anchor: dict[str, list[Entry]] = defaultdict(list)
        self._by_label: dict[str, list[Entry]] = defaultdict(list)
        # The parts of one entry share a place in the list.
        self._places: list[list[Entry]] = []
        for entry in draft.entries:
            for anchor in entry.anchors:
                self._by_anchor[anchor].append(entry)
            if entry.label:
                self._by_label[_plain(entry.label)].append(entry)
            if entry.part > "a" and self._places:
                self._places[-1].append(entry)
            else:
                self._places.append([entry])
        self.has_printed_numbers = sum(label.isdigit() for label in self._by_label) * 2 > len(self._places)
        self._place_of_number = {} if self.has_printed_numbers else self._numbers_shown_by_tags(draft)
        self._shown_numbers = sorted(self._place_of_number)
        self.highest_number = max(
            [len(self._places), *(int(label) for label in self._by_label if label.isdecimal() and len(label) < 6)]
        )

    def at(self, anchor: str) -> list[Entry]:
        return self._by_anchor.get(anchor, [])

    def find(self, key: LabelKey) -> list[Entry]:
        """By the printed label. Only a list that prints none is counted through."""
        entries = self._by_label.get(_plain(key.label + key.part)) or self._by_label.get(_plain(key.label), [])
        if not entries and key.label.isdecimal() and not self.has_printed_numbers:
            entries = self._counted(int(key.label))
        return [entry for entry in entries if entry.part == key.part] or entries

    def _counted(self, number: int) -> list[Entry]:
        """Counts on from the nearest number that a tag ties to an entry, in case the list lost or merged some."""
        nearest = bisect_right(self._shown_numbers, number) - 1
        known = self._shown_numbers[nearest] if nearest >= 0 else 1
        place = self._place_of_number.get(known, 0) + number - known
        return self._places[place] if 0 <= place < len(self._places) else []

    def _numbers_shown_by_tags(self, draft: Draft) -> dict[int, int]:
        place_of = {anchor: place for place, parts in enumerate(self._places) for anchor in parts[0].anchors}
        shown: dict[int, int] = {}
        for block in draft.blocks:
            for tag in block.tags:
                key = next(iter(number_keys(block.text, tag.start, tag.end)), None)
                if isinstance(key, LabelKey) and tag.targets and tag.targets[0] in place_of and int(key.label) < 1500:
                    shown.setdefault(int(key.label), place_of[tag.targets[0]])
        return shown


def _plain(label: str) -> str:
    return label.replace(" ", "").replace("⁺", "+").lstrip("0")
