"""Tables for the terminal. Cells are never read as markup."""

import io
import sys
from collections import Counter
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cca_toolkit._cli.messages import one_line
from cca_toolkit._records import Citation

_WIDTH_IN_A_PIPE = 140
_WIDTH_FOR_SEGMENTS = 110


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str | Text]], *, numbers_from: int | None = None
) -> None:
    """Columns from `numbers_from` on are set to the right."""
    table = _table()
    for number, title in enumerate(header):
        is_number = numbers_from is not None and number >= numbers_from
        table.add_column(_cell(title), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_cell, row))
    _console().print(table)


def print_line(text: str = "", style: str = "") -> None:
    _console().print(Text(one_line(text), style), soft_wrap=True)


def print_records(records: Sequence[Citation]) -> None:
    """One input's records, with the segment in bold and the cues underlined."""
    if not records:
        return
    first = records[0]
    if first.paper and all(record.paper == first.paper for record in records):
        title = first.citing.title if first.citing else None
        print_line(f"{first.paper}: {title}" if title else first.paper, "bold")

    has_predictions = any(record.predicted is not None for record in records)
    table = _table()
    table.expand, table.show_lines = True, True
    table.add_column("#", justify="right")
    if has_predictions:
        table.add_column("Function", overflow="fold", max_width=24)
    # A narrow terminal has no room for a column of segments, and shows them in bold anyway.
    has_segments = _console().width >= _WIDTH_FOR_SEGMENTS
    if has_segments:
        table.add_column("Segment", ratio=1, overflow="fold")
    table.add_column("Citance", ratio=4, overflow="fold")
    for number, record in enumerate(records, 1):
        citance = _citance(record)
        if record.section:
            citance = Text.assemble((one_line(record.section), "dim"), "\n", citance)
        segment = "" if record.segment == record.sentence else record.segment
        table.add_row(str(number), *[_prediction(record)] * has_predictions, *[_cell(segment)] * has_segments, citance)
    _console().print(table)

    counts = Counter(label for record in records for label in record.predicted or [])
    summary = ", ".join(f"{label} {count}" for label, count in counts.most_common())
    print_line(f"{len(records)} citation{'s' * (len(records) != 1)}" + (f": {summary}" if summary else ""))
    print_line()


def _prediction(record: Citation) -> Text:
    scores = record.scores or {}
    lines = [f"{label} {scores[label]:.2f}" if label in scores else label for label in record.predicted or []]
    return Text("\n".join(map(one_line, lines)) or "-")


def _citance(record: Citation) -> Text:
    # Replaced one for one, so that the offsets hold.
    text = Text("".join(character if character.isprintable() else " " for character in record.sentence))
    for cue in record.cues or []:
        if cue.sentence == 0:
            text.stylize("underline", cue.start, cue.end)
    if record.segment != record.sentence:
        text.stylize("bold cyan", record.start or 0, record.end)
    return text


def _cell(content: str | Text) -> Text:
    return content if isinstance(content, Text) else Text(one_line(content))


def _table() -> Table:
    return Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, collapse_padding=True)


def _console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE, highlight=False)
