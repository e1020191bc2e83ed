"""Files and folders that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cca_toolkit._errors import UsageError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields `FILE.partial` to write to, which becomes `FILE` if the block ends well."""
    if path.is_dir():
        raise UsageError(f"{path}: is a folder. Name a file to write.")
    partial = path.with_name(path.name + ".partial")
    with _write_errors(path):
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
    with _write_errors(path):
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
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot be written ({error.strerror}). Choose another place.") from error
