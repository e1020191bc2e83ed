"""SciCite: excerpts with offsets and section names."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cca_toolkit._datasets.published_rows import canonical_label, checked_span, json_rows
from cca_toolkit._records import Citation, Reference
from cca_toolkit._targets import find_target, widen_to_segment

_LABELS = {"background": "Background", "method": "Method", "result": "Result"}
_ANY_SPACE = re.compile(r"\s")


class _Row(msgspec.Struct, rename="camel"):
    string: str
    label: str
    cite_start: float | None
    cite_end: float | None
    section_name: str | None
    citing_paper_id: str
    cited_paper_id: str | None


def read_split(*paths: Path) -> Iterator[Citation]:
    for path in paths:
        for place, row in json_rows(path, _Row):
            yield _record(row, place)


def _record(row: _Row, place: str) -> Citation:
    record = Citation(
        paper=row.citing_paper_id,
        section=" ".join((row.section_name or "").split()) or None,
        # One space for each line break of the PDF, which keeps the offsets right.
        sentence=_ANY_SPACE.sub(" ", row.string),
        references=[] if row.cited_paper_id in (None, "None") else [Reference(id=row.cited_paper_id)],
        labels=[canonical_label(row.label, _LABELS, place)],
    )
    if row.cite_start is None or row.cite_end is None:
        return find_target(record)[0]
    span = checked_span(record.sentence, int(row.cite_start), int(row.cite_end), place)
    start, end = widen_to_segment(record.sentence, span)
    return replace(record, start=start, end=end)
