"""Expands macros, conditionals and included files, and passes on the tokens that are left."""

import posixpath
import re
from contextlib import suppress

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.bibliographies.files import PaperFiles
from cca_toolkit._papers.latex.conditionals import Conditionals
from cca_toolkit._papers.latex.definitions import Definitions
from cca_toolkit._papers.latex.macros import STAR
from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import Tokens, source_of

_INCLUDES = (r"\input", r"\include", r"\subfile", r"\subfileinclude")
_IMPORTS = (r"\import", r"\subimport", r"\inputfrom", r"\subinputfrom", r"\includefrom", r"\subincludefrom")
_BARE_FILE_NAME = re.compile(r"\S+")
# Parts of TeX itself, and drawings.
_NEVER_TEXT = re.compile(
    r"(?:glyphtounicode|epsf|psfig|xy|amssym|pdfcolor)(?:\.\w+)?|.*\.(?:pgf|pdf_tex|pstex_t|pdf_t)"
)
_MISSING_FILES_NAMED = 10


class Expander:
    """Without `files`, nothing can be included."""

    def __init__(self, name: str, files: PaperFiles | None) -> None:
        self.stream = TokenStream(name)
        self.definitions = Definitions(self.stream)
        self._conditionals = Conditionals(self.stream, self.definitions, self.expanded)
        self._files = files
        self._texts: dict[str, str | None] = {}
        self._missing: set[str] = set()

    def next(self) -> str | None:
        stream, definitions = self.stream, self.definitions
        while (token := stream.next()) and token[0] == "\\":
            if macro := definitions.macros.get(token):
                if not macro.body and not macro.signature and token[1].isalpha() and token != r"\xspace":
                    stream.skip_spaces()
                if expansion := macro.expansion(stream):
                    stream.insert(expansion, token)
                continue
            token = definitions.aliases.get(token, token)
            if read_definition := definitions.readers.get(token):
                read_definition(token)
            elif token in _INCLUDES or token in _IMPORTS:
                self._include(token)
            elif token == r"\endinput":
                stream.end_file()
            elif not self._conditionals.handle(token):
                break
        return token

    def expanded(self, tokens: Tokens) -> str:
        """For keys and file names, in which `_` and `~` are ordinary."""
        if any(token[0] == "\\" for token in tokens):
            with self.stream.only(tokens):
                tokens = list(iter(self.next, None))
        return source_of(tokens).strip()

    def word(self) -> str:
        """The next argument, as a key or a name."""
        return self.expanded(self.stream.argument())

    def read_package(self, package: str) -> None:
        """Takes the definitions from a style file that comes with the paper."""
        path = self._files.path_of(f"{package}.sty") if self._files else None
        if self._files is None or path is None or path in self._texts:
            return
        self._texts[path] = None
        tokens = self.stream.tokenize(self._files.text_or_warning(path) or "")
        self.definitions.is_in_package = True
        depth = 0
        # Style files change what braces mean. If that stops the reading, the definitions so far are still good.
        with suppress(InputError), self.stream.only(tokens):
            while token := self.stream.next():
                depth += (token == "{") - (token == "}")
                if not depth and (read_definition := self.definitions.readers.get(token)):
                    read_definition(token)
        self.definitions.is_in_package = False

    def _include(self, command: str) -> None:
        self.stream.take(STAR)
        folder = self.word() if command in _IMPORTS else ""
        wanted = posixpath.join(folder, (self.word() if self.stream.is_next("{") else self._bare_name()).strip('"'))
        if self._files is None or not wanted or wanted in self._missing or _NEVER_TEXT.fullmatch(wanted):
            return
        try:
            found = self._find(wanted, self._files)
            problem = f"{wanted} is missing, so its text is left out. Put it in the paper's folder."
        except InputError as refusal:
            found, problem = None, f"left out {str(refusal).removeprefix(f'{self._files.name}: ')}"
        if found:
            self.stream.insert_file(found[0], self._files.name_of(found[0]), found[1])
            return
        self._missing.add(wanted)
        if len(self._missing) <= _MISSING_FILES_NAMED:
            warn(f"{self.stream.place()()}: {problem}")

    def _bare_name(self) -> str:
        name = self.stream.take(_BARE_FILE_NAME)
        while self.stream.peek() == "_":
            name += (self.stream.next() or "") + self.stream.take(_BARE_FILE_NAME)
        return name

    def _find(self, wanted: str, files: PaperFiles) -> tuple[str, str] | None:
        """Beside the main file, as TeX looks, or else beside the file that asks, as `\\import` and `\\subfile` do."""
        names = [wanted] if wanted.endswith(".tex") else [f"{wanted}.tex", wanted]
        asking = posixpath.dirname(self.stream.file.path if self.stream.file else files.path)
        paths = [*map(files.path_of, names), *(posixpath.normpath(posixpath.join(asking, name)) for name in names)]
        refusal = None
        for path in paths:
            try:
                if (text := self._text(path, files)) is not None:
                    return path, text
            except InputError as error:
                refusal = refusal or error
        if refusal:
            raise refusal
        path = files.in_any_case(paths[0])
        return None if (text := self._text(path, files)) is None else (path, text)

    def _text(self, path: str, files: PaperFiles) -> str | None:
        if path not in self._texts:
            self._texts[path] = files.text(path)
        return self._texts[path]
