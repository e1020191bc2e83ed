"""Chooses the branch of a conditional. One that cannot be decided without TeX takes its first branch."""

import operator
import re
from collections.abc import Callable

from cca_toolkit._papers.latex.definitions import Definitions
from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import Tokens, is_command, source_of

_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})")
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_RIGHT_SIDE = re.compile(r"[^<=>]*[<=>]\s*-?[\d.]*(?:pt|cm|mm|em|in)?")
_SETS_FLAG = re.compile(r"\\(\w+?)(true|false)")
_TEST = re.compile(r"\\boolean\s?\{(?P<flag>[^{}]*)\}|\\equal\s?\{(?P<left>[^{}]*)\}\s?\{(?P<right>[^{}]*)\}")
_TOKENS_OF_COMPARISON = 8
_PRIMITIVES = (r"\if", r"\ifx", r"\ifnum", r"\ifdim", r"\ifdefined")
_EMPTINESS_TESTS = (r"\ifdefempty", r"\ifstrempty", r"\ifblank")


class Conditionals:
    def __init__(self, stream: TokenStream, definitions: Definitions, expand: Callable[[Tokens], str]) -> None:
        self._stream = stream
        self._definitions = definitions
        self._expand = expand
        self._flags = {"true": True, "false": False, "mmode": False}

    def handle(self, command: str) -> bool:
        """Whether the command belongs to a conditional, and so has been dealt with."""
        if command == r"\else":
            self._skip_branch(r"\fi")
        elif command == r"\newif":
            self._flags[source_of(self._stream.argument()).removeprefix(r"\if")] = False
        elif command in (r"\toggletrue", r"\togglefalse", r"\booltrue", r"\boolfalse"):
            self._flags[self._word()] = command.endswith("true")
        elif command in (r"\setboolean", r"\settoggle", r"\setbool"):
            flag = self._word()
            self._flags[flag] = self._word() == "true"
        elif command in (r"\ifthenelse", r"\iftoggle", r"\ifbool", *_EMPTINESS_TESTS):
            holds = self._braced_test(command)
            branches = self._stream.argument(), self._stream.argument()
            self._stream.insert(branches[0 if holds else 1])
        elif self._opens_conditional(command):
            if not self._holds(command):
                self._skip_branch(r"\else", r"\fi")
        elif (setting := _SETS_FLAG.fullmatch(command)) and setting[1] in self._flags:
            self._flags[setting[1]] = setting[2] == "true"
        else:
            return command == r"\fi"
        return True

    def _word(self) -> str:
        return self._expand(self._stream.argument())

    def _opens_conditional(self, token: str) -> bool:
        """Packages have many commands in `\\if` that take their branches in braces, and have no `\\fi`."""
        if not token.startswith(r"\if") or token == r"\iff":
            return False
        return token[3:] in self._flags or token in _PRIMITIVES or not self._stream.is_next("{")

    def _braced_test(self, command: str) -> bool:
        written = self._word()
        if command in _EMPTINESS_TESTS:
            return not written
        if command != r"\ifthenelse":
            return self._flags.get(written, False)
        if test := _TEST.fullmatch(written):
            return self._flags.get(test["flag"], False) if test["flag"] else test["left"] == test["right"]
        return _compares_true(written)

    def _holds(self, command: str) -> bool:
        macros = self._definitions.macros
        if command == r"\ifdefined":
            return source_of(self._stream.argument()) in macros
        if command == r"\ifx":
            left, right = source_of(self._stream.argument()), source_of(self._stream.argument())
            return macros.get(left) == macros.get(right) if is_command(left or " ") else left == right
        if command == r"\if":
            # `\if0 ... \fi` is a common way to comment out.
            left = self._word()
            return left != "0" and left == self._word() if self._stream.peek() != r"\par" else False
        if command in (r"\ifnum", r"\ifdim"):
            return _compares_true(self._comparison())
        return self._flags.get(command[3:], True)

    def _comparison(self) -> str:
        tokens: Tokens = []
        for _ in range(_TOKENS_OF_COMPARISON):
            if rest := self._stream.take(_RIGHT_SIDE):
                tokens += [rest] if rest[-1].isalnum() else [rest, *self._stream.argument()]
                break
            tokens += self._stream.argument()
        return self._expand(tokens)

    def _skip_branch(self, *ends: str) -> None:
        depth = 0

        def is_end(token: str) -> bool:
            nonlocal depth
            if not depth and token in ends:
                return True
            depth += self._opens_conditional(token) - (token == r"\fi")
            return False

        self._stream.until(is_end)


def _compares_true(written: str) -> bool:
    comparison = _COMPARISON.fullmatch(written)
    return comparison is None or bool(_RELATIONS[comparison[2]](int(comparison[1]), int(comparison[3])))
