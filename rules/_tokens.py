"""Sentences as lower-case words, with each citation segment masked as one word.

Words are split by one pattern rather than by spaCy's tokenizer. That is several times faster, and a saved model
then reads the same words under every version of spaCy.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from cca_toolkit._targets import PLACEHOLDER
from cca_toolkit._text.markers import Span
from cca_toolkit._text.segments import Segment, find_segments

# Upper case, so that no word of a paper can be taken for them.
TARGET = "TARGET"
CITED = "CITED"

_WORD = re.compile(
    r"""
      (?:e\.g|i\.e|cf)\.                 # abbreviations that are cues
    | \d+(?:[.,]\d+)+                    # 1,000.5
    | \w++(?!(?<=n)['’]t\b)              # a whole word
    | \w+(?=n['’]t) | n['’]t | ['’]s\b   # the parts of "don't" and "Holt's"
    | [^\s\ud800-\udfff]
    """,
    re.VERBOSE,
)
# "(reviewed in Holt, 2004)" is one segment, and its first words are cues.
_LEAD_IN = re.compile(r"[(\[] \s* (?P<words> (?: (?!(?:van|von|de[rn]?)\s) [a-z][a-z.]*,?\s+ )+ )", re.VERBOSE)
_MAY_CITE = re.compile(r"[\d(\[¹²³⁰-⁹]")
_PLAIN_PUNCTUATION = str.maketrans("’‐‑", "'--")


@dataclass(frozen=True)
class MaskedSentence:
    text: str
    words: tuple[str, ...]
    masks: dict[int, Span]
    """The spans of the masked segments, by their index among the words."""
    stretches: list[Span]
    """The spans that the other words come from."""
    target: int | None = None
    """Index of the target among the words; None in a neighbour, or where the whole sentence is the target."""
    segment: Segment | None = None
    """The target, if it is a run of markers and not a name or a placeholder."""

    @cached_property
    def spans(self) -> list[Span]:
        """Each word's offsets, which most sentences are never asked for."""
        spans = [match.span() for stretch in self.stretches for match in _WORD.finditer(self.text, *stretch)]
        for index, span in self.masks.items():
            spans.insert(index, span)
        return spans


@lru_cache(maxsize=2048)
def mask_sentence(text: str, target: Span | None = None) -> MaskedSentence:
    """Cached, since a sentence of a paper is the neighbour of several citations."""
    segments = _segments(text)
    if target is not None and (own := next((each for each in segments if (each.start, each.end) == target), None)):
        # The usual case, in which the sentence is split once however many segments it has.
        plain = mask_sentence(text)
        index = next((index for index, span in plain.masks.items() if span == target), None)
        if index is not None and _is_part_of(text, target):
            words = (*plain.words[:index], TARGET, *plain.words[index + 1 :])
            return MaskedSentence(text, words, plain.masks, plain.stretches, index, own)
    return _masked(text, segments, target)


def _masked(text: str, segments: list[Segment], target: Span | None) -> MaskedSentence:
    spans = [(each.start, each.end) for each in segments] + [match.span() for match in PLACEHOLDER.finditer(text)]
    touched = None
    if target is not None and _is_part_of(text, target):
        first, last = target
        if touched := next((each for each in segments if each.start < last and first < each.end), None):
            first, last = target = min(first, touched.start), max(last, touched.end)
        spans = [target, *(span for span in spans if span[1] <= first or span[0] >= last)]
    else:
        target = None

    words: list[str] = []
    masks, stretches = {}, []
    position, target_index = 0, None
    for start, end in sorted(spans):
        if start >= position:
            lead_in = _LEAD_IN.match(text, start, end)
            for stretch in [(position, start), *([lead_in.span("words")] if lead_in else [])]:
                stretches.append(stretch)
                words += _words(text, *stretch)
            if (start, end) == target:
                target_index = len(words)
            masks[len(words)] = start, end
            words.append(TARGET if (start, end) == target else CITED)
            position = end
    stretches.append((position, len(text)))
    words += _words(text, position, len(text))
    return MaskedSentence(text, tuple(words), masks, stretches, target_index, touched)


def split_words(text: str) -> tuple[str, ...]:
    return tuple(_words(text, 0, len(text)))


def _is_part_of(text: str, span: Span) -> bool:
    return span[0] < span[1] and bool(text[: span[0]].strip() or text[span[1] :].strip())


@lru_cache(maxsize=1024)
def _segments(text: str) -> list[Segment]:
    return find_segments(text) if _MAY_CITE.search(text) else []


def _words(text: str, start: int, end: int) -> list[str]:
    spaced = " ".join(_WORD.findall(text, start, end)).lower()
    return (spaced if spaced.isascii() else spaced.translate(_PLAIN_PUNCTUATION)).split()
