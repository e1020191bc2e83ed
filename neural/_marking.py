"""Where a sentence's citations are, and which of them is the target."""

import re
from functools import lru_cache

from cca_toolkit._records import Citation
from cca_toolkit._targets import PLACEHOLDER
from cca_toolkit._text.markers import Span
from cca_toolkit._text.segments import find_segments

NO_CITATION, OTHER_WORK, SAME_WORK = range(3)

_WORD = re.compile(r"[^\W\d_]{3}")
_NAME = re.compile(r"[A-Z][^\W\d_]+")
_NUMBER = re.compile(r"\d+")


@lru_cache(maxsize=4096)
def citation_spans(sentence: str) -> tuple[Span, ...]:
    """Segments and datasets' placeholders, in order and without overlaps."""
    found = [(segment.start, segment.end) for segment in find_segments(sentence)]
    merged: list[Span] = []
    for start, end in sorted([*found, *(match.span() for match in PLACEHOLDER.finditer(sentence))]):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def spans_with_target(record: Citation) -> tuple[tuple[Span, ...], int]:
    """The citance's spans, and which is the target. A target in words ("their parser") gets an empty span after it."""
    spans, start, end = citation_spans(record.sentence), record.start or 0, record.end or 0
    shared = [min(end, span[1]) - max(start, span[0]) for span in spans]
    if max(shared, default=0) > 0:
        return spans, shared.index(max(shared))
    if start == end and (around := [number for number, span in enumerate(spans) if span[0] < start < span[1]]):
        return spans, around[0]
    in_words = _WORD.search(record.sentence, start, end) and (record.implicit or not record.references)
    target = (end, end) if in_words or (start, end) == (0, len(record.sentence)) else (start, end)
    spans = tuple(sorted([*spans, target]))
    return spans, spans.index(target)


def what_it_cites(sentence: str, target: str) -> int:
    """`CITSEG` hides whether a neighbour cites the target's work again, so the tagger is told."""
    segments = [sentence[start:end] for start, end in citation_spans(sentence)]
    if any(_share_a_work(segment, target) for segment in segments):
        return SAME_WORK
    return OTHER_WORK if segments else NO_CITATION


def _share_a_work(one: str, other: str) -> bool:
    names, other_names = set(_NAME.findall(one)), set(_NAME.findall(other))
    same_number = not set(_NUMBER.findall(one)).isdisjoint(_NUMBER.findall(other))
    return same_number and (not names.isdisjoint(other_names) or not (names or other_names))
