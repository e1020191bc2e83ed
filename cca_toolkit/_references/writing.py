"""Reference rows to a file whose suffix picks the format."""

import json
from collections.abc import Iterable
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import msgspec

from cca_toolkit._record_files import check_output_format, delimited
from cca_toolkit._references.row import ReferenceUse
from cca_toolkit._writing import whole_file


def write_references(rows: Iterable[ReferenceUse], path: str | PathLike[str]) -> int:
    """Writes the file whole or not at all, and returns the number of rows."""
    path = Path(path)
    check_output_format(path)
    with whole_file(path) as partial:
        if path.suffix.lower() in (".jsonl", ".ndjson"):
            with partial.open("wb") as stream:
                return write_reference_lines(rows, stream)
        header = list(ReferenceUse.__struct_fields__)
        grid = [[v if isinstance(v, str) else json.dumps(v) for v in row.to_dict().values()] for row in rows]
        if path.suffix.lower() == ".xlsx":
            from cca_toolkit._record_files import workbook

            workbook.write_grid(header, grid, partial)
        else:
            delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
            delimited.write_grid(chain([header], grid), partial, delimiter=delimiter, encoding="utf-8")
        return len(grid)


def write_reference_lines(rows: Iterable[ReferenceUse], stream: BinaryIO) -> int:
    count = 0
    for row in rows:
        stream.write(msgspec.json.encode(row) + b"\n")
        count += 1
    return count
