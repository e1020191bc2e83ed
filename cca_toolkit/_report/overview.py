"""What many papers add up to. Only counts are kept, never the papers."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from cca_toolkit._graph.merging import WorkIndex
from cca_toolkit._records import Reference
from cca_toolkit._references.importance import organic_kinds
from cca_toolkit._report.chart import SectionChart, section_kind
from cca_toolkit._report.paper_view import AssessedPaper

CITED = "Cited"
_MOST_WORKS = 15
_MOST_PAPERS = 2000


class PaperLine(NamedTuple):
    anchor: str | None
    title: str
    name: str
    citations: int
    counts: Counter[str]
    """Of its references: how many are cited, and how many for each organic kind."""


class RankedWork(NamedTuple):
    work: Reference
    papers: int
    citing_papers: int


class Overview:
    def __init__(self) -> None:
        self.papers_read = self.papers_listed = self.citations = 0
        self.lines: list[PaperLine] = []
        self.chart = SectionChart(section_kind)
        self.kinds = {CITED}
        self._works = WorkIndex()
        # For each kind and description of a work, the numbers of the papers.
        self._papers: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, paper: AssessedPaper, anchor: str | None, *, is_listed: bool) -> None:
        self.papers_read += 1
        if not is_listed:
            return
        self.papers_listed += 1
        self.chart.add(paper.mentions)
        kind_of = organic_kinds(paper.scheme)
        self.kinds.update(kind_of.values())
        counts: Counter[str] = Counter()
        for row, _ in paper.rows:
            if row.status == "cited":
                description = self._works.add(row.reference)
                for kind in {CITED, *(kind_of[label] for label in row.predicted if label in kind_of)}:
                    self._papers[kind][description].append(self.papers_read)
                    counts[kind] += 1
        citations = sum(not mention.record.implicit for mention in paper.mentions)
        self.citations += citations
        if len(self.lines) < _MOST_PAPERS or anchor:
            self.lines.append(PaperLine(anchor, paper.title, paper.name, citations, counts))

    def most(self, kind: str) -> list[RankedWork]:
        """The works that most papers cite for an organic kind, or at all. Call it after the last `add`."""
        works, counts = self._merged
        ranked = sorted(counts[kind], key=lambda work: (-counts[kind][work], -counts[CITED][work]))
        return [RankedWork(works[work], counts[kind][work], counts[CITED][work]) for work in ranked[:_MOST_WORKS]]

    @cached_property
    def _merged(self) -> tuple[list[Reference], dict[str, Counter[int]]]:
        work_of, works = self._works.merged()
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        for kind, by_description in self._papers.items():
            # A paper that lists a work twice counts once.
            pairs = {(work_of[each], paper) for each, papers in by_description.items() for paper in papers}
            counts[kind].update(work for work, _ in sorted(pairs))
        return list(works), counts
