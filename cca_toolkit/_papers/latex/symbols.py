"""The characters that commands, accents and ligatures stand for."""

import re
import unicodedata
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db

_ACCENT_NAMES = {
    **{"'": "ACUTE ACCENT", "`": "GRAVE ACCENT", '"': "DIAERESIS", "^": "CIRCUMFLEX ACCENT", "~": "TILDE"},
    **{"=": "MACRON", ".": "DOT ABOVE", "c": "CEDILLA", "H": "DOUBLE ACUTE ACCENT", "k": "OGONEK", "d": "DOT BELOW"},
    **{"b": "MACRON BELOW", "r": "RING ABOVE", "u": "BREVE", "v": "CARON", "textcommabelow": "COMMA BELOW"},
}
ACCENTS = {f"\\{command}": unicodedata.lookup(f"COMBINING {name}") for command, name in _ACCENT_NAMES.items()}

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_DOTTED = str.maketrans("ıȷ", "ij")
_FURTHER_SYMBOLS = {
    **{character: character for character in "%&#_${}"},
    **{"|": "‖", "emspace": "\u2003", "S": "§", "P": "¶", "dag": "†", "ddag": "‡", "cdot": "·", "checkmark": "✓"},
    **{
        "le": "≤",
        "ge": "≥",
        "ne": "≠",
        "to": "→",
        "gets": "←",
        "mid": "|",
        "top": "T",
        "textless": "<",
        "textgreater": ">",
    },
}


def with_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text)


def accented(command: str, letters: str) -> str:
    """`\\~{}` is the tilde itself."""
    if not letters:
        return command[1:] if command in (r"\~", r"\^") else ""
    return unicodedata.normalize("NFC", letters[0].translate(_DOTTED) + ACCENTS[command]) + letters[1:]


@cache
def symbols() -> dict[str, str]:
    """The commands that stand for one character."""
    printed = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    single = {name: text for name, text in printed.items() if isinstance(text, str) and len(text) == 1}
    return {f"\\{name}": text for name, text in (single | _FURTHER_SYMBOLS).items() if name != "\\"}
