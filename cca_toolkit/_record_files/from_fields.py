"""From the named values of a row, or of a JSON object, to a record."""

import json
import reprlib
from collections.abc import Callable
from typing import Any

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._record_files import values
from cca_toolkit._record_files.columns import EXTRA_PREFIX, SCORE_PREFIX, NamedColumns, assign_roles, no_text_column
from cca_toolkit._records import Citation
from cca_toolkit._targets import check_offsets

_FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(Citation)}
_STRUCTURED = ("citing", "references", "discourse", "gold_context", "scores", "context", "cues", "extra")
_PARSERS: dict[str, Callable[[Any], Any]] = {
    "labels": values.as_labels,
    "predicted": values.as_labels,
    "before": values.as_sentences,
    "after": values.as_sentences,
    "start": values.as_offset,
    "end": values.as_offset,
    "implicit": values.as_flag,
    "split": values.as_split,
}


def with_extra_as_columns(fields: dict[str, Any]) -> dict[str, Any]:
    """A JSON object with its `extra` spread out as in a table, where `--label-column` can name its members."""
    if not isinstance(fields.get("extra"), dict):
        return fields
    own = {key: value for key, value in fields.items() if key != "extra"}
    return own | {EXTRA_PREFIX + key: value for key, value in fields["extra"].items()}


def record_from(cells: dict[str, Any], place: str, named: NamedColumns, *, in_table: bool) -> Citation:
    roles = assign_roles(tuple(cells), named)
    if "sentence" not in roles.fields.values():
        raise InputError(f"{place}: {no_text_column(cells, named)}")

    fields: dict[str, Any] = {}
    scores: dict[str, float | None] = {}
    extra: dict[str, Any] = {}
    for column, value in cells.items():
        field = roles.fields.get(column)
        try:
            if field in ("sentence", "segment"):
                fields[field] = _verbatim(value, in_table)
            elif field is None and roles.is_output and column.startswith(SCORE_PREFIX):
                scores[column.removeprefix(SCORE_PREFIX)] = values.as_number(value)
            elif field is None or (not roles.is_output and _is_own_text(field, value)):
                extra[column.removeprefix(EXTRA_PREFIX)] = value
            elif not values.is_blank(value):
                fields[field] = _parse(field, value, roles.is_output)
        except ValueError as error:
            raise InputError(
                f"{place}: {column!r} must be {error}, not {reprlib.repr(value)}. "
                "Correct it, or rename the field if it is your own."
            ) from error

    if given := {label: score for label, score in scores.items() if score is not None}:
        fields["scores"] = given
    fields["extra"] = fields.get("extra", {}) | extra
    segment = fields.pop("segment", "")
    return _at_segment(Citation(**fields), segment, place)


def _verbatim(value: Any, in_table: bool) -> str:
    if value is not None and not isinstance(value, str) and not in_table:
        raise ValueError("text")
    return "" if value is None else values.as_text(value)


def _parse(field: str, value: Any, is_output: bool) -> Any:
    if field in _STRUCTURED:
        return _structured(field, value)
    if field in _PARSERS:
        return _PARSERS[field](value)
    return values.as_text(value) if is_output else values.as_name(value)


def _structured(field: str, value: Any) -> Any:
    try:
        return msgspec.convert(
            json.loads(value) if isinstance(value, str) else value, _FIELD_TYPES[field], strict=False
        )
    except msgspec.ValidationError as error:
        raise ValueError(f"as `cca` writes it ({error})") from error
    except (ValueError, RecursionError) as error:
        raise ValueError("JSON") from error


def _is_own_text(field: str, value: Any) -> bool:
    """Whether a user's column only shares its name with a field, as `references` holding "Ames 2011" does."""
    if field not in _STRUCTURED or isinstance(value, list | dict) or values.is_blank(value):
        return False
    try:
        _structured(field, value)
    except ValueError:
        return True
    return False


def _at_segment(record: Citation, segment: str, place: str) -> Citation:
    """Uses a table's `segment` to notice that an edit to the sentence has left the offsets behind."""
    if not segment:
        return record
    if record.start is None and record.end is None and segment in record.sentence:
        record.start = record.sentence.index(segment)
        record.end = record.start + len(segment)
    elif record.start is not None and record.end is not None and record.segment != segment:
        check_offsets(record, place)
        raise InputError(
            f"{place}: start {record.start} and end {record.end} mark {reprlib.repr(record.segment)}, not the segment "
            f"{reprlib.repr(segment)}. Clear start and end if you changed the sentence, or else clear the segment."
        )
    return record
