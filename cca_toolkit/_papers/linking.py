"""Ties markers to entries: by the file's tags where it has them, and by the markers' own text where it has not."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from cca_toolkit._papers.citation_style import Candidate
from cca_toolkit._papers.draft import Block, Draft, Entry, Tag
from cca_toolkit._papers.label_index import LabelIndex
from cca_toolkit._papers.name_index import NameIndex
from cca_toolkit._text.author_year import find_author_year
from cca_toolkit._text.brackets import Brackets
from cca_toolkit._text.labels import find_labelled, keys_between, number_keys
from cca_toolkit._text.markers import LabelKey, Marker, NameKey, Span, Style
from cca_toolkit._text.segments import Run

# What GROBID tags by mistake, and can find no target for: stray punctuation, intervals, decimals.
_NO_MARKER = re.compile(r"\W*(?:0\s?,.*|\d+\.\d[\W\d]*)?")


class Linker:
    def __init__(self, draft: Draft) -> None:
        self.labels = LabelIndex(draft)
        self._names = NameIndex(draft.entries)
        # A file that tags no citation may not mark its superscripts either.
        self._shows_superscripts = draft.shows_superscripts or any(block.tags for block in draft.blocks)
        self._labels_overrule_tags = draft.tags_are_guesses and self.labels.has_printed_numbers

    def candidates(self, block: Block, brackets: Brackets) -> list[Candidate]:
        """Whatever looks like a marker in any style, in reading order."""
        superscripts = block.superscripts if block.superscripts or self._shows_superscripts else None
        markers = [*find_author_year(block.text, brackets), *find_labelled(block.text, superscripts)]
        tag_spans = [(tag.start, tag.end) for tag in block.tags]
        candidates = []
        for marker in sorted(markers, key=lambda marker: marker.start):
            tagged = _overlaps(tag_spans, marker.keys[0].position, marker.end)
            if tagged or not _overlaps(block.formulas, marker.start, marker.end):
                candidates.append(
                    Candidate(marker, self._entries(marker, block), tagged, block.setting.place == "table")
                )
        return candidates

    def runs(self, block: Block, accepted: list[Candidate]) -> Iterator[Run[tuple[int, Entry]]]:
        """A run for each tag and each marker. Entries come with the offset at which they are cited."""
        tags = [tag for tag in block.tags if tag.targets or not _NO_MARKER.fullmatch(block.text, tag.start, tag.end)]
        numbers = [
            Marker(tag.start, tag.end, Style.BRACKETS, number_keys(block.text, tag.start, tag.end)) for tag in tags
        ]
        positions = sorted(key.position for candidate in accepted for key in candidate.marker.keys)
        answered: list[Span] = []
        for index, (tag, marker) in enumerate(zip(tags, numbers, strict=True)):
            entries = self._tag_entries(tag, marker, block)
            if len(entries) >= max(1, bisect_left(positions, tag.end) - bisect_left(positions, tag.start)):
                answered.append((tag.start, tag.end))
            cited = [(tag.start, entry) for entry in entries]
            if index and (inner := keys_between(block.text, numbers[index - 1], marker)):
                found = (self._labelled(key, block) for key in inner if isinstance(key, LabelKey))
                cited += [(tag.start - 1, entry) for entries in found for entry in entries]
            yield Run(tag.start, tag.end, False, cited)
        for candidate in accepted:
            marker = candidate.marker
            cited = [
                (key.position, entry)
                for key, entries in zip(marker.keys, candidate.entries, strict=True)
                if not _overlaps(answered, key.position, key.position + 1)
                for entry in entries
            ]
            yield Run(marker.start, marker.end, marker.narrative, cited)

    def _labelled(self, key: LabelKey, block: Block) -> list[Entry]:
        entries = self.labels.find(key)
        return [entry for entry in entries if entry.numbering == block.numbering] or entries

    def _tag_entries(self, tag: Tag, marker: Marker, block: Block) -> list[Entry]:
        targeted = [entry for target in tag.targets for entry in self.labels.at(target)]
        keys = [key for key in marker.keys if isinstance(key, LabelKey)]
        by_label = [entry for key in keys for entry in self._labelled(key, block)]
        if by_label and (not targeted or self._labels_overrule_tags):
            return by_label
        if len(keys) > len(tag.targets) or any(key.part for key in keys):
            # A range tagged with one end, or one part of an entry.
            return by_label if {id(entry) for entry in by_label} & {id(entry) for entry in targeted} else targeted
        return targeted

    def _entries(self, marker: Marker, block: Block) -> list[list[Entry]]:
        found: list[list[Entry]] = []
        for key in marker.keys:
            if isinstance(key, LabelKey):
                found.append(self._labelled(key, block))
            elif match := self._names.find(key):
                found.append([match[0]])
                marker.start = _start_of_author(block.text, marker, key, *match)
            else:
                found.append([])
        return found


def _start_of_author(text: str, marker: Marker, key: NameKey, entry: Entry, offset: int) -> int:
    """The reference list knows that `Tjon Kie Sim` is one name, and that `Kenya` in `Kenya, Ames and Roy` is none."""
    author = next(iter(entry.reference.authors), "")
    start = text.find(author, max(0, offset - len(author)), key.position) if author else -1
    return start if start >= 0 and not text[start - 1 : start].isalpha() else max(marker.start, offset)


def _overlaps(spans: list[Span], start: int, end: int) -> bool:
    """The spans are in order."""
    index = bisect_right(spans, end - 1, key=lambda span: span[0]) - 1
    return index >= 0 and spans[index][1] > start
