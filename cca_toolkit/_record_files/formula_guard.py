"""An apostrophe before text that a spreadsheet would run as a formula, and its removal."""

import re

_FORMULA_LIKE = re.compile(
    r"""
    (?! -\d+ (?:\.\d+)? \Z )                # a negative number is harmless
    '*                                      # text that only looks guarded is guarded too, so that it reads back
    (?: [\t\r] | \s* [=+\-@＝＋－＠] )
    """,
    re.VERBOSE,
)


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA_LIKE.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_LIKE.match(text[1:]) else text
