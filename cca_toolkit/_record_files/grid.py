"""From the cells of a sheet to rows with named columns: finds the header and passes over what is not data."""

from collections.abc import Iterator, Sequence
from typing import Any

from cca_toolkit._errors import InputError, warn
from cca_toolkit._record_files.columns import NamedColumns, no_text_column
from cca_toolkit._record_files.formula_guard import unguard
from cca_toolkit._record_files.table_layout import values_of
from cca_toolkit._record_files.values import is_blank

Grid = Sequence[Sequence[Any]]

MOST_ROWS_TO_HEADER = 50


def find_header(grid: Grid, named: NamedColumns) -> int | None:
    """The index of the first row that names a text column. Titles and notes may stand above it."""
    for index, row in enumerate(grid[:MOST_ROWS_TO_HEADER]):
        if named.text_among(_headings(row)):
            return index
    return None


def named_rows(grid: Grid, name: str, named: NamedColumns) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row below the header with its place, numbered as a spreadsheet shows it."""
    start = find_header(grid, named)
    if start is None:
        widest = max(grid[:MOST_ROWS_TO_HEADER], key=filled_cells, default=[])
        raise InputError(f"{name}: {no_text_column(_headings(widest), named)}")

    headings = _headings(grid[start])
    # The header comes again where two files were joined.
    rows = {
        number: row
        for number, row in enumerate(grid[start + 1 :], start + 2)
        if filled_cells(row) and _headings(row) != headings
    }
    used = {index for row in rows.values() for index, cell in enumerate(row) if not is_blank(cell)}
    columns = _column_names(headings, used, name)
    for number, row in rows.items():
        cells = {column: row[index] if index < len(row) else "" for index, column in columns.items()}
        yield f"{name}, row {number}", values_of({column: _unguarded(cell) for column, cell in cells.items()})


def filled_cells(row: Sequence[Any]) -> int:
    return sum(not is_blank(cell) for cell in row)


def _unguarded(cell: Any) -> Any:
    return unguard(cell) if isinstance(cell, str) else cell


def _headings(row: Sequence[Any]) -> list[str]:
    return [unguard(str(cell).strip().removeprefix("\ufeff")) for cell in row]


def _column_names(headings: list[str], used: set[int], name: str) -> dict[int, str]:
    """A distinct name for each column that has a heading or any content."""
    columns: dict[int, str] = {}
    for index in sorted(used | {index for index, heading in enumerate(headings) if heading}):
        column = (headings[index] if index < len(headings) else "") or f"column {index + 1}"
        if column in columns.values():
            renamed = f"{column} (column {index + 1})"
            warn(f"{name}: two columns are headed {column!r}. The later one is kept as {renamed!r}.")
            column = renamed
        columns[index] = column
    return columns
