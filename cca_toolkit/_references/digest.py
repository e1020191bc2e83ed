"""What a paper holds beyond its citation records."""

from typing import NamedTuple

import msgspec

from cca_toolkit._papers.paper import Paper
from cca_toolkit._records import Citation, Reference, Work


class Paragraph(msgspec.Struct, array_like=True):
    """A paragraph, heading or table row. `section` is the path of headings, as records have it."""

    section: str | None
    place: str
    sentences: list[str]


class PaperDigest(msgspec.Struct, kw_only=True):
    paper: str
    citing: Work
    references: list[Reference]
    paragraphs: list[Paragraph] = []


class Analysis(NamedTuple):
    """The records of one paper with its digest, or those of a records file, which may hold many papers."""

    records: list[Citation]
    digest: PaperDigest | None = None


def digest_of(paper: Paper, *, with_text: bool = False) -> PaperDigest:
    """Only a report needs the text."""
    paragraphs = [
        Paragraph(
            " > ".join(passage.setting.section) or None,
            passage.setting.place,
            [passage.text[start:end] for start, end in passage.sentences],
        )
        for passage in (paper.passages if with_text else ())
    ]
    return PaperDigest(paper=paper.name, citing=paper.work, references=paper.references, paragraphs=paragraphs)
