"""Counts of functions by section."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from cca_toolkit._records import Citation
from cca_toolkit._references.mention import Mention
from cca_toolkit.rules._sections import section_kinds


class SectionChart:
    """Only mentions with a marker count. One with two functions counts for each."""

    def __init__(self, section_of: Callable[[Citation], str]) -> None:
        self._section_of = section_of
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.totals: Counter[str] = Counter()

    def add(self, mentions: Iterable[Mention]) -> None:
        for mention in mentions:
            if mention.labels and not mention.record.implicit:
                self.counts[self._section_of(mention.record)].update(mention.labels)
                self.totals.update(mention.labels)

    @property
    def largest(self) -> int:
        return max((count for counts in self.counts.values() for count in counts.values()), default=1)


def top_heading(record: Citation) -> str:
    return (record.section or "").partition(" > ")[0] or "No heading"


def section_kind(record: Citation) -> str:
    """Papers word their headings differently, so many are counted by kind."""
    kind = next(iter(section_kinds(record.section)), "no heading")
    return "Related work" if kind == "related" else kind.capitalize()
