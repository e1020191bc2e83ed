"""A records file of any format, as records that have an id and a target."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cca_toolkit._errors import InputError, warn
from cca_toolkit._reading import read_bytes, read_text
from cca_toolkit._record_files import delimited
from cca_toolkit._record_files.columns import NamedColumns, listed
from cca_toolkit._record_files.from_fields import record_from, with_extra_as_columns
from cca_toolkit._record_files.grid import named_rows
from cca_toolkit._record_files.json_lines import json_objects
from cca_toolkit._records import Citation
from cca_toolkit._targets import CHOOSE_A_TARGET, find_target

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
RECORD_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx")

_OPENS_WITH_JSON_KEY = re.compile(r'\s* (?:\[\s*)? \{ \s* "[^"\n]*" \s* :', re.VERBOSE)


@dataclass(frozen=True)
class Row:
    """A record and where it stands, such as `data.csv, row 7`, for messages."""

    place: str
    record: Citation


def is_records_file(path: Path) -> bool:
    """Whether the path names records rather than a paper or a folder of papers."""
    try:
        if path.suffix.lower() in RECORD_SUFFIXES:
            return not path.is_dir()
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            opening = stream.read(4096)
    except OSError:
        return False
    # JSON's punctuation is ASCII, so this finds it in UTF-16 too.
    return _OPENS_WITH_JSON_KEY.match(opening.decode("ascii", "ignore").replace("\0", "")) is not None


def read_rows(path: Path, *, text_column: str | None = None, label_column: str | None = None) -> list[Row]:
    """A row for each record of the file, in order."""
    named = NamedColumns(text_column, label_column)
    placed_cells, in_table = _placed_cells(path, named)
    rows: list[Row] = []
    columns: dict[str, None] = {}
    guessed_at = []
    for number, (place, cells) in enumerate(placed_cells, 1):
        record, is_guess = find_target(record_from(cells, place, named, in_table=in_table), place)
        record.id = record.id or f"{path.name}#{number}"
        rows.append(Row(place, record))
        columns |= dict.fromkeys(cells)
        if is_guess:
            guessed_at.append(place)

    if not rows:
        raise InputError(f"{path}: holds no records. Add a row for each citing sentence.")
    if label_column and named.label_among(columns) is None:
        raise InputError(
            f"{path}: no column {label_column!r} among {listed(columns)}. Give one of these to --label-column."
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


def _placed_cells(path: Path, named: NamedColumns) -> tuple[Iterable[tuple[str, dict[str, Any]]], bool]:
    """Each record's place and named values, and whether they come from a table."""
    name = str(path)
    if path.suffix.lower() == ".xlsx":
        from cca_toolkit._record_files import workbook

        return named_rows(workbook.read_grid(read_bytes(path), name, named), name, named), True
    text = read_text(path)
    if path.suffix.lower() in _JSON_SUFFIXES or _OPENS_WITH_JSON_KEY.match(text):
        return ((place, with_extra_as_columns(fields)) for place, fields in json_objects(text, name)), False
    return named_rows(delimited.read_grid(text, name, named), name, named), True
