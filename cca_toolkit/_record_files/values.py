"""Field values as people type them: labels, neighbours, offsets and splits."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

_LABEL_SEPARATOR = re.compile(r"[;,|]")
# A blank anywhere in a column of integers makes pandas write all of them as floats.
_INTEGER_AS_FLOAT = re.compile(r"(-?\d+)\.0+")
_MISSING_NUMBER = ("", "na", "n/a", "#n/a", "nan", "null", "none")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "development", "validation", "valid", "val"), "dev"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, int | float):
        return json.dumps(value)
    raise ValueError("text")


def as_name(value: Any) -> str:
    """An id or a label, without what spreadsheets and data frames add to it."""
    text = as_text(value).strip()
    integer = _INTEGER_AS_FLOAT.fullmatch(text)
    return integer[1] if integer else text


def as_labels(value: Any) -> list[str] | None:
    items = _as_list(value)
    if items is None:
        return list(dict.fromkeys(filter(None, map(as_name, _LABEL_SEPARATOR.split(as_text(value)))))) or None
    return [as_text(item) for item in items if not is_blank(item)]


def as_sentences(value: Any) -> list[str]:
    items = _as_list(value)
    if items is not None and all(isinstance(item, str) for item in items):
        return items
    if isinstance(value, str):
        return [value] if value.strip() else []
    raise ValueError("a sentence or a list of sentences")


def as_number(value: Any) -> float | None:
    if value is None or (isinstance(value, str) and value.strip().casefold() in _MISSING_NUMBER):
        return None
    with suppress(ValueError):
        return float(as_text(value).replace(",", "."))
    raise ValueError("a number")


def as_offset(value: Any) -> int | None:
    with suppress(ValueError):
        number = as_number(value)
        if number is None or number.is_integer():
            return None if number is None else int(number)
    raise ValueError("a whole number")


def as_flag(value: Any) -> bool:
    with suppress(KeyError, ValueError):
        return _FLAGS[as_name(value).casefold()]
    raise ValueError("true or false")


def as_split(value: Any) -> str:
    with suppress(KeyError, ValueError):
        return _SPLITS[as_name(value).casefold()]
    raise ValueError("train, dev or test")


def _as_list(value: Any) -> list[Any] | None:
    """A list, or a cell that holds one in JSON or as pandas writes it."""
    if isinstance(value, str) and value.lstrip().startswith("[") and value.rstrip().endswith("]"):
        for parse in (json.loads, ast.literal_eval):
            # Python's parser warns of prose that is nearly code.
            with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings(action="ignore"):
                parsed = parse(value.strip())
                return parsed if isinstance(parsed, list) else None
    return value if isinstance(value, list) else None
