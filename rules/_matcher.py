"""Finds a lexicon's cues in a sentence.

spaCy's phrase matcher finds every step of every pattern in one pass, and the steps are then chained.
That is many times faster than its token matcher, which tries each pattern at each word.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from cca_toolkit.rules._lexicon import Lexicon, Rule, parse_pattern
from cca_toolkit.rules._tokens import CITED, TARGET, MaskedSentence, Span, split_words

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LONGEST_GAP = 5
_NEGATION_REACH = 2

# Each step as the key of its phrases, and the words that may stand before it.
_Chain = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class CueMatch:
    """A rule's match, in word indices."""

    rule: str
    label: str
    start: int
    end: int
    negated: bool


class CueMatcher:
    def __init__(self, lexicon: Lexicon) -> None:
        from spacy.matcher import PhraseMatcher
        from spacy.vocab import Vocab

        self._negations = frozenset(lexicon.negations)
        self._terminators = frozenset(lexicon.terminators)
        self._vocab = Vocab()
        self._phrases = PhraseMatcher(self._vocab)
        self._known_words: set[str] = set()
        self._keys: dict[tuple[str, ...], int] = {}
        self._chains_by_first_step: dict[int, list[tuple[Rule, _Chain]]] = defaultdict(list)
        for rule in lexicon.rules:
            for pattern in rule.patterns:
                steps = parse_pattern(pattern, lexicon)
                chain = tuple((self._key(step.phrases), _LONGEST_GAP * step.after_gap) for step in steps)
                self._chains_by_first_step[chain[0][0]].append((rule, chain))
        self._cached_find = lru_cache(maxsize=2048)(self._find)

    def find(self, sentence: MaskedSentence) -> list[CueMatch]:
        """The matches in reading order. Those of one rule do not overlap."""
        return self._cached_find(sentence.words)

    def _key(self, phrases: tuple[str, ...]) -> int:
        if phrases not in self._keys:
            key = self._keys[phrases] = self._vocab.strings.add(f"step {len(self._keys)}")
            split = [[phrase] if phrase in (TARGET, CITED) else split_words(phrase) for phrase in phrases]
            self._known_words.update(*split)
            self._phrases.add(self._vocab.strings[key], [self._doc(words) for words in split])
        return self._keys[phrases]

    def _doc(self, words: Sequence[str]) -> "Doc":
        """Words that no pattern has all become one, so that the vocabulary does not grow with the corpus."""
        from spacy.tokens import Doc

        return Doc(self._vocab, words=[word if word in self._known_words else " " for word in words])

    def _find(self, words: tuple[str, ...]) -> list[CueMatch]:
        found: dict[int, dict[int, int]] = defaultdict(dict)
        for key, start, end in self._phrases(self._doc(words)):
            found[key][start] = max(end, found[key].get(start, 0))

        matches = []
        for first_key, starts in found.items():
            for rule, chain in self._chains_by_first_step.get(first_key, ()):
                if all(key in found for key, _ in chain):
                    for start in starts:
                        if steps := self._follow(chain, start, found, words):
                            negated = self._is_negated(steps, words)
                            matches.append(CueMatch(rule.id, rule.label, start, steps[-1][1], negated))
        return _without_overlaps(matches)

    def _follow(
        self, chain: _Chain, start: int, found: dict[int, dict[int, int]], words: tuple[str, ...]
    ) -> list[Span] | None:
        """The spans of the chain's steps, if its first is at `start` and the others follow."""
        end = found[chain[0][0]][start]
        if len(chain) == 1:
            return [(start, end)]
        key, gap = chain[1]
        for position in range(end, min(end + gap + 1, len(words))):
            if position in found[key] and (rest := self._follow(chain[1:], position, found, words)):
                return [(start, end), *rest]
            if words[position] in self._terminators:
                break
        return None

    def _is_negated(self, steps: list[Span], words: tuple[str, ...]) -> bool:
        """A negation that the pattern itself asks for does not count."""
        own = {index for start, end in steps for index in range(start, end)}
        for index in range(steps[-1][1] - 1, max(steps[0][0] - _NEGATION_REACH, 0) - 1, -1):
            if index in own:
                continue
            if words[index] in self._terminators:
                break
            if words[index] in self._negations and words[index + 1] != "only":
                return True
        return False


def _without_overlaps(matches: list[CueMatch]) -> list[CueMatch]:
    kept = []
    ends: dict[str, int] = {}
    for match in sorted(matches, key=lambda match: (match.start, -match.end, match.rule)):
        if match.start >= ends.get(match.rule, 0):
            ends[match.rule] = match.end
            kept.append(match)
    return kept
