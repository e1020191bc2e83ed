"""What to make of a command that is neither built in nor defined by the paper."""

import re

from cca_toolkit._papers.latex.citation_commands import keep_option_that_cites
from cca_toolkit._papers.latex.macros import STAR
from cca_toolkit._papers.latex.stream import TokenStream

_LENGTH = r"-?\s?[\d.]{1,12}\s?(?:true)?(?:pt|em|ex|cm|mm|in|mu|fil+)\b"
ASSIGNED_VALUE = re.compile(rf"=?\s?{_LENGTH}(?:\s(?:plus|minus)\s?{_LENGTH})*|=\s?-?[\d.]+")
_SETTING = re.compile(
    r"\\(?:(?:[Ss]et|new|renew|[Dd]efine|Declare|acm)\w+|(?!\w*[Dd]ataset)\w+(?:set|setup|style|format|spacing))"
)
_ENDS_NAME = re.compile(r"[,.;:'’)]")


def read_unknown(command: str, stream: TokenStream, is_between_words: bool) -> str:
    """What the command itself prints. Its arguments stay in the stream as text, unless they look like settings."""
    if _SETTING.fullmatch(command):
        stream.take(STAR)
        if command.startswith((r"\set", r"\new")) and stream.peek().startswith("\\"):
            stream.next()
        while stream.option() is not None or stream.peek() == "{":
            if stream.peek() == "{":
                stream.argument()
    elif stream.take(ASSIGNED_VALUE):
        return " " if command.endswith("skip") else ""
    elif _ENDS_NAME.match(stream.peek()) or (stream.peek(), stream.peek(1)) == ("{", "}"):
        # Used as a word, so it is a name that a class or a missing file defines.
        return command[1:] if command[2:] and is_between_words else ""
    elif stream.peek() == "[":
        keep_option_that_cites(stream)
    return ""
