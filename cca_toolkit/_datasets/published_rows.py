"""What the dataset readers share: typed rows and checked labels."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._reading import read_text
from cca_toolkit._record_files.json_lines import json_objects
from cca_toolkit._text.markers import Span
from cca_toolkit._text.sentences import split_sentences

RowT = TypeVar("RowT", bound=msgspec.Struct)


def damaged(place: str, cause: str) -> InputError:
    return InputError(f"{place}: {cause}. This is not the published file: remove it and run `cca data fetch`.")


def typed_row(fields: Mapping[str, Any], row_type: type[RowT], place: str) -> RowT:
    try:
        return msgspec.convert(fields, row_type)
    except msgspec.ValidationError as error:
        raise damaged(place, str(error)) from error


def json_rows(path: Path, row_type: type[RowT]) -> Iterator[tuple[str, RowT]]:
    for place, fields in json_objects(read_text(path), str(path)):
        yield place, typed_row(fields, row_type, place)


def canonical_label(published: str, spellings: Mapping[str, str], place: str) -> str:
    if published not in spellings:
        raise damaged(place, f"unknown label {published!r}")
    return spellings[published]


def checked_span(sentence: str, start: int, end: int, place: str) -> Span:
    if not 0 <= start < end <= len(sentence):
        raise damaged(place, f"offsets {start} and {end} lie outside the sentence")
    return start, end


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]
