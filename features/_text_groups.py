"""Features of the wording and the setting of a citation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from cca_toolkit.rules._ballot import Ballot
from cca_toolkit.rules._tokens import CITED

CLAUSE_BREAKS = frozenset({",", ";", ":", "but", "while", "whereas", "although", "and", "which"})
_NEAR = 4
_STEM_LENGTH = 6
_NUMBER = re.compile(r"[.,]*\d[\d.,]*")


def present(names: Iterable[str]) -> dict[str, float]:
    return dict.fromkeys(names, 1.0)


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """Cutting words short pools inflections, and leaves short ones such as "use" and "used" apart."""
    return "0" if _NUMBER.fullmatch(word) else word[:_STEM_LENGTH]


def ngram_features(ballot: Ballot) -> dict[str, float]:
    citance = ballot.window.citance
    words = list(map(stem, citance.words))
    names = [*words, *map(" ".join, pairwise(["START", *words]))]
    if (target := citance.target) is not None:
        left, right = words[:target], words[target + 1 :]
        names += [f"left={word}" for word in left] + [f"right={word}" for word in right]
        names += [f"near left={word}" for word in left[-_NEAR:]] + [f"near right={word}" for word in right[:_NEAR]]
        names += [" ".join(words[max(target - 2, 0) : target + 1]), " ".join(words[target : target + 3])]
        names += [f"clause={word}" for word in (*_clause(left[::-1]), *_clause(right))]
    if "we" in words:
        names += [f"we do={word}" for i, agent in enumerate(words) if agent == "we" for word in words[i + 1 : i + 4]]
    return present(names)


def _clause(words: Sequence[str]) -> Iterator[str]:
    """The words up to the first break, going away from the target."""
    return takewhile(lambda word: word not in CLAUSE_BREAKS, words)


def section_features(ballot: Ballot) -> dict[str, float]:
    return present(ballot.window.sections)


def form_features(ballot: Ballot) -> dict[str, float]:
    citance = ballot.window.citance
    words, target = citance.words, citance.target
    features = {
        "sentence length": float(len(words)),
        "other segments": float(words.count(CITED)),
        "numbers": float(list(map(stem, words)).count("0")),
    }
    if target is not None:
        features |= {
            "words before": float(target),
            "words after": float(len(words) - target - 1),
            "place in sentence": (target + 1) / len(words),
            "segments before": float(words[:target].count(CITED)),
        }
        if target > 1 and any(map(str.isupper, citance.text[slice(*citance.spans[target - 1])])):
            features["follows a name"] = 1.0
    if citance.segment is not None:
        features["segment size"] = float(citance.segment.size)
        features["narrative" if citance.segment.narrative else "parenthetical"] = 1.0
    return features


def neighbour_features(ballot: Ballot) -> dict[str, float]:
    window = ballot.window
    names = []
    for offset in (-2, -1, 1, 2, 3):
        if (sentence := window.sentences.get(offset)) is None:
            continue
        side = "before" if offset < 0 else "after"
        rules = [match.rule for match in window.matches[offset] if not match.denied]
        names += [f"{side} cue {rule.label or rule.id}" for rule in rules]
        if abs(offset) == 1:
            names += [f"{offset:+} cue {rule.id}" for rule in rules]
            names += [f"{side} opens={word}" for word in sentence.words[:1]]
            names += [f"{side} cites"] * (CITED in sentence.words)
    return present(names)
