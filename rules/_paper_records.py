"""A paper's citations as records."""

from cca_toolkit._papers import Paper, citations_of
from cca_toolkit._records import Citation


def records_of(paper: Paper, *, implicit: bool = False) -> list[Citation]:
    return citations_of(paper)
