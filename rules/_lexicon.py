"""Cue lexicons: data files of word lists and of rules that string them together."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from cca_toolkit._data_files import read_data_file
from cca_toolkit._errors import InputError
from cca_toolkit._schemes import load_scheme

LEXICON_FORMAT = 1
BUILTIN_LEXICON = Path(__file__).with_name("lexicons") / "english.yaml"
_GAP = "..."


class Rule(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    patterns: list[str]
    matches: str
    misses: str
    label: str = ""
    """The function that the cue speaks for, in the lexicon's scheme. Some cues only shade others."""


class Lexicon(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = LEXICON_FORMAT
    scheme: str = "teufel13"
    negations: list[str] = []
    terminators: list[str] = []
    terms: dict[str, list[str]] = {}
    rules: list[Rule]


@dataclass(frozen=True, slots=True)
class Step:
    """One place in a pattern: any of these phrases, straight after the last step or after a gap."""

    phrases: tuple[str, ...]
    after_gap: bool


def read_lexicon(path: Path) -> Lexicon:
    lexicon = read_data_file(path, Lexicon, LEXICON_FORMAT)
    scheme = load_scheme(lexicon.scheme)
    seen = set()
    for rule in lexicon.rules:
        try:
            if rule.id in seen:
                raise InputError("this id is used twice. Rename one of the rules.")
            seen.add(rule.id)
            rule.label = rule.label and scheme.resolve(rule.label)
            for pattern in rule.patterns:
                parse_pattern(pattern, lexicon)
        except InputError as error:
            raise InputError(f"{path}, rule {rule.id}: {error}") from error
    return lexicon


def parse_pattern(pattern: str, lexicon: Lexicon) -> list[Step]:
    parts = pattern.split()
    if not parts or _GAP in (parts[0], parts[-1]):
        raise InputError(f"the pattern {pattern!r} must begin and end with a word or a $term.")
    return [
        Step(tuple(phrase for choice in part.split("|") for phrase in _phrases(choice, lexicon)), previous == _GAP)
        for previous, part in zip(["", *parts], parts, strict=False)
        if part != _GAP
    ]


def _phrases(choice: str, lexicon: Lexicon) -> list[str]:
    if not choice:
        raise InputError("a `|` needs a word on both sides, with no space.")
    if not choice.startswith("$"):
        return [choice]
    if choice[1:] not in lexicon.terms:
        raise InputError(f"{choice} is not a term. Use one of {', '.join('$' + term for term in lexicon.terms)}.")
    return lexicon.terms[choice[1:]]
