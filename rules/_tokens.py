"""Sentences as lower-case words, with each citation segment masked as one word."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from cca_toolkit._targets import PLACEHOLDER
from cca_toolkit._text.segments import Segment, find_segments

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# Upper case, so that no word of a paper can be taken for them.
TARGET = "TARGET"
CITED = "CITED"

Span = tuple[int, int]

# "(reviewed in Holt, 2004)" is one segment, and its first words are cues.
_LEAD_IN = re.compile(r"[(\[] \s* (?P<words> (?: (?!(?:van|von|de[rn]?)\s)[a-z][a-z.]*,?\s+ )+ )", re.VERBOSE)
_CHUNK = re.compile(r"[^\s\ud800-\udfff]+")
# spaCy takes quadratic time on long runs of punctuation, and no word is this long.
_LONGEST_CHUNK = 80
_PLAIN_PUNCTUATION = str.maketrans("’‘‐‑", "''--")


@dataclass(frozen=True, slots=True)
class MaskedSentence:
    text: str
    words: tuple[str, ...]
    spans: tuple[Span, ...]
    target: int | None = None
    """Index of the target among the words; None in a neighbour, or where the whole sentence is the target."""
    segment: Segment | None = None
    """The target, if it is a run of markers and not a name or a placeholder."""


@lru_cache(maxsize=2048)
def mask_sentence(text: str, target: Span | None = None) -> MaskedSentence:
    """Cached, since a sentence of a paper is the neighbour of several citations."""
    segments = _segments(text)
    masks = {(segment.start, segment.end): CITED for segment in segments}
    masks |= {match.span(): CITED for match in PLACEHOLDER.finditer(text)}
    touched = None
    if target is not None and _is_part_of(text, target):
        touched = next((each for each in segments if each.start < target[1] and target[0] < each.end), None)
        if touched is not None:
            target = min(target[0], touched.start), max(target[1], touched.end)
        masks = {span: mask for span, mask in masks.items() if span[1] <= target[0] or span[0] >= target[1]}
        masks[target] = TARGET

    tokens: list[tuple[str, Span]] = []
    position = 0
    for (start, end), mask in sorted(masks.items()):
        if start >= position:
            tokens += _words(text, position, start)
            if lead_in := _LEAD_IN.match(text, start, end):
                tokens += _words(text, *lead_in.span("words"))
            tokens.append((mask, (start, end)))
            position = end
    tokens += _words(text, position, len(text))
    words = tuple(word for word, _ in tokens)
    target_index = words.index(TARGET) if TARGET in words else None
    return MaskedSentence(text, words, tuple(span for _, span in tokens), target_index, touched)


def _is_part_of(text: str, span: Span) -> bool:
    return span[0] < span[1] and bool(text[: span[0]].strip() or text[span[1] :].strip())


@lru_cache(maxsize=256)
def _segments(text: str) -> list[Segment]:
    return find_segments(text)


def split_words(text: str) -> list[str]:
    return [word for word, _ in _words(text, 0, len(text))]


def _words(text: str, start: int, end: int) -> list[tuple[str, Span]]:
    """Only chunks with punctuation or digits need spaCy, and each of those only once."""
    words = []
    for match in _CHUNK.finditer(text, start, end):
        chunk = match[0]
        if chunk.isalpha() or len(chunk) > _LONGEST_CHUNK:
            words.append((chunk.lower(), match.span()))
        else:
            offset = match.start()
            words += [(word, (offset + first, offset + last)) for word, first, last in _split_chunk(chunk)]
    return words


@lru_cache(maxsize=50_000)
def _split_chunk(chunk: str) -> list[tuple[str, int, int]]:
    tokens = _tokenizer()(chunk.translate(_PLAIN_PUNCTUATION))
    return [(token.text.lower(), token.idx, token.idx + len(token)) for token in tokens]


@cache
def _tokenizer() -> "Tokenizer":
    from spacy.lang.en import English
    from spacy.vocab import Vocab

    # A bare vocabulary computes no word attributes, which would take longer than the splitting.
    return English(Vocab()).tokenizer
