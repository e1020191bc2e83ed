"""The tokens still to be read, from files and macros within one another, and the limits on them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cca_toolkit._errors import InputError
from cca_toolkit._papers.latex.tokens import LITERAL, PARAGRAPH, Tokens, is_command, line_of_token, tokenize

MOST_OPEN_SOURCES = 400
MOST_NESTED_ARGUMENTS = 40
# Macros and repeated files may yield this many characters, and this many more for each character of source.
FREE_EXPANSION = 2_000_000
EXPANSION_PER_CHARACTER = 30
_COST_OF_A_STEP = 10
_LONGEST_OPTION = 1000


@dataclass(slots=True)
class SourceFile:
    path: str
    name: str
    text: str
    tokens: Tokens


@dataclass(slots=True)
class _Source:
    """`unread` is in reverse order. Reading stops at the end of a source that `is_argument`."""

    unread: Tokens
    macro: str | None = None
    file: SourceFile | None = None
    is_argument: bool = False


class TokenStream:
    def __init__(self, name: str) -> None:
        self._name = name
        self._sources = [_Source([], is_argument=True)]
        self._files: dict[str, SourceFile] = {}
        self._allowance = FREE_EXPANSION
        self._open_arguments = 0

    def next(self) -> str | None:
        """None at the end. A source stays open until a token beyond it is asked for, so recursion piles up."""
        source = self._sources[-1]
        while not source.unread:
            if source.is_argument:
                return None
            self._sources.pop()
            source = self._sources[-1]
        return source.unread.pop()

    def peek(self, ahead: int = 0) -> str:
        """Empty at the end."""
        for source in reversed(self._sources):
            if ahead < len(source.unread):
                return source.unread[-1 - ahead]
            if source.is_argument:
                break
            ahead -= len(source.unread)
        return ""

    def put_back(self, token: str) -> None:
        if token:
            self._sources[-1].unread.append(token)

    def insert(self, tokens: Tokens, macro: str | None = None) -> None:
        self._open(_Source(tokens[::-1], macro))

    @property
    def allowance(self) -> int:
        return self._allowance

    def tokenize(self, text: str) -> Tokens:
        """The tokens of new source, which earns its share of expansion."""
        self._allowance += EXPANSION_PER_CHARACTER * (len(text) + _COST_OF_A_STEP)
        return tokenize(text)

    def insert_file(self, path: str, name: str, text: str) -> None:
        if any(source.file and source.file.path == path for source in self._sources):
            raise self.error(f"{path} includes itself. Remove this \\input")
        if path not in self._files:
            self._files[path] = SourceFile(path, name, text, self.tokenize(text))
        self._open(_Source(self._files[path].tokens[::-1], file=self._files[path]))

    def end_file(self) -> None:
        for source in reversed(self._sources):
            source.unread.clear()
            if source.file or source.is_argument:
                return

    @property
    def file(self) -> SourceFile | None:
        return next((source.file for source in reversed(self._sources) if source.file), None)

    @contextmanager
    def only(self, tokens: Tokens) -> Iterator[None]:
        """Within this, the stream holds `tokens` and nothing else."""
        if self._open_arguments >= MOST_NESTED_ARGUMENTS:
            raise self.error(f"notes, captions or keys are nested over {MOST_NESTED_ARGUMENTS} deep. Check the macros")
        depth = len(self._sources)
        self._open(_Source(tokens[::-1], is_argument=True))
        self._open_arguments += 1
        try:
            yield
        finally:
            self._open_arguments -= 1
            del self._sources[depth:]

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self.next()

    def is_next(self, token: str) -> bool:
        """Whether this token comes next, perhaps after a space."""
        return self.peek() == token or (self.peek() == " " and self.peek(1) == token)

    def take(self, pattern: re.Pattern[str]) -> str:
        """Removes what the pattern matches at the start of the coming text, after any space."""
        text = self.peek(1) if self.peek() == " " else self.peek()
        found = pattern.match(text) if text and not is_command(text) else None
        if not found:
            return ""
        self.skip_spaces()
        self.next()
        rest = text[found.end() :]
        self.put_back(rest.lstrip())
        self.put_back(" " if rest[:1].isspace() else "")
        return found[0]

    def argument(self) -> Tokens:
        """A group without its braces, a command, or one character."""
        self.skip_spaces()
        if self.peek() in ("", "}"):
            return []
        if self.peek() == "{":
            return self._group()
        token = self.next() or ""
        if is_command(token) or token[0] in ("#", LITERAL):
            return [token]
        self.put_back(token[1:])
        return [token[0]]

    def option(self) -> Tokens | None:
        """An argument in square brackets, if one comes next."""
        if not self.is_next("["):
            return None
        first = 2 if self.peek() == " " else 1
        depth = 0
        for ahead in range(first, _LONGEST_OPTION):
            token = self.peek(ahead)
            depth += (token == "{") - (token == "}")
            if token == "]" and not depth:
                return [self.next() or "" for _ in range(ahead + 1)][first:-1]
            if not token or depth < 0 or (token == PARAGRAPH and not depth):
                break
        self._spend(ahead * _COST_OF_A_STEP)
        return None

    def long_option(self) -> Tokens:
        """An argument in square brackets that may hold paragraphs, and other such arguments."""
        depth = 0

        def is_end(token: str) -> bool:
            nonlocal depth
            depth += (token in ("[", "{")) - (token in ("]", "}"))
            return not depth

        if not self.is_next("["):
            return []
        self.skip_spaces()
        return (self.until(is_end) or [])[1:]

    def rest(self) -> Tokens:
        return list(iter(self.next, None))

    def until(self, is_end: Callable[[str], bool]) -> Tokens | None:
        """The tokens before the one that ends them. If none does, nothing is taken."""
        tokens: Tokens = []
        while token := self.next():
            if is_end(token):
                return tokens
            tokens.append(token)
        self.insert(tokens)
        return None

    def environment_body(self, name: str) -> Tokens:
        """The tokens up to the `\\end` that matches the `\\begin` just read."""
        depth = 1

        def is_end(token: str) -> bool:
            nonlocal depth
            if token in (r"\begin", r"\end") and self.peek(2 if self.peek() == " " else 1) == name:
                depth += 1 if token == r"\begin" else -1
            return not depth

        body = self.until(is_end)
        if body is not None:
            self.argument()
        return body or []

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place()()}: {problem}.")

    def place(self) -> Callable[[], str]:
        """The file and line being read. Finding the line takes a pass over the file, so it is put off."""
        source = next((source for source in reversed(self._sources) if source.file), None)
        if source is None or source.file is None:
            return lambda: self._name
        file, index = source.file, len(source.file.tokens) - len(source.unread) - 1
        return lambda: f"{file.name}, line {line_of_token(file.text, index)}"

    def _group(self) -> Tokens:
        self.next()
        place = self.place()
        tokens: Tokens = []
        depth = 1
        while token := self.next():
            depth += (token == "{") - (token == "}")
            if not depth:
                return tokens
            tokens.append(token)
        raise InputError(f"{place()}: a brace is never closed. Close it, or check that the file is whole.")

    def _open(self, source: _Source) -> None:
        self._sources.append(source)
        if len(self._sources) > MOST_OPEN_SOURCES:
            culprit = f"{source.macro} calls itself without end, or " if source.macro else ""
            raise self.error(f"{culprit}macros and files are nested over {MOST_OPEN_SOURCES} deep. Check the macros")
        self._spend(sum(map(len, source.unread)) + _COST_OF_A_STEP)

    def _spend(self, cost: int) -> None:
        self._allowance -= cost
        if self._allowance < 0:
            raise self.runaway()

    def runaway(self) -> InputError:
        macro = next((source.macro for source in self._sources if source.macro), "the source")
        return self.error(f"{macro} expands without bound. Check the macros, brackets and included files")
