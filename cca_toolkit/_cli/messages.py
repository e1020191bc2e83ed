"""One-line warnings and errors, on stderr."""

import re
import sys

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """Text from a file cannot break the line or steer the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def show_note(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def show_error(error: Exception) -> None:
    show_note(f"error: {error}")


def show_warning(message: Warning | str, *_where: object, **_more: object) -> None:
    show_note(f"warning: {message}")
