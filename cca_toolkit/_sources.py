"""From what a user names (datasets, records files, papers, folders) to records, one input at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from cca_toolkit._datasets import DATASETS, load_dataset
from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._labels import rows_of
from cca_toolkit._papers import PAPER_SUFFIXES, read_paper
from cca_toolkit._progress import track
from cca_toolkit._record_files import Row, is_records_file, read_rows
from cca_toolkit._records import Citation
from cca_toolkit._targets import with_target
from cca_toolkit.rules._paper_records import records_of

Source = str | PathLike[str] | Citation
Sources = Source | Iterable[Source]
OnError = Callable[[InputError], None]


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    text_column: str | None = None
    label_column: str | None = None
    implicit: bool = False
    grobid: str | None = None


_PLAINLY = ReadingOptions()


@dataclass(frozen=True)
class Input:
    """One thing to read. `path` is None for a dataset and for records in memory."""

    name: str
    read: Callable[[], list[Row]]
    path: Path | None = None


def inputs_of(sources: Sources, options: ReadingOptions = _PLAINLY) -> list[Input]:
    """Folders are opened, and a file that is named twice counts once."""
    listed = [sources] if isinstance(sources, str | PathLike | Citation) else list(sources)
    records = [source for source in listed if isinstance(source, Citation)]
    if len(records) == len(listed):
        return [Input("records", lambda: rows_of([with_target(record) for record in records]))]
    if records:
        raise UsageError("records and paths were given together. Pass them in separate calls.")

    named = [source for source in listed if not isinstance(source, Citation)]
    paths = [Path(source) for source in named if not _is_dataset(source)]
    if len(paths) == len(named) and not any(map(os.path.lexists, paths)):
        raise UsageError(f"{paths[0]}: no such file, folder or dataset. `cca data list` names the datasets.")
    root = _common_folder(paths)
    inputs: dict[object, Input] = {}
    for source in named:
        if _is_dataset(source):
            inputs[source] = Input(str(source), partial(_dataset_rows, str(source)))
            continue
        for path in _papers_in(Path(source)) if Path(source).is_dir() else [Path(source)]:
            inputs.setdefault(_absolute(path), _file_input(path, root, options))
    return list(inputs.values())


def read_each(inputs: list[Input], on_error: OnError | None = None) -> Iterator[list[Row]]:
    """Each input's rows. With `on_error`, a bad input is handed to it and the others are still read."""
    for each in track(inputs, "Papers"):
        try:
            rows = each.read()
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield rows


def read_all(inputs: list[Input]) -> list[Row]:
    return [row for rows in read_each(inputs) for row in rows]


def name_of(inputs: list[Input]) -> str:
    return inputs[0].name + (f" and {len(inputs) - 1} more" if len(inputs) > 1 else "")


def _is_dataset(source: str | PathLike[str]) -> bool:
    """A dataset's name wins over a folder of that name, which `./NAME` reaches."""
    return isinstance(source, str) and source in DATASETS


def _dataset_rows(name: str) -> list[Row]:
    return rows_of(load_dataset(name))


def _absolute(path: Path) -> Path:
    """Links are not followed, so that a paper keeps the name that the user sees."""
    return Path(os.path.normpath(path.absolute()))


def _common_folder(paths: list[Path]) -> Path | None:
    try:
        return Path(os.path.commonpath([_absolute(p) if p.is_dir() else _absolute(p).parent for p in paths]))
    except ValueError:  # No paths, or paths on different drives.
        return None


def _file_input(path: Path, root: Path | None, options: ReadingOptions) -> Input:
    if is_records_file(path):
        read = partial(read_rows, path, text_column=options.text_column, label_column=options.label_column)
        return Input(str(path), read, path)
    name = (_absolute(path).relative_to(root) if root else path).as_posix()
    # A file name need not be valid UTF-8, and records must be.
    name = os.fsencode(name).decode(errors="backslashreplace")
    return Input(name, partial(_paper_rows, path, name, options), path)


def _paper_rows(path: Path, name: str, options: ReadingOptions) -> list[Row]:
    if path.is_dir():
        raise InputError(f"{path}: holds no file that ends in {', '.join(PAPER_SUFFIXES)}. Name the files one by one.")
    return rows_of(records_of(read_paper(path, name), implicit=options.implicit))


def _papers_in(folder: Path) -> list[Path]:
    """The folder itself if it holds none, which then fails in its turn."""
    files = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: warn(f"{error.filename}: {error.strerror}.")):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    papers = [file for file in files if file.suffix.lower() in PAPER_SUFFIXES]
    if papers and len(papers) < len(files):
        suffixes = sorted({file.suffix.lower() or "no suffix" for file in files} - set(PAPER_SUFFIXES))
        warn(f"{folder}: passed over {len(files) - len(papers)} of {len(files)} files ({', '.join(suffixes)}).")
    return papers or [folder]
