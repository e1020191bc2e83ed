"""Decides how a paper cites, and so which of the things that look like markers are markers."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from cca_toolkit._papers.draft import Entry
from cca_toolkit._text.markers import LabelKey, Marker, Style

_AMBIGUOUS = (Style.SUPERSCRIPT, Style.PARENTHESES)
_SUPERSCRIPTS_MISSED = 3
_ENTRIES_LOST = 20


@dataclass(slots=True)
class Candidate:
    """A possible marker, with the entries that each of its keys finds, and whether the file tags it."""

    marker: Marker
    entries: list[list[Entry]]
    tagged: bool
    in_table: bool


def paper_style(candidates: list[Candidate], tag_count: int, is_numbered: bool) -> Style | None:
    """The style of the tagged markers; without those, the style that reaches the most entries."""
    tagged = Counter(candidate.marker.style for candidate in candidates if candidate.tagged)
    if tagged and tagged.total() * 4 >= tag_count:
        return tagged.most_common(1)[0][0]

    reached: dict[Style, set[int]] = defaultdict(set)
    seen: Counter[Style] = Counter()
    for candidate in candidates:
        if candidate.marker.certain and not candidate.in_table:
            reached[candidate.marker.style].update(id(entry) for found in candidate.entries for entry in found)
            seen[candidate.marker.style] += 1

    def evidence(style: Style) -> tuple[float, float]:
        # Footnote marks and enumerations reach entries too, by chance.
        weight = 1.0 if style not in _AMBIGUOUS else 0.5 if is_numbered else 0.2
        return len(reached[style]) * weight, seen[style] * weight

    best = max(Style, key=evidence)
    return best if seen[best] and not (best in _AMBIGUOUS and len(reached[best]) * 4 < tag_count) else None


class MarkerFilter:
    """Says, of each candidate in reading order, whether it is a marker."""

    def __init__(self, style: Style | None, highest_number: int) -> None:
        self._style = style
        self._highest_number = highest_number
        self._highest_cited = 0

    def accepts(self, candidate: Candidate) -> bool:
        marker = candidate.marker
        if not self._highest_number and marker.certain and marker.style not in _AMBIGUOUS:
            # With no list to check a style against, whatever plainly cites is kept.
            return True
        if marker.style is Style.AUTHOR_YEAR:
            return candidate.tagged or self._accepts_names(candidate)
        if marker.style is Style.ALPHABETIC:
            return candidate.tagged or any(candidate.entries) or (marker.certain and self._style is marker.style)
        numbers = [int(key.label) for key in marker.keys if isinstance(key, LabelKey)]
        accepted = candidate.tagged or (marker.style is self._style and self._accepts_numbers(candidate, numbers))
        if accepted and not candidate.in_table:
            self._highest_cited = max(self._highest_cited, *numbers)
        return accepted

    def _accepts_names(self, candidate: Candidate) -> bool:
        if self._style in (Style.AUTHOR_YEAR, None):
            return candidate.marker.certain or any(candidate.entries)
        return candidate.marker.certain and any(candidate.entries)

    def _accepts_numbers(self, candidate: Candidate, numbers: list[int]) -> bool:
        if not candidate.marker.certain:
            # Most lists are numbered in order of first mention, so a number that is due is likely to be a citation.
            slack = _SUPERSCRIPTS_MISSED if self._style is Style.SUPERSCRIPT else 0
            is_due = 0 < numbers[0] - self._highest_cited <= 1 + slack
            return is_due and all(candidate.entries) and not candidate.in_table
        if not self._highest_number:
            return True
        if self._style in _AMBIGUOUS:
            return max(numbers) <= self._highest_number and not (
                candidate.in_table and self._style is Style.PARENTHESES
            )
        # A list may have lost its end, but a range far beyond it is a measurement.
        return len(numbers) == 1 or any(candidate.entries) or max(numbers) <= self._highest_number + _ENTRIES_LOST
