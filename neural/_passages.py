"""From a record to the tokens that the encoder reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from cca_toolkit._records import Citation
from cca_toolkit._text.markers import Span
from cca_toolkit.neural._marking import SAME_WORK, citation_spans, spans_with_target, what_it_cites
from cca_toolkit.neural._variants import Variant

if TYPE_CHECKING:
    from tokenizers import Tokenizer

NO_SENTENCE = -1
_BEYOND_HEADING = SAME_WORK + 1
TRAITS = 2 * _BEYOND_HEADING

Tokens = tuple[int, ...]


class Vocabulary(msgspec.Struct, frozen=True, kw_only=True):
    """The ids of the special tokens."""

    cls: int
    sep: int
    pad: int
    citseg: int
    cite: int


class Passage(NamedTuple):
    """One pass of the encoder. It serves every segment of the citance, so records of one sentence get equal ones."""

    sequences: tuple[Tokens, ...]
    """One, except in the separate layout."""
    offsets: tuple[int, ...] = (0,)
    """The sentences that it holds, counted from the citance."""
    sentence_of: tuple[int, ...] = ()
    """For each token, its sentence's place in `offsets`. A sentence includes its separator."""
    targets: tuple[int, ...] = (0,)
    """The position of each segment of the citance."""
    traits: tuple[tuple[int, ...], ...] = ((0,),)
    """For each target and sentence, what that sentence cites and whether a heading lies between."""

    @property
    def length(self) -> int:
        return sum(map(len, self.sequences))


class PassageMaker:
    def __init__(self, tokenizer: "Tokenizer", vocabulary: Vocabulary, variant: Variant, max_tokens: int) -> None:
        self.tokenizer, self.vocabulary, self.variant, self.max_tokens = tokenizer, vocabulary, variant, max_tokens
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in a paper is text.
        tokenizer.encode_special_tokens = True
        self._words = lru_cache(maxsize=8192)(self._encode)

    def passage(self, record: Citation) -> tuple[Passage, int]:
        """The passage, and which of its targets is the record's."""
        texts = dict(enumerate([*record.before, record.sentence, *record.after], -len(record.before)))
        citance, spans, positions, target = self._citance(record)
        if self.variant.layout == "separate":
            return self._separate(citance, texts), 0

        sentences = self._with_neighbours(citance, texts)
        offsets = tuple(sorted(sentences))
        tokens, sentence_of = [self.vocabulary.cls], [NO_SENTENCE]
        for place, offset in enumerate(offsets):
            if offset == 0:
                positions = [len(tokens) + position for position in positions]
            own = [*sentences[offset], *[self.vocabulary.sep] * (self.variant.layout == "hierarchical")]
            tokens += own
            sentence_of += [place] * len(own)
        if self.variant.layout == "sequential":
            tokens.append(self.vocabulary.sep)
            sentence_of.append(NO_SENTENCE)

        first, last = (record.discourse and record.discourse.section_span) or (offsets[0], offsets[-1])
        traits = tuple(
            tuple(
                what_it_cites(texts[offset], record.sentence[start:end])
                + _BEYOND_HEADING * (not first <= offset <= last)
                for offset in offsets
            )
            for start, end in spans
        )
        return Passage((tuple(tokens),), offsets, tuple(sentence_of), tuple(positions), traits), target

    def _citance(self, record: Citation) -> tuple[Tokens, Sequence[Span], list[int], int]:
        """Its tokens, its targets' spans and positions, and which of those is the record's."""
        text, (spans, target) = record.sentence, spans_with_target(record)
        if self.variant.marking == "citseg":
            tokens, positions = self._masked(text, spans)
        else:
            start, end = spans[target]
            tag = (self.vocabulary.cite,) * (self.variant.marking == "tags")
            head = self._words(text[:start])
            tokens = (*head, *tag, *self._words(text[start:end]), *tag, *self._words(text[end:]))
            spans, positions, target = spans[target : target + 1], [len(head)], 0

        room = self.max_tokens - 2
        if len(tokens) <= room:
            return tokens, spans, positions, target
        first = max(0, min(positions[target] - room // 2, len(tokens) - room))
        return tokens[first : first + room], spans[target : target + 1], [positions[target] - first], 0

    def _with_neighbours(self, citance: Tokens, texts: dict[int, str]) -> dict[int, Tokens]:
        sentences = {0: citance}
        room = self.max_tokens - 2 - len(citance)
        for number, offset in enumerate(self.variant.neighbours):
            text = texts.get(offset, "")
            tokens = self._masked(text, citation_spans(text) if self.variant.marking == "citseg" else ())[0]
            if self.variant.openings:
                tokens = tokens[: self.variant.openings[number]]
            if tokens:
                room -= len(tokens) + (self.variant.layout == "hierarchical")
                if room < 0:
                    break
                sentences[offset] = tokens
        return sentences

    def _separate(self, citance: Tokens, texts: dict[int, str]) -> Passage:
        neighbours = [self._words(texts.get(offset, ""))[: self.max_tokens - 2] for offset in self.variant.neighbours]
        return Passage(tuple((self.vocabulary.cls, *each, self.vocabulary.sep) for each in (citance, *neighbours)))

    def _masked(self, text: str, spans: Sequence[Span]) -> tuple[Tokens, list[int]]:
        tokens: list[int] = []
        positions, done = [], 0
        for start, end in spans:
            tokens += self._words(text[done:start])
            positions.append(len(tokens))
            tokens.append(self.vocabulary.citseg)
            done = end
        return (*tokens, *self._words(text[done:])), positions

    def _encode(self, text: str) -> Tokens:
        # A lone surrogate cannot pass to the tokenizer. Byte-level vocabularies know words by the space before them.
        words = " ".join(text.encode(errors="replace").decode().split())
        return tuple(self.tokenizer.encode(" " + words, add_special_tokens=False).ids) if words else ()
