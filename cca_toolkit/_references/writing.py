"""Reference rows to a file whose suffix picks the format."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import IO, Any

import msgspec

from cca_toolkit._errors import UsageError
from cca_toolkit._record_files import check_output_format, delimited
from cca_toolkit._record_files.columns import SCORE_PREFIX
from cca_toolkit._record_files.table_layout import Cell
from cca_toolkit._record_files.writing import DELIMITER_AND_ENCODING, JSON_LINES_SUFFIXES
from cca_toolkit._records import Reference, Work
from cca_toolkit._references.naming import short_name
from cca_toolkit._references.row import ReferenceUse
from cca_toolkit._writing import whole_file

_LEADING = ("paper", "reference", "status", "predicted", "importance", "organic", "mentions", "implicit_mentions")
_TRAILING = (
    *("evidence_ids", "sections", "labelled_mentions", "scheme"),
    *(f"reference_{field}" for field in Reference.__struct_fields__),
    *(f"citing_{field}" for field in Work.__struct_fields__),
)
_EVIDENCE_PREFIX = "evidence:"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
# Excel holds 32,767 UTF-16 units, of which a character has one or two.
_LONGEST_IN_A_SHEET = 16_000


def write_references(rows: Iterable[ReferenceUse], path: str | PathLike[str]) -> int:
    """Writes JSONL, CSV, TSV, XLSX or Parquet, whole or not at all, and returns the number of rows."""
    path = Path(path)
    check_output_format(path)
    suffix = path.suffix.lower()
    with whole_file(path) as partial:
        if suffix in JSON_LINES_SUFFIXES:
            with partial.open("wb") as stream:
                return write_reference_lines(rows, stream)
        # The rows wait on disk, since the last may still add a label and so a column.
        with tempfile.TemporaryFile(dir=partial.parent) as spool:
            labels: dict[str, None] = {}
            count = write_reference_lines(_noting_labels(rows, labels), spool)
            spool.seek(0)
            spooled = map(msgspec.json.Decoder(ReferenceUse).decode, spool)
            if suffix == ".parquet":
                _write_parquet(spooled, list(labels), partial)
            elif suffix == ".xlsx":
                _check_fits_a_sheet(count, path)
                _write_workbook(_grid(spooled, list(labels)), partial)
            else:
                delimiter, encoding = DELIMITER_AND_ENCODING[suffix]
                delimited.write_grid(_grid(spooled, list(labels)), partial, delimiter=delimiter, encoding=encoding)
            return count


def write_reference_lines(rows: Iterable[ReferenceUse], stream: IO[bytes]) -> int:
    return sum(bool(stream.write(msgspec.json.encode(row) + b"\n")) for row in rows)


def _noting_labels(rows: Iterable[ReferenceUse], labels: dict[str, None]) -> Iterator[ReferenceUse]:
    for row in rows:
        labels.update(dict.fromkeys(row.scores))
        yield row


def _write_parquet(rows: Iterable[ReferenceUse], labels: list[str], path: Path) -> None:
    from cca_toolkit._record_files import parquet

    columns = {field.name: field.type for field in msgspec.structs.fields(ReferenceUse) if field.name != "scores"}
    columns |= {SCORE_PREFIX + label: float for label in labels}
    parquet.write_rows(columns, (row.to_dict() | _score_cells(row) for row in rows), path)


def _check_fits_a_sheet(count: int, path: Path) -> None:
    from cca_toolkit._record_files.workbook import MOST_ROWS

    if count >= MOST_ROWS:
        raise UsageError(f"{path}: {count} rows do not fit a sheet. Write .csv, .parquet or .jsonl.")


def _write_workbook(grid: Iterator[Sequence[Cell]], path: Path) -> None:
    from cca_toolkit._record_files import workbook

    fitting = ([_fit_for_a_sheet(cell) if isinstance(cell, str) else cell for cell in row] for row in grid)
    workbook.write_grid(list(map(str, next(fitting))), fitting, path)


def _fit_for_a_sheet(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text[:_LONGEST_IN_A_SHEET]) + "…" * (len(text) > _LONGEST_IN_A_SHEET)


def _grid(rows: Iterable[ReferenceUse], labels: list[str]) -> Iterator[Sequence[Cell]]:
    by_label = [prefix + label for prefix in (SCORE_PREFIX, _EVIDENCE_PREFIX) for label in labels]
    header = [*_LEADING, *by_label, *_TRAILING]
    return chain([header], ([_cell(cells.get(column)) for column in header] for cells in map(_flattened, rows)))


def _flattened(row: ReferenceUse) -> dict[str, Any]:
    fields = row.to_dict()
    for name in ("reference", "citing"):
        fields |= {f"{name}_{field}": value for field, value in (fields[name] or {}).items()}
    for label, passages in row.evidence.items():
        fields[_EVIDENCE_PREFIX + label] = "\n".join(each.passage for each in passages)
    ids = (f"{label}: {', '.join(filter(None, (each.id for each in its)))}" for label, its in row.evidence.items())
    return fields | _score_cells(row) | {"reference": short_name(row.reference), "evidence_ids": list(ids)}


def _score_cells(row: ReferenceUse) -> dict[str, float]:
    return {SCORE_PREFIX + label: score for label, score in row.scores.items()}


def _cell(value: Cell | list[str] | None) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    return "; ".join(value) if isinstance(value, list) else "" if value is None else value
