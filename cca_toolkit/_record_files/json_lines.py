"""JSON Lines, or a JSON array, as numbered objects."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._records import Citation

_BETWEEN_VALUES = re.compile(r"[\s\ufeff\x1a]*")
_LINE_END = re.compile(r"\r\n?")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Not msgspec: pandas and Python's own json write a bare NaN for a missing value.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def json_objects(text: str, name: str, first_line: int = 1) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object with its place: `NAME, line 3`, or `NAME, item 3` in an array."""
    for line, value in _json_values(_LINE_END.sub("\n", text), name, first_line):
        if isinstance(value, list):
            placed = [(f"{name}, item {number}", item) for number, item in enumerate(value, 1)]
        else:
            placed = [(f"{name}, line {line}", value)]
        for place, item in placed:
            if not isinstance(item, dict):
                raise InputError(f'{place}: not a JSON object. Write each record as {{"sentence": "..."}}.')
            yield place, item


def _json_values(text: str, name: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """Values with the line they start on. They may span lines, as `jq` prints them."""
    line, start, end = first_line, 0, 0
    while (following := _skip_space(text, end)) < len(text):
        line += text.count("\n", start, following)
        start = following
        try:
            value, end = _DECODER.raw_decode(text, start)
            if _SURROGATE_ESCAPE.search(text, start, end):
                json.dumps(value, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            # In JSON Lines, a line that was cut short is noticed only on the next one.
            at = first_line + error.lineno - 1 if text[start] == "[" else line
            raise InputError(
                f"{name}, line {at}: broken or cut-off JSON ({error.msg.removesuffix(' at')}). "
                "Mend the line, or save the file again."
            ) from error
        except UnicodeEncodeError as error:
            raise InputError(f"{name}, line {line}: half of a \\u surrogate pair. Remove that escape.") from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{name}, line {line}: a value too deep or too long to read. Remove it.") from error
        yield line, value


def _skip_space(text: str, position: int) -> int:
    space = _BETWEEN_VALUES.match(text, position)
    return space.end() if space else position


def write_jsonl(records: Iterable[Citation], stream: BinaryIO) -> int:
    """Writes a line for each record as it comes, and returns their number."""
    count = 0
    for record in records:
        stream.write(msgspec.json.encode(record.to_dict()) + b"\n")
        count += 1
    return count
