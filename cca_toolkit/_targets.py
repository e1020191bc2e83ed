"""Which words of a sentence a record is about, when it comes without offsets."""

import re

from msgspec.structs import replace

from cca_toolkit._errors import InputError, warn
from cca_toolkit._records import Citation
from cca_toolkit._text.markers import Span
from cca_toolkit._text.segments import find_segments

PLACEHOLDER = re.compile(r"CITSEG|#AUTHOR_TAG|@@CITATION")
CHOOSE_A_TARGET = "To choose another, put it in <cite>...</cite> or give start and end."

_CITE_TAG = re.compile(r"<(?P<closing>/?)cite>", re.IGNORECASE)


def with_target(record: Citation) -> Citation:
    """The record itself if it has offsets, else a copy that has them."""
    targeted, is_guess = find_target(record)
    if is_guess:
        warn(f"{record.id or 'The sentence'} has several segments; the first is the target. {CHOOSE_A_TARGET}")
    return targeted


def find_target(record: Citation, place: str | None = None) -> tuple[Citation, bool]:
    """As `with_target`, but leaves the warning to the caller: the flag says that one of several segments was taken."""
    if record.start is not None or record.end is not None:
        check_offsets(record, place or record.id or "The record")
        return record, False

    sentence, marked = strip_cite_tags(record.sentence)
    marked = sorted([*marked, *(match.span() for match in PLACEHOLDER.finditer(sentence))], key=lambda span: span[0])
    candidates = marked[:1] or [(segment.start, segment.end) for segment in find_segments(sentence)]
    start, end = candidates[0] if candidates else (0, len(sentence))
    targeted = replace(
        record,
        before=[strip_cite_tags(text)[0] for text in record.before],
        sentence=sentence,
        after=[strip_cite_tags(text)[0] for text in record.after],
        start=start,
        end=end,
    )
    return targeted, len(candidates) > 1


def strip_cite_tags(text: str) -> tuple[str, list[Span]]:
    """The text without `<cite>` tags, and the spans of it that they held."""
    plain = _CITE_TAG.sub("", text)
    spans = []
    removed = 0
    opened = None
    for tag in _CITE_TAG.finditer(text):
        position = tag.start() - removed
        removed += len(tag[0])
        if not tag["closing"]:
            opened = position
        elif opened is not None:
            spans.append(_without_outer_space(plain, opened, position))
            opened = None
    return plain, [(start, end) for start, end in spans if start < end]


def overlapping_segment(sentence: str, span: Span) -> Span | None:
    """The segment that shares most characters with `span`, if any does."""
    shared = {
        (segment.start, segment.end): min(segment.end, span[1]) - max(segment.start, span[0])
        for segment in find_segments(sentence)
    }
    return max((segment for segment in shared if shared[segment] > 0), key=shared.__getitem__, default=None)


def widen_to_segment(sentence: str, span: Span) -> Span:
    """The whole segment that `span` marks a part of. A span on no marker, such as a tool's name, stays."""
    return overlapping_segment(sentence, span) or _without_outer_space(sentence, *span)


def _without_outer_space(text: str, start: int, end: int) -> Span:
    words = text[start:end]
    start += len(words) - len(words.lstrip())
    return start, start + len(words.strip())


def check_offsets(record: Citation, place: str) -> None:
    if record.start is None or record.end is None:
        raise InputError(f"{place}: only one of start and end is given. Give both, or neither.")
    if not 0 <= record.start <= record.end <= len(record.sentence):
        raise InputError(
            f"{place}: start {record.start} and end {record.end} lie outside the sentence or out of order "
            f"(it has {len(record.sentence)} characters, counted from 0). Correct them, or remove both."
        )
