"""Nodes and edges."""

from urllib.parse import quote

import msgspec

from cca_toolkit._records import Reference
from cca_toolkit._references.naming import short_name


class Node(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """A work. `papers` names the corpus's papers that are this work; `raw` is kept if the other fields say little."""

    id: str
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    pmid: str | None = None
    raw: str | None = None
    papers: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        """`Ames et al. 2011`, or failing that the start of whatever is known."""
        return short_name(self.as_reference())

    @property
    def url(self) -> str | None:
        if self.doi:
            return f"https://doi.org/{quote(self.doi, safe='/:;()')}"
        return f"https://pubmed.ncbi.nlm.nih.gov/{self.pmid}" if self.pmid else None

    def as_reference(self) -> Reference:
        return Reference(
            id=self.papers[0] if self.papers else self.id,
            title=self.title,
            authors=list(self.authors),
            year=self.year,
            doi=self.doi,
            pmid=self.pmid,
            raw=self.raw,
        )


class Edge(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """The work `source` cites the work `target`. `functions` has the heaviest first, and `weight` is that one's."""

    source: str
    target: str
    functions: tuple[str, ...]
    probabilities: tuple[float, ...]
    weight: float
    mentions: int
    implicit_mentions: int
    importance: float

    @property
    def function(self) -> str | None:
        return self.functions[0] if self.functions else None
