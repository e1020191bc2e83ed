"""Cuts TeX source into tokens: commands, special characters, spaces and runs of text. Comments are gone."""

import re
from collections.abc import Iterator

Tokens = list[str]

# Heads a token that is printed as it stands, such as an address.
LITERAL = "\0"
PARAGRAPH = r"\par"

_UNREAD_ENVIRONMENTS = r"(?:[Vv]erbatim|lstlisting|minted|comment|filecontents|CCSXML)\*?"
_SPECIAL = r"\\{}$&~%#\[\]^_"
_TOKEN = re.compile(
    rf"""(?P<text>[^{_SPECIAL}\s][^{_SPECIAL}\n]*+)
    |(?P<paragraph>[^\S\n]*+\n(?:[^\S\n]*+\n)++)
    |(?P<space>[^\S\n]++\n?|\n[^\S\n]*+|\\\n(?![^\S\n]*+\n)|\\(?=\n))
    |(?P<unread>%[^\n]*+(?:\n[^\S\n]*+(?!\n))?
        |\\begin\s?\{{(?P<environment>{_UNREAD_ENVIRONMENTS})\}}(?!\}})(?s:.*?)(?:\\end\s?\{{(?P=environment)\}}|\Z))
    |(?P<verbatim>\\(?:verb\*?|lstinline)(?P<delimiter>[^A-Za-z\s\[{{}}])(?P<code>.{{0,500}}?)(?P=delimiter))
    |(?P<addressed>(?P<command>\\(?:url|href|doi|path|nolinkurl))\s?\{{(?P<address>(?:[^{{}}\s\#]|\#(?![1-9]\}}))++)\}})
    |(?P<other>\\[A-Za-z@]++|\\.|\$\$|\#++[1-9]|[{_SPECIAL}])""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?=[_%#&~])")


def tokenize(source: str) -> Tokens:
    return [token for _, token in _scan(_with_plain_line_ends(source))]


def line_of_token(source: str, index: int) -> int:
    """Tokens carry no position, since only an error needs one."""
    source = _with_plain_line_ends(source)
    offset = next((start for count, (start, _) in enumerate(_scan(source)) if count >= index), len(source))
    return source.count("\n", 0, offset) + 1


def is_command(token: str) -> bool:
    return token[0] == "\\"


def source_of(tokens: Tokens) -> str:
    return "".join(tokens).replace(LITERAL, "")


def _with_plain_line_ends(source: str) -> str:
    return source.replace("\r\n", "\n").replace("\r", "\n").replace(LITERAL, "")


def _scan(source: str) -> Iterator[tuple[int, str]]:
    for match in _TOKEN.finditer(source):
        kind, start = match.lastgroup, match.start()
        if kind in ("text", "other"):
            yield start, match[0]
        elif kind == "space":
            yield start, " "
        elif kind == "paragraph":
            yield start, PARAGRAPH
        elif kind == "verbatim":
            yield start, LITERAL + match["code"]
        elif kind == "addressed":
            address = _ESCAPE.sub("", match["address"])
            # An address that is built from macros has to be expanded.
            inner = tokenize(address.replace("%", r"\%")) if "\\" in address else [LITERAL + address]
            yield from ((start, token) for token in (match["command"], "{", *inner, "}"))
