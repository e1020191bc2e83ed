"""The pattern language of lexicons: `^ $we ... use|used ...12 TARGET`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cca_toolkit._errors import InputError

_GAP = re.compile(r"\.\.\.(?P<words>\d{1,2})?")
_USUAL_GAP = 5
_OPENING = "^"


@dataclass(frozen=True, slots=True)
class Step:
    """One place in a pattern: any of these phrases, with at most `gap` words before it (None: any number)."""

    phrases: tuple[str, ...]
    gap: int | None


def parse_pattern(pattern: str, terms: Mapping[str, list[str]]) -> list[Step]:
    parts = pattern.split()
    gap: int | None = None
    if parts[:1] == [_OPENING]:
        parts, gap = parts[1:], 0
    if not parts or _GAP.fullmatch(parts[-1]) or (gap is None and _GAP.fullmatch(parts[0])):
        raise InputError(f"the pattern {pattern!r} must begin and end with a word or a $term.")
    steps = []
    for part in parts:
        if written := _GAP.fullmatch(part):
            gap = int(written["words"] or _USUAL_GAP)
        else:
            steps.append(Step(tuple(phrase for choice in part.split("|") for phrase in _phrases(choice, terms)), gap))
            gap = 0
    return steps


def _phrases(choice: str, terms: Mapping[str, list[str]]) -> list[str]:
    if not choice:
        raise InputError("a `|` needs a word on both sides, with no space.")
    if not choice.startswith("$"):
        return [choice.replace("_", " ")]
    if choice[1:] not in terms:
        raise InputError(f"{choice} is not a term. Use one of {', '.join('$' + term for term in terms)}.")
    return terms[choice[1:]]
