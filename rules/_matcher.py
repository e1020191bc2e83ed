"""Finds a lexicon's cues in a sentence.

spaCy's phrase matcher finds every step of every pattern in one pass, and the steps are then chained.
That is many times faster than its token matcher, which tries each pattern at each word.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import repeat
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from cca_toolkit._text.markers import Span
from cca_toolkit.rules._lexicon import Lexicon, Rule
from cca_toolkit.rules._patterns import parse_pattern
from cca_toolkit.rules._tokens import CITED, TARGET, MaskedSentence, split_words

if TYPE_CHECKING:
    from spacy.tokens import Doc

_DENIAL_REACH = 2
_ANYWHERE = 10**9
_END = itemgetter(2)

# For each set of phrases, where in the sentence one starts and where it ends.
_Found = dict[int, dict[int, int]]


class CueMatch(NamedTuple):
    """A rule's match, in word indices. A denied one is negated or hedged: "we do not use", "we could use"."""

    rule: Rule
    start: int
    end: int
    denied: bool
    names_target: bool
    """Whether the pattern itself has the target in it, and not just a gap where the target is."""


class _Chain(NamedTuple):
    """A pattern's steps, as the key of their phrases and the words that may stand before them."""

    rule: Rule
    steps: tuple[tuple[int, int], ...]
    keys: frozenset[int]


class CueMatcher:
    def __init__(self, lexicon: Lexicon) -> None:
        from spacy.matcher import PhraseMatcher
        from spacy.tokens import Doc
        from spacy.vocab import Vocab

        self.lexicon = lexicon
        self.terminators = frozenset(word.lower() for word in lexicon.terminators)
        self._denials = frozenset(word.lower() for word in (*lexicon.negations, *lexicon.hedges))
        self._vocab = Vocab()
        self._new_doc = partial(Doc, self._vocab)
        self._other_word = self._vocab[" "].orth
        self._word_ids: dict[str, int] = {}
        self._step_keys: dict[tuple[str, ...], int] = {}
        self._steps_with: dict[tuple[str, ...], list[int]] = defaultdict(list)
        pseudo_key = self._step_key(tuple(lexicon.pseudo_cues))
        self._chains_by_rarest_step: dict[int, list[_Chain]] = defaultdict(list)
        for rule in lexicon.rules:
            for pattern in rule.patterns:
                parsed = parse_pattern(pattern, lexicon.terms)
                steps = tuple((self._step_key(s.phrases), _ANYWHERE if s.gap is None else s.gap) for s in parsed)
                # Steps of long words are rare, so filing a pattern under one spares most sentences from trying it.
                rarest = self._step_key(max((step.phrases for step in parsed), key=_shortest_phrase))
                self._chains_by_rarest_step[rarest].append(_Chain(rule, steps, frozenset(key for key, _ in steps)))

        self._phrases = PhraseMatcher(self._vocab)
        self._steps_of_match: dict[int, list[int]] = {}
        for words, keys in self._steps_with.items():
            self._phrases.add(" ".join(words), [self._doc(words)])
            self._steps_of_match[self._vocab.strings[" ".join(words)]] = keys
        self._pseudo_cues = {phrase for phrase, keys in self._steps_of_match.items() if pseudo_key in keys}
        self._cached_steps = lru_cache(maxsize=256)(self._steps_in)
        self._cached_find = lru_cache(maxsize=2048)(self._find)

    def find(self, sentence: MaskedSentence) -> list[CueMatch]:
        """The matches in reading order. Those of one rule do not overlap."""
        return self._cached_find(sentence.words)

    def _step_key(self, phrases: tuple[str, ...]) -> int:
        if phrases not in self._step_keys:
            key = self._step_keys[phrases] = len(self._step_keys)
            for words in {(each,) if each in (TARGET, CITED) else split_words(each) for each in phrases} - {()}:
                self._steps_with[words].append(key)
                self._word_ids |= {word: self._vocab[word].orth for word in words}
        return self._step_keys[phrases]

    def _doc(self, words: Sequence[str]) -> "Doc":
        """Words that no pattern has all become one, so that the vocabulary does not grow with the corpus."""
        return self._new_doc(words=list(map(self._word_ids.get, words, repeat(self._other_word))))  # type: ignore[arg-type]

    def _steps_in(self, words: tuple[str, ...]) -> tuple[_Found, set[int]]:
        """The steps that occur, and the indices of the words in pseudo-cues."""
        hits = sorted(self._phrases(self._doc(words)), key=_END)
        pseudo = {index for phrase, start, end in hits if phrase in self._pseudo_cues for index in range(start, end)}
        found: _Found = defaultdict(dict)
        for phrase, start, end in hits:
            if not pseudo or pseudo.isdisjoint(range(start, end)):
                for key in self._steps_of_match[phrase]:
                    found[key][start] = end
        return found, pseudo

    def _steps_around_target(self, words: tuple[str, ...]) -> tuple[_Found, set[int]]:
        """A sentence goes through spaCy once, whichever of its segments is the target."""
        index = words.index(TARGET)
        shared, pseudo = self._cached_steps((*words[:index], CITED, *words[index + 1 :]))
        found = dict(shared)
        for key in self._steps_with.get((CITED,), ()):
            found[key] = {start: end for start, end in found.get(key, {}).items() if start != index}
        for key in self._steps_with.get((TARGET,), ()):
            found[key] = found.get(key, {}) | {index: index + 1}
        return found, pseudo

    def _find(self, words: tuple[str, ...]) -> list[CueMatch]:
        found, pseudo = self._steps_around_target(words) if TARGET in words else self._cached_steps(words)
        matches = []
        present = set(found)
        for key in present & self._chains_by_rarest_step.keys():
            for chain in self._chains_by_rarest_step[key]:
                if chain.keys <= present:
                    for start in found[chain.steps[0][0]]:
                        if start <= chain.steps[0][1] and (spans := self._follow(chain.steps, start, found, words)):
                            denied = self._is_denied(spans, words, pseudo)
                            names_target = any(words[first] == TARGET for first, _ in spans)
                            matches.append(CueMatch(chain.rule, start, spans[-1][1], denied, names_target))
        return _without_overlaps(matches)

    def _follow(
        self, steps: tuple[tuple[int, int], ...], start: int, found: _Found, words: tuple[str, ...]
    ) -> list[Span] | None:
        """The spans of the steps, if the first is at `start` and the others follow."""
        end = found[steps[0][0]][start]
        if len(steps) == 1:
            return [(start, end)]
        key, gap = steps[1]
        starts = found[key]
        for position in range(end, min(end + gap + 1, len(words))):
            if position in starts and (rest := self._follow(steps[1:], position, found, words)):
                return [(start, end), *rest]
            if words[position] in self.terminators:
                break
        return None

    def _is_denied(self, spans: list[Span], words: tuple[str, ...], pseudo: set[int]) -> bool:
        """A negation that the pattern itself asks for does not count, nor one in a pseudo-cue such as "not only"."""
        first, last = max(spans[0][0] - _DENIAL_REACH, 0), spans[-1][1]
        if self._denials.isdisjoint(words[first:last]):
            return False
        own = pseudo.union(*(range(start, end) for start, end in spans))
        for index in range(last - 1, first - 1, -1):
            if index not in own:
                if words[index] in self._denials:
                    return True
                if words[index] in self.terminators or (words[index] == "," and index < spans[0][0]):
                    break
        return False


def _shortest_phrase(phrases: tuple[str, ...]) -> int:
    return min((len(phrase) for phrase in phrases if phrase not in (TARGET, CITED)), default=0)


def _without_overlaps(matches: list[CueMatch]) -> list[CueMatch]:
    kept = []
    ends: dict[str, int] = {}
    for match in sorted(
        matches, key=lambda match: (match.start, match.denied, -match.end, match.rule.id, not match.names_target)
    ):
        if match.start >= ends.get(match.rule.id, 0):
            ends[match.rule.id] = match.end
            kept.append(match)
    return kept
