"""Records to a file whose suffix picks the format."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from cca_toolkit._errors import UsageError
from cca_toolkit._record_files import delimited
from cca_toolkit._record_files.columns import SCORE_PREFIX
from cca_toolkit._record_files.json_lines import write_jsonl
from cca_toolkit._record_files.table_layout import (
    JSON_COLUMNS,
    LEADING_COLUMNS,
    TRAILING_COLUMNS,
    TYPED_FIELDS,
    Cell,
    cells_of,
    is_user_column,
    json_columns_cell,
    typed_cells_of,
)
from cca_toolkit._records import Citation
from cca_toolkit._writing import whole_file

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
# Without a byte order mark, Excel opens a CSV file in the local code page.
DELIMITER_AND_ENCODING = {".csv": (",", "utf-8-sig"), ".tsv": ("\t", "utf-8")}


def check_output_format(path: Path) -> None:
    if path.suffix.lower() not in (*JSON_LINES_SUFFIXES, *DELIMITER_AND_ENCODING, ".xlsx", ".parquet"):
        raise UsageError(f"{path}: the suffix names no output format. End it in .jsonl, .csv, .tsv, .xlsx or .parquet.")


def write_records(records: Iterable[Citation], path: Path) -> int:
    """Writes the file whole or not at all, holding one record at a time, and returns the number of records."""
    check_output_format(path)
    suffix = path.suffix.lower()
    with whole_file(path) as partial:
        if suffix in JSON_LINES_SUFFIXES:
            with partial.open("wb") as stream:
                return write_jsonl(records, stream)
        with tempfile.TemporaryFile("w+", encoding="ascii", dir=partial.parent) as spool:
            if suffix == ".xlsx":
                return _write_workbook(records, spool, partial, name=str(path))
            if suffix == ".parquet":
                return _write_parquet(records, spool, partial)
            table = _SpooledTable(records, spool)
            delimiter, encoding = DELIMITER_AND_ENCODING[suffix]
            delimited.write_grid(chain([table.header], table.rows()), partial, delimiter=delimiter, encoding=encoding)
            return table.count


def _write_workbook(records: Iterable[Citation], spool: IO[str], partial: Path, name: str) -> int:
    from cca_toolkit._record_files import workbook

    table = _SpooledTable(records, spool, fit=workbook.split_long_cells)
    if table.count >= workbook.MOST_ROWS or len(table.header) > workbook.MOST_COLUMNS:
        raise UsageError(
            f"{name}: {table.count} rows of {len(table.header)} columns do not fit a sheet. Write .csv or .jsonl."
        )
    workbook.write_grid(table.header, table.rows(), partial)
    return table.count


def _write_parquet(records: Iterable[Citation], spool: IO[str], partial: Path) -> int:
    from cca_toolkit._record_files import parquet

    table = _SpooledTable(records, spool, lay_out=typed_cells_of)
    columns = {column: TYPED_FIELDS.get(column) or table.type_of(column) for column in table.header}
    as_text = [column for column, kind in columns.items() if kind is str]
    rows = (
        row | {column: json.dumps(row[column]) for column in as_text if isinstance(row.get(column), int | float)}
        for row in table.named_rows()
    )
    return parquet.write_rows(columns, rows, partial)


class _SpooledTable:
    """Rows kept on disk until the header is known, since the last record may still add a column."""

    def __init__(
        self,
        records: Iterable[Citation],
        spool: IO[str],
        fit: Callable[[dict[str, Cell]], dict[str, Cell]] = dict,
        lay_out: Callable[[Citation], tuple[dict[str, Any], list[str]]] = cells_of,
    ) -> None:
        self._spool = spool
        self.count = 0
        rows_with: dict[str, int] = {}
        self._types: dict[str, set[type]] = defaultdict(set)
        has_json = False
        for record in records:
            cells, json_columns = lay_out(record)
            cells = fit(cells)
            spool.write(json.dumps([cells, json_columns]) + "\n")
            self.count += 1
            has_json = has_json or bool(json_columns)
            for column, cell in cells.items():
                self._types[column].add(type(cell))
                rows_with[column] = rows_with.get(column, 0) + 1

        scores = [column for column in rows_with if column.startswith(SCORE_PREFIX)]
        self._users = [column for column in rows_with if is_user_column(column)]
        self.header = list(dict.fromkeys([*LEADING_COLUMNS, *scores, *self._users, *TRAILING_COLUMNS, *rows_with]))
        if has_json or any(rows_with[column] < self.count for column in self._users):
            self.header.append(JSON_COLUMNS)

    def type_of(self, column: str) -> type:
        """That of all its cells, or else text."""
        if column.startswith(SCORE_PREFIX):
            return float
        return next(iter(self._types[column])) if len(self._types[column]) == 1 else str

    def rows(self) -> Iterator[list[Cell]]:
        return ([cells.get(column, "") for column in self.header] for cells in self.named_rows())

    def named_rows(self) -> Iterator[dict[str, Any]]:
        self._spool.seek(0)
        for line in self._spool:
            cells, json_columns = json.loads(line)
            absent = [column for column in self._users if column not in cells]
            cells[JSON_COLUMNS] = json_columns_cell(json_columns + absent)
            yield cells
