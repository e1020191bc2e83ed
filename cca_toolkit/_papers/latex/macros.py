"""Macros: those that a paper defines, and those that stand in for the commands of LaTeX and its packages."""

import re
from dataclasses import dataclass, field

from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import Tokens

STAR = re.compile(r"\*")
_PARENTHESISED = re.compile(r"\([^()]*\)")
_SLASH = re.compile("/")


@dataclass(slots=True)
class Macro:
    """`signature` has a letter for each argument: `m` mandatory, `o` optional, with its default under its number.

    `*` is a star, `(` a remark in parentheses and `/` a slash. These may follow the macro, and have no number.
    """

    signature: str
    body: Tokens
    defaults: dict[int, Tokens] = field(default_factory=dict)

    def expansion(self, stream: TokenStream) -> Tokens:
        """Takes its arguments from the stream."""
        arguments = self._arguments(stream)
        if not arguments:
            return self.body
        tokens: Tokens = []
        for token in self.body:
            if token.startswith("##"):
                tokens.append(token[1:])
            elif token[0] == "#" and token[1:].isdecimal() and int(token[1:]) <= len(arguments):
                tokens += arguments[int(token[1:]) - 1]
                if len(tokens) > stream.allowance:
                    raise stream.runaway()
            else:
                tokens.append(token)
        return tokens

    def _arguments(self, stream: TokenStream) -> list[Tokens]:
        arguments: list[Tokens] = []
        for letter in self.signature:
            if letter == "m":
                arguments.append(stream.argument())
            elif letter == "o":
                option = stream.option()
                arguments.append(self.defaults.get(len(arguments) + 1, []) if option is None else option)
            else:
                stream.take({"*": STAR, "(": _PARENTHESISED, "/": _SLASH}[letter])
        return arguments
