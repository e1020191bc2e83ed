"""Sends reference rows to a file, a pipe or the terminal."""

import sys
from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from pathlib import Path

from rich.text import Text

from cca_toolkit._cli.messages import one_line, show_note
from cca_toolkit._cli.tables import print_line, print_table
from cca_toolkit._references import ReferenceUse, write_references
from cca_toolkit._references.naming import full_name, short_name
from cca_toolkit._references.writing import write_reference_lines

_LONGEST_EVIDENCE = 240


def send_references(batches: Iterable[list[ReferenceUse]], output: Path | None, output_format: str | None) -> None:
    """`batches` is what `rows_of_each` yields."""
    rows = chain.from_iterable(batches)
    if output is not None:
        count = write_references(rows, output)
        show_note(f"Wrote {count} reference{'s' * (count != 1)} to {output}.")
    elif output_format == "table" or (output_format is None and sys.stdout.isatty()):
        # Read to the end first, so that the progress bar is gone before the tables come.
        for _, of_paper in groupby(list(rows), lambda row: (row.paper, row.citing)):
            print_references(list(of_paper))
    else:
        write_reference_lines(rows, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def print_references(rows: Sequence[ReferenceUse]) -> None:
    """The rows of one paper."""
    title = rows[0].citing.title if rows[0].citing else None
    if heading := ": ".join(filter(None, (rows[0].paper, title))):
        print_line(heading, "bold")
    cited = [row for row in rows if row.status == "cited"]
    if mentioned := [row for row in rows if row.status != "uncited"]:
        print_table(
            ["Reference", "Functions", "Evidence", "Cited", "Importance"], map(_cells, mentioned), numbers_from=3
        )
    organic = sum(row.organic for row in cited)
    print_line(f"{len(cited)} cited: {organic} organic, {len(cited) - organic} perfunctory")
    for row in rows:
        if row.status == "uncited":
            print_line(f"Never cited: {full_name(row.reference)}")
    print_line()


def _cells(row: ReferenceUse) -> list[str | Text]:
    name = one_line(short_name(row.reference)) + " (unresolved)" * (row.status == "unresolved")
    passage = row.evidence[row.predicted[0]][0].passage if row.predicted else ""
    return [
        Text(name, "bold" if row.organic else ""),
        Text("\n".join(one_line(f"{label}\u00a0{row.scores[label]:.2f}") for label in row.predicted) or "-"),
        passage if len(passage) <= _LONGEST_EVIDENCE else passage[:_LONGEST_EVIDENCE] + "…",
        f"{row.mentions}+{row.implicit_mentions}" if row.implicit_mentions else str(row.mentions),
        f"{row.importance:.2f}",
    ]
