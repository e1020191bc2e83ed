"""Jiang2021: a citance, one neighbour a side, and a wider passage that often holds more."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from cca_toolkit._datasets.published_rows import canonical_label, checked_span, json_rows, sentences_of
from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation
from cca_toolkit._targets import widen_to_segment

_LABELS = {
    label: label
    for label in (
        *("Neutral", "Weakness", "CoCoXY", "CoCoGM", "CoCoRes", "Similar"),
        *("Support", "Motivation", "Usage", "Basis", "Future"),
    )
}


class _Row(msgspec.Struct):
    label: str
    passage: str = msgspec.field(name="string")
    previous: str = msgspec.field(name="prev_sen")
    citance: str = msgspec.field(name="mid_sen")
    following: str = msgspec.field(name="after_sen")
    start: int = msgspec.field(name="citeStart")
    end: int = msgspec.field(name="citeEnd")


def read_split(path: Path) -> Iterator[Citation]:
    for place, row in json_rows(path, _Row):
        start, end = checked_span(row.citance, row.start, row.end, place)
        sentence = row.citance.strip()
        indent = row.citance.index(sentence)
        start, end = widen_to_segment(sentence, (max(start - indent, 0), end - indent))
        before, after = _neighbours(row.passage, row.previous.strip(), sentence, row.following.strip())
        yield Citation(
            before=before[-SENTENCES_BEFORE:],
            sentence=sentence,
            after=after[:SENTENCES_AFTER],
            start=start,
            end=end,
            labels=[canonical_label(row.label, _LABELS, place)],
        )


def _neighbours(passage: str, previous: str, citance: str, following: str) -> tuple[list[str], list[str]]:
    """The published neighbours, and beyond each of them whatever the passage goes on to say."""
    before = [previous] if previous else []
    after = [following] if following else []
    head, found, tail = (part.strip() for part in passage.partition(citance))
    if found and head.endswith(previous):
        before = sentences_of(head.removesuffix(previous)) + before
    if found and tail.startswith(following):
        after += sentences_of(tail.removeprefix(following))
    return before, after
