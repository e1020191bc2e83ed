"""A records file of any format, as records that have an id and a target."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cca_toolkit._errors import InputError, warn
from cca_toolkit._reading import ascii_opening, decode_text, read_bytes
from cca_toolkit._record_files import delimited
from cca_toolkit._record_files.columns import NamedColumns, listed
from cca_toolkit._record_files.from_fields import record_from, with_extra_as_columns
from cca_toolkit._record_files.grid import named_rows
from cca_toolkit._record_files.json_lines import json_objects
from cca_toolkit._record_files.table_layout import values_of
from cca_toolkit._records import Citation
from cca_toolkit._targets import CHOOSE_A_TARGET, find_target

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
RECORD_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".parquet")
_PARQUET_SIGNATURE = b"PAR1\x15"

_OPENS_WITH_JSON_KEY = re.compile(r'\s* (?:\[\s*)? \{ \s* "[^"\n]*" \s* :', re.VERBOSE)
# A title has a space after its commas.
_HEADER = re.compile(r'"?\w[\w ]{0,40}"?(?P<delimiter>[,;\t])\S[^\n]*')


@dataclass(frozen=True)
class Row:
    """A record and where it stands, such as `data.csv, row 7`, for messages."""

    place: str
    record: Citation


def holds_records(head: bytes, suffix: str) -> bool:
    """Whether a file that opens so is a records file, given that it is not S2ORC."""
    if is_parquet(head, suffix):
        return True
    opening = ascii_opening(head)
    return suffix in RECORD_SUFFIXES or bool(_OPENS_WITH_JSON_KEY.match(opening)) or _opens_with_header(opening)


def is_parquet(head: bytes, suffix: str) -> bool:
    return suffix == ".parquet" or head.startswith(_PARQUET_SIGNATURE)


def read_rows(path: Path, *, text_column: str | None = None, label_column: str | None = None) -> list[Row]:
    """A row for each record of the file, in order."""
    return rows_in(read_bytes(path), str(path), path.suffix.lower(), NamedColumns(text_column, label_column))


def rows_in(data: bytes, name: str, suffix: str, named: NamedColumns) -> list[Row]:
    placed_cells, in_table = _placed_cells(data, name, suffix, named)
    rows: list[Row] = []
    columns: dict[str, None] = {}
    guessed_at = []
    for number, (place, cells) in enumerate(placed_cells, 1):
        record, is_guess = find_target(record_from(cells, place, named, in_table=in_table), place)
        record.id = record.id or f"{Path(name).name}#{number}"
        rows.append(Row(place, record))
        columns |= dict.fromkeys(cells)
        if is_guess:
            guessed_at.append(place)

    if not rows:
        raise InputError(f"{name}: holds no records. Add a row for each citing sentence.")
    if named.label and named.label_among(columns) is None:
        raise InputError(
            f"{name}: no column {named.label!r} among {listed(columns)}. Give one of these to --label-column."
        )
    if blank_at := [row.place for row in rows if not row.record.sentence.strip()]:
        warn(
            f"{blank_at[0]}: the sentence is blank ({len(blank_at)} of {len(rows)} rows are like this). "
            "If the row is a note or a total, remove it."
        )
    if guessed_at:
        warn(
            f"{guessed_at[0]}: the sentence has several segments, and the first is taken as the target "
            f"({len(guessed_at)} of {len(rows)} rows are like this). {CHOOSE_A_TARGET}"
        )
    return rows


def _opens_with_header(opening: str) -> bool:
    header = _HEADER.match(opening)
    return header is not None and NamedColumns().text_among(re.split(header["delimiter"], header[0])) is not None


def _placed_cells(
    data: bytes, name: str, suffix: str, named: NamedColumns
) -> tuple[Iterable[tuple[str, dict[str, Any]]], bool]:
    """Each record's place and named values, and whether they come from a table."""
    if suffix == ".xlsx":
        from cca_toolkit._record_files import workbook

        return named_rows(workbook.read_grid(data, name, named), name, named), True
    if is_parquet(data, suffix):
        from cca_toolkit._record_files import parquet

        return ((place, values_of(row)) for place, row in parquet.read_rows(io.BytesIO(data), name)), True
    text = decode_text(data, name)
    if suffix in _JSON_SUFFIXES or _OPENS_WITH_JSON_KEY.match(text):
        return ((place, with_extra_as_columns(fields)) for place, fields in json_objects(text, name)), False
    return named_rows(delimited.read_grid(text, name, named), name, named), True
