"""Finds and reads the bibliography files of a paper."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

import msgspec

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.bibliographies.bibliography import Bibliography, Listed
from cca_toolkit._papers.bibliographies.bibtex import TexToText, read_bibtex
from cca_toolkit._papers.bibliographies.csl import read_csl
from cca_toolkit._papers.bibliographies.yaml_text import parse_yaml
from cca_toolkit._papers.folder import Folder
from cca_toolkit._reading import decode_text

_SUGGESTS_BIBLIOGRAPHY = re.compile(r"bib|bbl|ref|cit", re.IGNORECASE)


class PaperFiles:
    """The files that a paper names, relative to the paper's own."""

    def __init__(self, name: str, folder: Folder, path: str) -> None:
        self.name = name
        self.path = path
        self._folder = folder
        self._home = posixpath.dirname(path)

    def path_of(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join(self._home, relative.replace("\\", "/")))

    def name_of(self, path: str) -> str:
        """What messages call a file."""
        return self.name if path == self.path else f"{self.name}: {posixpath.relpath(path, self._home or '.')}"

    def text(self, path: str) -> str | None:
        data = self._folder.read(path)
        return None if data is None else decode_text(data, self.name_of(path))

    def text_or_warning(self, path: str) -> str | None:
        """For files that the paper can be read without."""
        try:
            return self.text(path)
        except InputError as error:
            self.warn_of(error)
            return None

    def warn_of(self, error: InputError) -> None:
        warn(f"{self.name}: {str(error).removeprefix(f'{self.name}: ')}")

    def nearby(self, *suffixes: str) -> Iterator[str]:
        """The files beside the paper, and then those one folder down whose paths suggest a bibliography."""
        paths = [path for path in self._paths.values() if path.lower().endswith(suffixes)]
        yield from (path for path in paths if posixpath.dirname(path) == self._home)
        below = (path for path in paths if "/" in path and posixpath.dirname(posixpath.dirname(path)) == self._home)
        yield from (path for path in below if _SUGGESTS_BIBLIOGRAPHY.search(path, len(self._home)))

    def in_any_case(self, path: str) -> str:
        """Papers written on Windows or macOS may name a file in the wrong case."""
        return self._paths.get(path.casefold(), path)

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {path.casefold(): path for path in self._folder.names()}


class Databases:
    """Fills a bibliography from BibTeX, CSL-JSON and CSL-YAML files. Of BibTeX, only the `wanted` keys are read."""

    def __init__(self, files: PaperFiles, to_text: TexToText, wanted: list[str]) -> None:
        self.bibliography = Bibliography()
        self.missing_files: list[str] = []
        self._files = files
        self._to_text = to_text
        self._wanted = wanted
        self._paths_read: set[str] = set()

    def read_named(self, names: list[str]) -> None:
        for name in names:
            if not self._read(self._files.path_of(name), is_named=True):
                self.missing_files.append(posixpath.basename(name))

    def read_nearby(self, keys: list[str], *suffixes: str) -> None:
        """Only as many files as the keys need."""
        for path in self._files.nearby(*suffixes) if self.bibliography.lacking(keys) else ():
            if self.bibliography.lacking(keys):
                self._read(path, is_named=False)

    def _read(self, path: str, is_named: bool) -> bool:
        if path in self._paths_read:
            return True
        self._paths_read.add(path)
        try:
            text = self._files.text(path)
            if text is None:
                return False
            self.bibliography.add(self._works(text, path))
        except InputError as error:
            # A file that merely lies nearby may be anything.
            if is_named:
                self._files.warn_of(error)
        return True

    def _works(self, text: str, path: str) -> list[Listed]:
        name = self._files.name_of(path)
        if path.lower().endswith((".yaml", ".yml")):
            return read_csl(parse_yaml(text, name))
        if not path.lower().endswith(".json"):
            return read_bibtex(text, name, self._wanted, self._to_text)
        try:
            return read_csl(msgspec.json.decode(text))
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{name}: not valid CSL-JSON ({error}). Export it again.") from error
