"""ACL-ARC with paragraphs, and SDP-ACT: quoted TSV whose target is `#AUTHOR_TAG`."""

import ast
import csv
import io
from collections.abc import Iterator
from pathlib import Path

import msgspec

from cca_toolkit._datasets.published_rows import canonical_label, damaged, typed_row
from cca_toolkit._reading import read_text
from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation, Reference, Work
from cca_toolkit._targets import PLACEHOLDER, find_target

_LABELS = {"0": "Background", "1": "CompareOrContrast", "2": "Extends", "3": "Future", "4": "Motivation", "5": "Uses"}
_SDP_COLUMNS = {"core_id": "citing_id", "cited_author": "cited_authors"}


class _Row(msgspec.Struct):
    unique_id: str
    citing_id: str
    citing_title: str
    cited_title: str
    cited_authors: str
    citation_context: str
    cite_context_paragraph: str
    citation_class_label: str
    section_title: str = ""


def read_split(path: Path) -> Iterator[Citation]:
    rows = csv.DictReader(io.StringIO(read_text(path), newline=""), delimiter="\t")
    try:
        for number, cells in enumerate(rows, 2):
            place = f"{path}, row {number}"
            fields = {_SDP_COLUMNS.get(column, column): cell for column, cell in cells.items()}
            yield _record(typed_row(fields, _Row, place), place)
    except csv.Error as error:
        raise damaged(f"{path}, line {rows.line_num}", str(error)) from error


def _record(row: _Row, place: str) -> Citation:
    sentence = row.citation_context.strip()
    before, after = _neighbours(row, place)
    authors = [name.split()[-1] for name in _string_list(row.cited_authors) or [] if name.strip()]
    record = Citation(
        id=row.unique_id,
        paper=row.citing_id,
        citing=Work(title=row.citing_title or None),
        # One row has a list of authors in this column.
        section=None if row.section_title.startswith("[") else row.section_title or None,
        before=before[-SENTENCES_BEFORE:],
        sentence=sentence,
        after=after[:SENTENCES_AFTER],
        references=[Reference(title=row.cited_title or None, authors=authors)],
        labels=[canonical_label(row.citation_class_label, _LABELS, place)],
    )
    return find_target(record)[0]


def _neighbours(row: _Row, place: str) -> tuple[list[str], list[str]]:
    paragraph = _string_list(row.cite_context_paragraph)
    if paragraph is None:
        raise damaged(place, "the paragraph is not a list of sentences")
    sentences = [sentence.strip() for sentence in paragraph if sentence.strip()]
    # A few citances are spelled differently in their paragraph; the placeholder still finds them.
    positions = [index for index, text in enumerate(sentences) if text == row.citation_context.strip()]
    positions += [index for index, text in enumerate(sentences) if PLACEHOLDER.search(text)]
    return (sentences[: positions[0]], sentences[positions[0] + 1 :]) if positions else ([], [])


def _string_list(literal: str) -> list[str] | None:
    try:
        return msgspec.convert(ast.literal_eval(literal), list[str])
    except (SyntaxError, ValueError, TypeError, msgspec.ValidationError):
        return None
