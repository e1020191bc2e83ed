"""Saved results as citing-cited pairs. JSON Lines and Parquet are read a paper at a time."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any, cast

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._papers.folder import NoFolder
from cca_toolkit._papers.opened_file import OpenedFile, opened
from cca_toolkit._papers.signatures import is_s2orc
from cca_toolkit._progress import count_along
from cca_toolkit._reading import decode_text, empty_file, open_file
from cca_toolkit._record_files import holds_records
from cca_toolkit._record_files.columns import SCORE_PREFIX, NamedColumns
from cca_toolkit._record_files.from_fields import record_from, with_extra_as_columns
from cca_toolkit._record_files.json_lines import json_objects
from cca_toolkit._record_files.reading import is_parquet, rows_in
from cca_toolkit._record_files.table_layout import values_of
from cca_toolkit._records import Citation
from cca_toolkit._references import ReferenceUse, by_reference

Result = Citation | ReferenceUse
Results = str | PathLike[str] | Iterable[str | PathLike[str] | Result]


class _RecordAsWritten(Citation, forbid_unknown_fields=True):
    """Decodes many times faster than a record as people may type it."""


_AS_WRITTEN = msgspec.json.Decoder(_RecordAsWritten)


def pairs_in(results: Results) -> Iterator[ReferenceUse]:
    """Records that follow one another with the same `paper` are assessed together."""
    items = _results_in([results] if isinstance(results, str | PathLike) else results)
    by_paper = groupby(items, key=lambda item: (item.paper, isinstance(item, Citation)))
    for (_, are_records), group in count_along(by_paper, "Papers in the graph"):
        yield from by_reference(cast(Iterable[Citation], group)) if are_records else cast(Iterable[ReferenceUse], group)


def _results_in(sources: Iterable[str | PathLike[str] | Result]) -> Iterator[Result]:
    read = set()
    for source in sources:
        if isinstance(source, Citation | ReferenceUse):
            yield source
        elif (path := Path(source).absolute()) not in read:
            read.add(path)
            name = "stdin" if source == "-" else str(source)
            if path.is_dir():
                raise _not_results(name)
            with nullcontext(sys.stdin.buffer) if source == "-" else open_file(path, name) as stream:
                yield from _results_of(opened(cast(io.BufferedIOBase, stream), name, NoFolder(), path.name))


def _results_of(file: OpenedFile) -> Iterator[Result]:
    if not file.head.strip():
        raise empty_file(file.name)
    if not holds_records(file.head, file.suffix) or is_s2orc(file.head, file.suffix):
        raise _not_results(file.name)
    if is_parquet(file.head, file.suffix):
        from cca_toolkit._record_files import parquet

        source = cast(io.BytesIO, file.on_disk or io.BytesIO(file.stream.read()))
        return (_result(values_of(row), place) for place, row in parquet.read_rows(source, file.name))
    if _has_an_object_a_line(file.head):
        return _results_by_line(file)
    if _heads_reference_rows(file.head):
        raise InputError(f"{file.name}: a table of --by reference rows is not read. Give them as .jsonl or .parquet.")
    records = [row.record for row in rows_in(file.stream.read(), file.name, file.suffix, NamedColumns())]
    # A sheet may have been sorted by any column.
    first_rows: dict[str | None, int] = {}
    places = [first_rows.setdefault(record.paper, len(first_rows)) for record in records]
    return (record for _, record in sorted(zip(places, records, strict=True), key=lambda placed: placed[0]))


def _has_an_object_a_line(head: bytes) -> bool:
    line, line_end, _ = head.removeprefix(b"\xef\xbb\xbf").lstrip().partition(b"\n")
    return line.startswith(b"{") and b"\0" not in line and (line.rstrip().endswith(b"}") or not line_end)


def _heads_reference_rows(head: bytes) -> bool:
    return b"implicit_mentions" in head.partition(b"\n")[0]


def _results_by_line(file: OpenedFile) -> Iterator[Result]:
    for number, line in enumerate(file.stream, 1):
        try:
            yield _AS_WRITTEN.decode(line)
        except (msgspec.DecodeError, ValueError, RecursionError):
            for place, fields in json_objects(decode_text(line, file.name), file.name, number):
                yield _result(fields, place)


def _result(fields: dict[str, Any], place: str) -> Result:
    if "sentence" in fields or not {"reference", "mentions"} <= fields.keys():
        return record_from(with_extra_as_columns(fields), place, NamedColumns(), in_table=False)
    given = {name: value for name, value in fields.items() if value is not None}
    scores = {name.removeprefix(SCORE_PREFIX): value for name, value in given.items() if name.startswith(SCORE_PREFIX)}
    try:
        return msgspec.convert({"scores": scores} | given, ReferenceUse)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: not a row as --by reference writes it ({error}). Write the file again.") from error


def _not_results(name: str) -> InputError:
    return InputError(f"{name}: not a records file. Run `cca analyze` on papers with -o results.jsonl, and give that.")
