"""The files that belong to a paper, such as its parts and its bibliography, on disk or in an archive."""

import os
from pathlib import Path
from typing import Protocol

from cca_toolkit._errors import InputError, warn
from cca_toolkit._reading import read_bytes


class Folder(Protocol):
    def names(self) -> list[str]:
        """The relative POSIX paths of all files below the folder."""

    def read(self, relative: str) -> bytes | None:
        """None if there is no such file. A path or link that leads outside the folder is an `InputError`."""


def is_hidden(name: str) -> bool:
    """What systems and editors leave beside a user's files. Word's lock files start with `~$`."""
    return name.startswith((".", "~$", "__MACOSX"))


def leads_outside(relative: str) -> InputError:
    return InputError(f"{relative}: leads outside the paper's folder. Copy the file into that folder.")


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        names = []
        for parent, folders, files in os.walk(self.path, onerror=_warn_of_unreadable):
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            below = Path(parent).relative_to(self.path)
            names += [(below / name).as_posix() for name in sorted(files) if not is_hidden(name)]
        return names

    def read(self, relative: str) -> bytes | None:
        if "\0" in relative:
            return None
        file = Path(os.path.realpath(self.path / relative))
        if not file.is_relative_to(os.path.realpath(self.path)):
            raise leads_outside(relative)
        return read_bytes(file) if os.path.isfile(file) else None


def _warn_of_unreadable(error: OSError) -> None:
    warn(f"{error.filename}: {error.strerror}.")
