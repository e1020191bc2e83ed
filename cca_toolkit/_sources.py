"""From what a user names (datasets, records files, papers, folders, archives) to records, one input at a time."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import cast

from cca_toolkit._datasets import DATASETS, load_dataset
from cca_toolkit._datasets.multicite_papers import is_multicite_papers, rows_of_multicite_papers
from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._labels import rows_of
from cca_toolkit._papers import Paper
from cca_toolkit._papers.containers import papers_in_file, papers_in_member
from cca_toolkit._papers.contents import holds_no_paper, members_to_read
from cca_toolkit._papers.folder import DiskFolder, NoFolder
from cca_toolkit._papers.opened_file import OpenedFile, opened, printable
from cca_toolkit._papers.signatures import is_s2orc
from cca_toolkit._progress import count_along, track
from cca_toolkit._reading import empty_file, open_file
from cca_toolkit._record_files import Row, holds_records, rows_in
from cca_toolkit._record_files.columns import NamedColumns
from cca_toolkit._records import Citation
from cca_toolkit._targets import with_target
from cca_toolkit.rules._paper_records import records_of

Source = str | PathLike[str] | Citation
Sources = Source | Iterable[Source]
OnError = Callable[[InputError], None]
# A paper, the rows of a records file, or why there is neither.
Part = Paper | list[Row] | InputError

_STDIN = "stdin"


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    text_column: str | None = None
    label_column: str | None = None
    implicit: bool = False
    abbreviations: bool = False
    grobid: str | None = None


_PLAINLY = ReadingOptions()


@dataclass(frozen=True)
class Input:
    """One thing to read. `path` is None for a dataset, for standard input and for records in memory.

    An input with a path can be read from any working folder. `may_be_part` says that it may belong to a LaTeX paper.
    """

    name: str
    read_parts: Callable[[], Iterator[Part]]
    path: Path | None = None
    options: ReadingOptions = _PLAINLY
    may_be_part: bool = False

    def parts(self) -> Iterator[Part]:
        """Faults are yielded, not raised."""
        try:
            yield from self.read_parts()
        except InputError as error:
            yield error


def inputs_of(sources: Sources, options: ReadingOptions = _PLAINLY) -> list[Input]:
    """Folders are opened, `-` is standard input, and a file that is named twice counts once."""
    listed = [sources] if isinstance(sources, str | PathLike | Citation) else list(sources)
    records = [source for source in listed if isinstance(source, Citation)]
    if len(records) == len(listed):
        return [Input("records", partial(_parts_of_records, records))]
    if records:
        raise UsageError("records and paths were given together. Pass them in separate calls.")

    named = [source for source in listed if not isinstance(source, Citation)]
    paths = [Path(source) for source in named if not _is_dataset(source) and source != "-"]
    if len(paths) == len(named) and not any(map(os.path.lexists, paths)):
        raise UsageError(f"{paths[0]}: no such file, folder or dataset. `cca data list` names the datasets.")
    root = _common_folder(paths)
    inputs: dict[object, Input] = {}
    for source in named:
        if _is_dataset(source):
            inputs[source] = Input(str(source), partial(_parts_of_dataset, str(source)))
        elif source == "-":
            inputs[source] = Input(_STDIN, partial(_parts_of_standard_input, options), options=options)
        else:
            for each in _inputs_at(Path(source), root, options):
                inputs.setdefault(each.path and _absolute(each.path), each)
    return list(inputs.values())


def read_each(inputs: list[Input], on_error: OnError | None = None) -> Iterator[list[Row]]:
    """The rows of each paper or records file. With `on_error`, a bad one goes to it and the rest are still read."""
    for each in track(inputs, "Papers"):
        for part in count_along(each.parts(), f"Papers in {each.name}"):
            if not isinstance(part, InputError):
                yield rows_of_part(part, each.options)
            elif on_error is None:
                raise part
            else:
                on_error(part)


def rows_of_part(part: Paper | list[Row], options: ReadingOptions) -> list[Row]:
    if isinstance(part, Paper):
        return rows_of(records_of(part, implicit=options.implicit, abbreviations=options.abbreviations))
    return part


def read_all(inputs: list[Input]) -> list[Row]:
    return [row for rows in read_each(inputs) for row in rows]


def name_of(inputs: list[Input]) -> str:
    return inputs[0].name + (f" and {len(inputs) - 1} more" if len(inputs) > 1 else "")


def is_records_file(file: OpenedFile) -> bool:
    return holds_records(file.head, file.suffix) and not is_s2orc(file.head, file.suffix)


def _is_dataset(source: str | PathLike[str]) -> bool:
    """A dataset's name wins over a folder of that name, which `./NAME` reaches."""
    return isinstance(source, str) and source in DATASETS


def _absolute(path: Path) -> Path:
    """Links are not followed, so that a paper keeps the name that the user sees."""
    return Path(os.path.normpath(path.absolute()))


def _common_folder(paths: list[Path]) -> Path | None:
    try:
        return Path(os.path.commonpath([_absolute(p) if p.is_dir() else _absolute(p).parent for p in paths]))
    except ValueError:  # No paths, or paths on different drives.
        return None


def _inputs_at(path: Path, root: Path | None, options: ReadingOptions) -> Iterator[Input]:
    if not path.is_dir():
        name = _name_below(root, path)
        yield Input(name, partial(_parts_of_file, path.absolute(), str(path), name, options), path, options)
        return
    members = members_to_read(DiskFolder(path), str(path))
    if not members:
        yield Input(str(path), partial(iter, [holds_no_paper(str(path))]), path)
    folder = DiskFolder(path.absolute())
    for member in members:
        name = _name_below(root, path / member.path)
        read = partial(papers_in_member, folder, member, name, options.grobid)
        yield Input(name, read, path / member.path, options, may_be_part=member.near_root is not None)


def _name_below(root: Path | None, path: Path) -> str:
    return printable((_absolute(path).relative_to(root) if root else path).as_posix())


def _parts_of_records(records: list[Citation]) -> Iterator[Part]:
    yield rows_of([with_target(record) for record in records])


def _parts_of_dataset(name: str) -> Iterator[Part]:
    yield rows_of(load_dataset(name))


def _parts_of_standard_input(options: ReadingOptions) -> Iterator[Part]:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(f"{_STDIN}: nothing is piped in. Pipe a paper or records to `-`, or name a file.")
    source = cast(BufferedIOBase, sys.stdin.buffer)
    yield from _parts_of(opened(source, _STDIN, NoFolder(), _STDIN), _STDIN, options)


def _parts_of_file(path: Path, as_typed: str, name: str, options: ReadingOptions) -> Iterator[Part]:
    with open_file(path, as_typed) as source:
        yield from _parts_of(opened(source, name, DiskFolder(path.parent), path.name), printable(as_typed), options)


def _parts_of(file: OpenedFile, as_typed: str, options: ReadingOptions) -> Iterator[Part]:
    """Only a file that the user names can be records. One in a folder is more likely an earlier run's output."""
    if is_records_file(file):
        if not (data := file.stream.read()).strip():
            raise empty_file(as_typed)
        if is_multicite_papers(file.head):
            yield rows_of_multicite_papers(data, as_typed)
        else:
            yield rows_in(data, as_typed, file.suffix, NamedColumns(options.text_column, options.label_column))
    else:
        yield from papers_in_file(file, options.grobid)
