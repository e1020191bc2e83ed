"""Inputs as tasks that any process can do, each about a paper's worth."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cca_toolkit._corpus.containers import Piece, is_container, pieces_of
from cca_toolkit._errors import CcaError, InputError
from cca_toolkit._limits import MEGABYTE
from cca_toolkit._papers import Paper
from cca_toolkit._papers.folder import NoFolder
from cca_toolkit._papers.opened_file import opened
from cca_toolkit._reading import open_file
from cca_toolkit._sources import Input, Part, ReadingOptions, is_records_file

# Among many files a small archive is most likely one paper, and its worker should be the one to unpack it.
_LARGEST_UNDIVIDED = 4 * MEGABYTE
# These name other files in other processes.
_OWN_STREAMS = ("/dev/stdin", "/dev/fd/", "/proc/self/")
# Raised on purpose; a warning is, if the caller's filters say so.
MEANT = (CcaError, Warning)


@dataclass(frozen=True)
class Task:
    """`key` is the same in a later run if the input is. `share` of all the work is done once this task is."""

    name: str
    read: Callable[[], Iterable[Part]]
    options: ReadingOptions
    key: str | None = None
    share: float | None = None
    path: Path | None = None
    """The file that the worker must be able to see."""


def tasks_of(inputs: list[Input]) -> Iterator[Task]:
    """In input order. They do not depend on the workers, so a run can be resumed with others."""
    for number, each in enumerate(inputs):
        status = _status_of(each.path)
        if each.path is None or status is None:
            share = number / len(inputs) if len(inputs) > 1 else None
            for piece in _failing_last(each.name, _read_here(each)):
                yield Task(piece.name, piece.read, each.options, share=share)
            continue

        key = f"{each.name} {status.st_size} {status.st_mtime_ns}"
        is_worth_dividing = not each.may_be_part and (len(inputs) == 1 or status.st_size > _LARGEST_UNDIVIDED)
        if is_worth_dividing and _holds_many(each.path):
            for count, piece in enumerate(_failing_last(each.name, _divided(each, each.path)), 1):
                share = (number + piece.share) / len(inputs)
                yield Task(piece.name, piece.read, each.options, f"{key} {count}", share)
        else:
            yield Task(each.name, each.parts, each.options, key, (number + 1) / len(inputs), each.path.absolute())


def unforeseen(name: str, error: Exception) -> InputError:
    """A fault of ours on one paper, which must not end a run over thousands."""
    failure = InputError(
        f"{name}: failed in a way that was not foreseen ({type(error).__name__}: {error}). Please report it."
    )
    failure.__cause__ = error
    return failure


def _status_of(path: Path | None) -> os.stat_result | None:
    """None unless this is a file that can be opened again."""
    if path is None or str(path).startswith(_OWN_STREAMS):
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _read_here(each: Input) -> Iterator[Piece]:
    for part in each.parts():
        yield Piece(part.name if isinstance(part, Paper) else each.name, partial(list, [part]))


def _holds_many(path: Path) -> bool:
    try:
        with open_file(path, path.name) as source:
            file = opened(source, path.name, NoFolder(), path.name)
            return is_container(file) and not is_records_file(file)
    except InputError:
        return False  # It fails again in its turn, under its full name.


def _divided(each: Input, path: Path) -> Iterator[Piece]:
    with open_file(path, each.name) as source:
        size = os.fstat(source.fileno()).st_size
        file = opened(source, each.name, NoFolder(), path.name)
        yield from pieces_of(file, each.options.grobid, lambda: source.tell() / size)


def _failing_last(name: str, pieces: Iterator[Piece]) -> Iterator[Piece]:
    try:
        yield from pieces
    except InputError as error:
        yield Piece(name, partial(list, [error]))
    except MEANT:
        raise
    except Exception as error:
        yield Piece(name, partial(list, [unforeseen(name, error)]))
