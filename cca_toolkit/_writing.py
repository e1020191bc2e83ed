"""Files and folders that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cca_toolkit._errors import UsageError

PARTIAL, JOURNAL = ".partial", ".journal"


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f"{path}: is a folder. Name a file to write.")


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields `FILE.partial` to write to, which becomes `FILE` if the block ends well."""
    refuse_folder(path)
    # Beside a journal, FILE.partial holds the finished papers of a run that can be resumed.
    partial = beside(path, f".new{PARTIAL}" if os.path.lexists(beside(path, JOURNAL)) else PARTIAL)
    with write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """Yields an empty folder to fill. An old `path` is removed only once the new one has taken its place."""
    with write_errors(path):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=f".{path.name}.", suffix=".partial", dir=path.parent))
        new, old = staging / "new", staging / "old"
        try:
            new.mkdir()
            yield new
            if path.exists():
                path.rename(old)
            new.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
            shutil.rmtree(staging)


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from error
