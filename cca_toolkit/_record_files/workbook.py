"""XLSX as a grid of cells. Importing this module imports openpyxl."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from cca_toolkit._errors import InputError, warn
from cca_toolkit._limits import Expansion
from cca_toolkit._record_files.columns import SCORE_PREFIX, NamedColumns, listed
from cca_toolkit._record_files.formula_guard import guard
from cca_toolkit._record_files.grid import Grid, find_header
from cca_toolkit._record_files.table_layout import Cell, continuation_column

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
# Excel counts in UTF-16 units, of which a character has one or two.
_MOST_UNITS_IN_CELL = 32_767
_PART_LENGTH = _MOST_UNITS_IN_CELL // 2
# openpyxl makes an object for every cell up to the last one that has a value or a format.
_MOST_CELLS = 20_000_000

_WIDTHS = {"id": 24, "sentence": 90, "segment": 30, "predicted": 22, "labels": 22}
_USUAL_WIDTH = 16
_WRAPPED = Alignment(wrap_text=True)
_LONGEST_LIST_OF_CHOICES = 255


def read_grid(data: bytes, name: str, named: NamedColumns) -> Grid:
    """The first visible sheet that has a text column, or failing that the first."""
    sheets = [sheet for sheet in _load(data, name, data_only=False).worksheets if sheet.sheet_state == "visible"]
    grids = {sheet.title: _cells(sheet, name) for sheet in sheets}
    titles = [title for title, grid in grids.items() if find_header(grid, named) is not None]
    if not titles:
        return next(iter(grids.values()), [])
    if titles[1:]:
        warn(f"{name}: only the sheet {titles[0]!r} is read, not {listed(titles[1:])}. Give each a file of its own.")

    sheet = next(sheet for sheet in sheets if sheet.title == titles[0])
    grid = grids[sheet.title]
    _fill_in_results(grid, sheet, data, name)
    for merged in sheet.merged_cells.ranges:
        # A cell merged downwards speaks for every row that it spans.
        for row in grid[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
    return grid


def _load(data: bytes, name: str, *, data_only: bool) -> Workbook:
    try:
        Expansion(len(data)).count_unpacked(
            name, sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
        )
        # openpyxl warns of styles and extensions that have no bearing on the values.
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(io.BytesIO(data), data_only=data_only, keep_links=False)
    except InputError:
        raise
    except Exception as error:  # A damaged file raises whatever zipfile, zlib or the XML parser does.
        raise InputError(
            f"{name}: not an XLSX workbook, or one that is cut off or has a password. Save it again as XLSX or CSV."
        ) from error


def _cells(sheet: Worksheet, name: str) -> list[list[Any]]:
    if sheet.max_row * sheet.max_column > _MOST_CELLS:
        raise InputError(f"{name}: the sheet {sheet.title!r} is too large ({sheet.dimensions}). Save it as CSV.")
    return [[_value(cell) for cell in row] for row in sheet.iter_rows(values_only=True)]


def _fill_in_results(grid: list[list[Any]], sheet: Worksheet, data: bytes, name: str) -> None:
    """Replaces formulas by their saved results. One with none is usually text that a script took for a formula."""
    formulas = [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    if not formulas:
        return
    results = _load(data, name, data_only=True)[sheet.title]
    never_computed = []
    for formula in formulas:
        result = results[formula.coordinate]
        if result.value is None and result.data_type == "n":
            never_computed.append(formula.coordinate)
        else:
            grid[result.row - 1][result.column - 1] = _value(result.value)
    if never_computed:
        warn(
            f"{name}: formulas with no saved result are read as text ({listed(never_computed, most=3)}). "
            "To have them computed, open the file in a spreadsheet and save it."
        )


def _value(cell: Any) -> Any:
    if isinstance(cell, int | float):
        return cell
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(sep=" ").removesuffix(" 00:00:00")
    text = "" if cell is None else unescape(str(cell))
    # The escapes stand for UTF-16 units, which may be the halves of one character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def split_long_cells(cells: dict[str, Cell]) -> dict[str, Cell]:
    fitting = dict(cells)
    for column, cell in cells.items():
        if isinstance(cell, str) and len(cell.encode("utf-16-le")) // 2 >= _MOST_UNITS_IN_CELL:
            first, *rest = (cell[start : start + _PART_LENGTH] for start in range(0, len(cell), _PART_LENGTH))
            fitting[column] = first
            fitting |= {continuation_column(column, part): text for part, text in enumerate(rest, 2)}
    return fitting


def write_grid(header: Sequence[str], rows: Iterable[Sequence[Cell]], path: Path) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("citations")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(column, _USUAL_WIDTH)
    headings = [_typed_cell(sheet, column) for column in header]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    _offer_labels(sheet, header)
    to_wrap = [index for index, column in enumerate(header) if column == "sentence"]
    for row in rows:
        cells = [None if cell == "" else _typed_cell(sheet, cell) for cell in row]
        for cell in filter(None, (cells[index] for index in to_wrap)):
            cell.alignment = _WRAPPED
        sheet.append(cells)
    workbook.save(path)


def _offer_labels(sheet: Any, header: Sequence[str]) -> None:
    """A drop-down list in the `labels` column. Other text, such as two labels, can still be typed."""
    labels = [column.removeprefix(SCORE_PREFIX) for column in header if column.startswith(SCORE_PREFIX)]
    choices = ",".join(labels)
    is_plain = all(guard(label) == label and not {",", '"'} & set(label) for label in labels)
    if "labels" in header and is_plain and 0 < len(choices) <= _LONGEST_LIST_OF_CHOICES:
        letter = get_column_letter(header.index("labels") + 1)
        cells = f"{letter}2:{letter}{MOST_ROWS}"
        sheet.data_validations.append(DataValidation(type="list", formula1=f'"{choices}"', sqref=cells))


def _typed_cell(sheet: Any, value: Cell) -> Any:
    """Left to choose, openpyxl makes a formula of "=..." and rounds a float to 16 digits."""
    if not isinstance(value, str):
        cell = WriteOnlyCell(sheet, repr(value))
        cell.data_type = "n"
        return cell
    # Reading takes a guard off, for CSV that was saved as XLSX, so text that looks guarded needs a real one.
    cell = WriteOnlyCell(sheet, guard(value) if value.startswith("'") else value)
    cell.data_type = "s"
    if guard(value) != value:
        cell.quotePrefix = True  # It stays text when someone edits the cell.
    return cell
