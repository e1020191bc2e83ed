"""The files that belong to a paper, such as its parts and its bibliography, on disk or in an archive."""

import os
from io import BufferedIOBase
from pathlib import Path
from typing import Protocol, Self

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.streams import checked, read_whole
from cca_toolkit._reading import open_file


class Folder(Protocol):
    def names(self) -> list[str]:
        """The relative POSIX paths of all files below the folder."""

    def read(self, relative: str) -> bytes | None:
        """None if there is no such file. A path or link that leads outside the folder is an `InputError`."""


class Collection(Folder, Protocol):
    """A folder whose files may be papers."""

    def open(self, relative: str, name: str) -> BufferedIOBase:
        """One of `names()`, which messages call `name`."""

    def below(self, relative: str) -> Self: ...


def is_hidden(name: str) -> bool:
    """What systems and editors leave beside a user's files. Word's lock files start with `~$`."""
    return name.startswith((".", "~$", "__MACOSX"))


def leads_outside(relative: str) -> InputError:
    return InputError(f"{relative}: leads outside the paper's folder. Copy the file into that folder.")


class NoFolder:
    """What lies beside standard input."""

    def names(self) -> list[str]:
        return []

    def read(self, relative: str) -> bytes | None:
        return None


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        names = []
        for parent, folders, files in os.walk(self.path, onerror=_warn_of_unreadable):
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            below = Path(parent).relative_to(self.path)
            shown = (name for name in sorted(files) if not is_hidden(name) and not _is_pipe(Path(parent, name)))
            names += [(below / name).as_posix() for name in shown]
        return names

    def read(self, relative: str) -> bytes | None:
        if "\0" in relative:
            return None
        file = Path(os.path.realpath(self.path / relative))
        if not file.is_relative_to(os.path.realpath(self.path)):
            raise leads_outside(relative)
        if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
            return None
        with self.open(relative, relative) as stream:
            return read_whole(checked(stream, relative), relative)

    def open(self, relative: str, name: str) -> BufferedIOBase:
        return open_file(self.path / relative, name)

    def below(self, relative: str) -> "DiskFolder":
        return DiskFolder(self.path / relative)


def _is_pipe(path: Path) -> bool:
    """Opening a pipe or a device can wait for ever."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (Neither may raise.)


def _warn_of_unreadable(error: OSError) -> None:
    warn(f"{error.filename}: {error.strerror}.")
