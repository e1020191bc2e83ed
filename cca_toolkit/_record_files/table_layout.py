"""A record as the cells of a row, and back. This is a stored format: later releases must read what it wrote.

Three kinds of column carry what a plain cell cannot:

- `extra:NAME` is a user's field whose bare name would be read as something else.
- `json_columns` names the row's cells that are JSON rather than text. A blank one among them is an absent field.
- `continued:2:NAME` holds the second part of a cell that is too long for a workbook.
"""

import json
import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import msgspec

from cca_toolkit._record_files import values
from cca_toolkit._record_files.columns import EXTRA_PREFIX, SCORE_PREFIX, is_field_name
from cca_toolkit._records import Citation

Cell = str | int | float

LEADING_COLUMNS = ("id", "sentence", "segment", "predicted", "labels")
TRAILING_COLUMNS = (
    *("paper", "section", "split", "before", "after", "start", "end", "place", "implicit"),
    *("label_scheme", "gold_context", "model", "scheme", "context", "citing", "references", "cues"),
)
# Parquet holds these as they are. Scores and users' fields are spread over columns, as in any table.
TYPED_FIELDS: dict[str, Any] = {
    field.name: field.type for field in msgspec.structs.fields(Citation) if field.name not in ("scores", "extra")
}
JSON_COLUMNS = "json_columns"
CONTINUED_PREFIX = "continued:"

_CONTINUATION = re.compile(rf"{CONTINUED_PREFIX}(?P<part>\d{{1,6}}):(?P<column>.+)")
_UNSTORABLE = re.compile(
    r"""
      [\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]  # XML cannot hold these, and turns \r into \n
    | _(?=x[0-9A-Fa-f]{4}_|x005F)                    # Excel reads _x0041_ as A
    | x(?=005F_)                                     # openpyxl drops x005F_
    """,
    re.VERBOSE,
)
# Spreadsheets round longer integers.
_LARGEST_EXACT_INTEGER = 10**15


def cells_of(record: Citation) -> tuple[dict[str, Cell], list[str]]:
    """The cells by column, and the columns whose cell is JSON."""
    fields = record.to_dict()
    fields["segment"] = record.segment if _has_target(record) else None
    for field in ("labels", "predicted"):
        fields[field] = _readable(fields.get(field), "; ".join, values.as_labels)
    for field in ("before", "after"):
        fields[field] = _readable(fields[field] or None, " ".join, values.as_sentences)
    fields["references"] = fields["references"] or None
    extra = {_user_column(name): value for name, value in fields.pop("extra", {}).items()}
    if record.scores:
        fields |= {_prefixed(SCORE_PREFIX, label): score for label, score in fields.pop("scores").items()}

    own = {column: value for column, value in fields.items() if value is not None}
    json_columns = [column for column, value in extra.items() if not isinstance(value, str)]
    json_columns += [column for column, value in (own | extra).items() if _is_unstorable(value)]
    return {column: _cell(value) for column, value in (own | extra).items()}, json_columns


def typed_cells_of(record: Citation) -> tuple[dict[str, Any], list[str]]:
    """As `cells_of`, for a table whose cells may be lists and structures, and any text."""
    cells, json_columns = cells_of(Citation(sentence="", scores=record.scores, extra=record.extra))
    own = {field: value for field, value in record.to_dict().items() if field in TYPED_FIELDS}
    # A score that is no number has become text.
    cells = {column: cell for column, cell in cells.items() if not _is_lost_score(column, cell)}
    return cells | own | ({"segment": record.segment} if _has_target(record) else {}), json_columns


def _has_target(record: Citation) -> bool:
    return record.start is not None and record.end is not None


def _is_lost_score(column: str, cell: Cell) -> bool:
    return column.startswith(SCORE_PREFIX) and isinstance(cell, str)


def is_user_column(column: str) -> bool:
    return not (is_field_name(column) or column.startswith((SCORE_PREFIX, CONTINUED_PREFIX)))


def json_columns_cell(columns: Collection[str]) -> str:
    return _json(list(columns)) if columns else ""


def continuation_column(column: str, part: int) -> str:
    return f"{CONTINUED_PREFIX}{part}:{column}"


def values_of(row: dict[str, Any]) -> dict[str, Any]:
    """A row's values by name, with the three kinds of special column undone."""
    cells = dict(row)
    continuations = [match for match in map(_CONTINUATION.fullmatch, row) if match and match["column"] in row]
    for match in sorted(continuations, key=lambda match: int(match["part"])):
        if rest := cells.pop(match[0]):
            cells[match["column"]] = f"{cells.get(match['column'], '')}{rest}"

    for column in values.as_labels(cells.pop(JSON_COLUMNS, "")) or []:
        if cells.get(column) in ("", None):
            cells.pop(column, None)
        elif isinstance(cells.get(column), str):
            # Someone may have typed plain text over the JSON.
            with suppress(ValueError, RecursionError):
                cells[column] = json.loads(cells[column])
    return {_unquoted(column): value for column, value in cells.items()}


def _readable(items: list[str] | None, join: Callable[[list[str]], str], parse: Callable[[str], Any]) -> Any:
    """The list as plain text, if that reads back as the same list."""
    return join(items) if items and parse(join(items)) == items else items


def _cell(value: Any) -> Cell:
    if isinstance(value, str) and not _is_unstorable(value):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) < _LARGEST_EXACT_INTEGER:
        return value
    return _json(value)


def _is_unstorable(value: Any) -> bool:
    return isinstance(value, str) and _UNSTORABLE.search(value) is not None


def _json(value: Any) -> str:
    return _UNSTORABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def _user_column(name: str) -> str:
    is_taken = not is_user_column(name) or name == JSON_COLUMNS or name.startswith(EXTRA_PREFIX)
    return _prefixed(EXTRA_PREFIX, name) if is_taken or _needs_quotes(name) else name


def _prefixed(prefix: str, name: str) -> str:
    return prefix + (_json(name) if _needs_quotes(name) else name)


def _needs_quotes(name: str) -> bool:
    return not name or name != " ".join(name.split()) or name.startswith(('"', "\ufeff")) or _is_unstorable(name)


def _unquoted(column: str) -> str:
    for prefix in (EXTRA_PREFIX, SCORE_PREFIX):
        if column.startswith(prefix + '"'):
            with suppress(ValueError):
                return prefix + str(json.loads(column.removeprefix(prefix)))
    return column
