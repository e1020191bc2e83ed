"""One self-contained HTML page about one paper or many."""

from collections.abc import Iterable
from html import escape
from os import PathLike
from pathlib import Path

from cca_toolkit._references import Analysis, rows_of_each
from cca_toolkit._references.naming import full_name
from cca_toolkit._writing import whole_file

REPORT_SUFFIXES = (".html", ".htm")


def write_report(analyses: Iterable[Analysis], path: str | PathLike[str], *, cited: Iterable[str] = ()) -> int:
    """Writes the page whole or not at all, and returns the number of papers in it.

    The analyses are read once, as a stream. Their digests should come from `digest_of(paper, with_text=True)`.
    """
    batches = list(rows_of_each(analyses, cited))
    items = (f"<li>{escape(full_name(r.reference))}: {escape(', '.join(r.predicted))}" for b in batches for r in b)
    with whole_file(Path(path)) as partial:
        partial.write_text(f'<!doctype html><meta charset="utf-8"><ul>{"".join(items)}</ul>', encoding="utf-8")
    return len(batches)
