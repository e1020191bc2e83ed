"""What a PDF shows of where its citations lead: its own links, and which list stands after which text."""

import re
from bisect import bisect_left
from collections import defaultdict

from cca_toolkit._papers.draft import Entry, Tag
from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.reference_list import ListedEntry
from cca_toolkit._papers.pdf.sheets import Destination
from cca_toolkit._text.markers import Span
from cca_toolkit._text.patterns import YEAR

# In ems of the list's type, from a destination down to an entry's first baseline and across to its start.
_FARTHEST_ABOVE, _FARTHEST_BELOW, _FARTHEST_ASIDE = 1.5, 4.5, 8
_NAMES_BEFORE_LINK = 60
_YEAR = re.compile(YEAR)
_NAME_UP_TO_YEAR = re.compile(r"[.,]{0,2} \(?")
_LABEL = re.compile(r"[^\W_]+")
_NAMES_A_THING = re.compile(r"(?i)\b(?:fig|figure|table|sec|section|eq|equation|appendix|theorem|lemma)s?\.?\s?\(?\Z")


class ListLinks:
    """Links lead to figures and notes too, and some go astray. One counts if its text fits the entry it leads to."""

    def __init__(self, listed: list[ListedEntry]) -> None:
        self._on_page: dict[int, list[ListedEntry]] = defaultdict(list)
        for number, each in enumerate(listed):
            each.entry.anchors = (str(number),)
            self._on_page[each.line.page].append(each)
        self._ends_of_lists = list({each.entry.numbering: (each.line.column, each.line.y) for each in listed}.values())

    def numbering_at(self, line: PrintedLine) -> int:
        """Text cites the next list, or else the last."""
        return bisect_left(self._ends_of_lists, (line.column, line.y), hi=max(0, len(self._ends_of_lists) - 1))

    def tags(self, text: str, links: list[tuple[Span, Destination]]) -> list[Tag]:
        tags = []
        for (start, end), destination in _merged(links):
            if _NAMES_A_THING.search(text, max(0, start - 12), start):
                continue
            for entry in self._near(destination):
                if span := _citing_part(text, start, end, entry):
                    tags.append(Tag(*span, entry.anchors))
                    break
        return tags

    def _near(self, destination: Destination) -> list[Entry]:
        near = [
            (abs(each.line.y - each.line.size - destination.y), each.entry)
            for each in self._on_page.get(destination.page, ())
            if -_FARTHEST_ABOVE < (each.line.y - destination.y) / each.line.size < _FARTHEST_BELOW
            and (
                destination.x is None
                or destination.x < each.line.size
                or abs(each.line.left - destination.x) < _FARTHEST_ASIDE * each.line.size
            )
        ]
        return [entry for _, entry in sorted(near, key=lambda pair: pair[0])]


def _merged(links: list[tuple[Span, Destination]]) -> list[tuple[Span, Destination]]:
    """Names and year are often two links, and so is a link that runs over a line's end."""
    merged: list[tuple[Span, Destination]] = []
    for (start, end), destination in links:
        if merged and merged[-1][1] == destination and start - merged[-1][0][1] <= 3:
            start = merged.pop()[0][0]
        merged.append(((start, end), destination))
    return merged


def _citing_part(text: str, start: int, end: int, entry: Entry) -> Span | None:
    """The link's text less its punctuation, if it is the entry's label, or has its year after its first author."""
    words = list(_LABEL.finditer(text, start, end))
    if len(words) == 1 and words[0][0] == entry.label:
        return words[0].span()
    years = list(_YEAR.finditer(text, start, end))
    if len(years) != 1 or years[0][0] != str(entry.reference.year) or not entry.reference.authors:
        return None
    author, year = entry.reference.authors[0], years[0].start()
    lead = text[max(0, start - _NAMES_BEFORE_LINK) : year].rpartition(";")[2]
    if author.rpartition(" ")[2].casefold() not in lead.casefold():
        return None
    # Often the year alone is linked.
    named = lead[lead.rfind(author) :] if author in lead else ""
    is_adjacent = named and _NAME_UP_TO_YEAR.fullmatch(named, len(author))
    return min(words[0].start(), year - len(named) if is_adjacent else year), words[-1].end()
