"""The named feature groups. A feature's name is `group:detail`.

Saved models hold these names, so a feature keeps its meaning; a new idea gets a new name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from cca_toolkit.features._context import Context
from cca_toolkit.rules._matcher import CueMatch
from cca_toolkit.rules._tokens import CITED, MaskedSentence

Features = dict[str, float]

_NEAR = 4
_STEM_LENGTH = 6
_CLAUSE_BREAKS = frozenset({",", ";", ":", "but", "while", "whereas", "although", "and", "which"})
_NUMBER = re.compile(r"[\d.,]*\d[\d.,]*")
_SECTION_KINDS = {
    "abstract": re.compile(r"abstract|summary"),
    "introduction": re.compile(r"introduction|background|motivation"),
    "related": re.compile(r"related|previous|prior|literature|state of the art"),
    "methods": re.compile(r"method|material|experimental|procedure|protocol|set-?up|implementation|participants"),
    "results": re.compile(r"result|experiments|evaluation|findings"),
    "discussion": re.compile(r"discussion|limitation"),
    "conclusion": re.compile(r"conclu|future|outlook"),
}


def _present(names: Iterable[str]) -> Features:
    return dict.fromkeys(names, 1.0)


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    """Cutting words short pools inflections, and leaves short ones such as "use" and "used" apart."""
    return "0" if _NUMBER.fullmatch(word) else word[:_STEM_LENGTH]


def _pairs(words: Sequence[str]) -> Iterator[str]:
    return map(" ".join, pairwise(words))


def _ngrams(context: Context) -> Features:
    words = [_stem(word) for word in context.citance.words]
    names = [*words, *_pairs(["START", *words])]
    if (target := context.citance.target) is not None:
        left, right = words[:target], words[target + 1 :]
        names += [f"left={word}" for word in left] + [f"right={word}" for word in right]
        names += [f"near left={word}" for word in left[-_NEAR:]] + [f"near right={word}" for word in right[:_NEAR]]
        names += [" ".join(words[max(target - 2, 0) : target + 1]), " ".join(words[target : target + 3])]
        names += [f"clause={word}" for word in (*_clause(left[::-1]), *_clause(right))]
    names += [f"we do={word}" for i, agent in enumerate(words) if agent == "we" for word in words[i + 1 : i + 4]]
    return _present(names)


def _clause(words: Sequence[str]) -> Iterator[str]:
    """The words up to the first break, going away from the target."""
    return takewhile(lambda word: word not in _CLAUSE_BREAKS, words)


def _cues(context: Context) -> Features:
    """A cue counts for less the further it is from the target, so that trees can learn its reach."""
    features: Features = {}
    for match in context.matches[0]:
        if match.negated:
            features[f"negated {match.label or match.rule}"] = 1.0
            continue
        side, closeness = _placing(match, context.citance)
        for name in (match.rule, f"{side} {match.rule}", *([match.label] if match.label else [])):
            features[name] = max(closeness, features.get(name, 0.0))
        if match.label:
            features[f"count {match.label}"] = features.get(f"count {match.label}", 0.0) + 1
    return features


def _placing(match: CueMatch, citance: MaskedSentence) -> tuple[str, float]:
    target = citance.target
    if target is None or match.start <= target < match.end:
        return "at", 1.0
    side = "left" if match.start < target else "right"
    between = citance.words[match.end : target] if side == "left" else citance.words[target + 1 : match.start]
    distance = len(between) + 5 * sum(word == CITED or word in _CLAUSE_BREAKS for word in between)
    return side, 1 / (2 + distance // 3)


def _section(context: Context) -> Features:
    """The outermost heading that says what kind of section this is decides."""
    for heading in context.section.lower().split(" > "):
        if kinds := [kind for kind, pattern in _SECTION_KINDS.items() if pattern.search(heading)]:
            return _present(kinds)
    return {"other": 1.0} if context.section.strip() else {}


def _form(context: Context) -> Features:
    citance = context.citance
    words, target = citance.words, citance.target
    features = {
        "sentence length": float(len(words)),
        "other segments": float(words.count(CITED)),
        "numbers": float(sum(_stem(word) == "0" for word in words)),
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


def _neighbours(context: Context) -> Features:
    names = []
    for offset, sentence in context.sentences.items():
        if offset == 0:
            continue
        side = "before" if offset < 0 else "after"
        for match in context.matches[offset]:
            if not match.negated:
                names += [f"{side} cue {match.label or match.rule}", f"{offset:+} cue {match.rule}"]
        if abs(offset) == 1:
            names += [f"{side} opens={word}" for word in sentence.words[:1]]
            names += [f"{side} cites"] * (CITED in sentence.words)
    return _present(names)


GROUPS: dict[str, Callable[[Context], Features]] = {
    "ngrams": _ngrams,
    "cues": _cues,
    "section": _section,
    "form": _form,
    "neighbours": _neighbours,
}


def features_of(context: Context, groups: Sequence[str]) -> Features:
    return {f"{group}:{name}": value for group in groups for name, value in GROUPS[group](context).items() if value}
