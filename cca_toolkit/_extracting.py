"""Records from papers and records files, and back to a file. Nothing here loads a model."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from cca_toolkit import _record_files
from cca_toolkit._records import Citation
from cca_toolkit._sources import Input, OnError, ReadingOptions, Sources, inputs_of, read_each


def extract(
    papers: Sources,
    *,
    implicit: bool = False,
    abbreviations: bool = False,
    grobid: str | None = None,
    on_error: OnError | None = None,
) -> list[Citation]:
    """A record for each citation segment of the papers, without predictions.

    `implicit` adds mentions without a marker; `abbreviations` finds more of them with scispaCy. With `grobid`, the
    URL of a GROBID server, PDFs are read there.
    A file that cannot be read raises `InputError`; with `on_error`, that is called instead and the rest is done.
    """
    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    return [record for records in extract_each(inputs, on_error) for record in records]


def read_records(
    path: str | PathLike[str], *, text_column: str | None = None, label_column: str | None = None
) -> list[Citation]:
    """The records of a JSONL, CSV, TSV, XLSX or Parquet file, one for each row."""
    rows = _record_files.read_rows(Path(path), text_column=text_column, label_column=label_column)
    return [row.record for row in rows]


def write_records(records: Iterable[Citation], path: str | PathLike[str]) -> None:
    """Writes JSONL, CSV, TSV, XLSX or Parquet, by the suffix. The file appears whole or not at all."""
    _record_files.write_records(records, Path(path))


def extract_each(inputs: list[Input], on_error: OnError | None) -> Iterator[list[Citation]]:
    for rows in read_each(inputs, on_error):
        yield [row.record for row in rows]
