"""CSV and TSV as a grid of cells."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from cca_toolkit._errors import InputError, warn
from cca_toolkit._record_files.columns import NamedColumns
from cca_toolkit._record_files.formula_guard import guard
from cca_toolkit._record_files.grid import MOST_ROWS_TO_HEADER, filled_cells, find_header
from cca_toolkit._record_files.table_layout import Cell

# The tab is first because it wins a tie: in a file of one column, commas belong to the sentences.
_DELIMITERS = "\t,;|"
_LONGEST_CELL = 2**31 - 1


def read_grid(text: str, name: str, named: NamedColumns) -> list[list[str]]:
    csv.field_size_limit(_LONGEST_CELL)
    text = text.removesuffix("\x1a")
    # csv.Sniffer is misled by the commas and semicolons of citations; the header is a surer guide.
    openings = {delimiter: _opening(text, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(openings, key=lambda delimiter: _header_fit(openings[delimiter], named))
    start = find_header(openings[delimiter], named)
    if start is None:
        return openings[delimiter]

    header = openings[delimiter][start]
    is_spaced = len(header) > 1 and all(heading.startswith(" ") for heading in header[1:])
    grid = _parse(text, name, delimiter, is_spaced)
    _check_widths(grid, start, name, delimiter)
    if len(grid[-1]) < len(header) and not text.endswith(("\n", "\r")):
        warn(f"{name}, row {len(grid)}: the last row has too few cells. Check that the file was not cut off.")
    return grid


def _opening(text: str, delimiter: str) -> list[list[str]]:
    return list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), MOST_ROWS_TO_HEADER))


def _header_fit(opening: list[list[str]], named: NamedColumns) -> tuple[bool, int]:
    start = find_header(opening, named)
    if start is None:
        return False, next(filter(None, map(filled_cells, opening)), 0)
    return True, len(opening[start])


def _parse(text: str, name: str, delimiter: str, is_spaced: bool) -> list[list[str]]:
    grid: list[list[str]] = []
    try:
        grid.extend(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
        )
    except csv.Error as error:
        place = f"{name}, row {len(grid) + 1}"
        if "end of data" in str(error):
            raise InputError(
                f"{place}: a quote is never closed. Close it, or save the file again if it was cut off."
            ) from error
        if delimiter != "\t":
            raise InputError(f'{place}: text follows a closing quote. Write a quote inside a cell as "".') from error
        # Many programs write TSV with no quoting at all, and then a sentence may open with a quotation.
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, quoting=csv.QUOTE_NONE))
    return grid


def _check_widths(grid: list[list[str]], start: int, name: str, delimiter: str) -> None:
    width = len(grid[start])
    for number, row in enumerate(grid[start:], start + 1):
        if filled_cells(row[width:]):
            raise InputError(
                f"{name}, row {number}: {len(row)} cells under {width} headings. "
                f"Put quotes round any cell that holds {delimiter!r}, or add the missing heading."
            )


def write_grid(rows: Iterable[Sequence[Cell]], path: Path, *, delimiter: str, encoding: str) -> None:
    with path.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(
            [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )
