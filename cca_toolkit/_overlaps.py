"""Keeps dev and test text out of training data that comes from elsewhere."""

import re
from collections.abc import Iterable, Sequence

from cca_toolkit._records import Citation

_SHINGLE = 5
_WORD = re.compile(r"[^\W\d_]+")


def near_matches(records: Sequence[Citation], held_out: Iterable[Citation]) -> list[bool]:
    """Whether a third or more of each sentence's word n-grams are held out. Datasets differ in tokenisation."""
    taken = {shingle for record in held_out for shingle in _shingles(record.sentence)}
    return [3 * len(own & taken) >= len(own) for own in (_shingles(record.sentence) for record in records)]


def _shingles(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text.lower())
    return {tuple(words[first : first + _SHINGLE]) for first in range(max(len(words) - _SHINGLE + 1, 1))}
