"""FineCite: paragraphs in which each token is marked as in or outside the target's context."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import msgspec

from cca_toolkit._datasets.published_rows import damaged, json_rows
from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation, Work
from cca_toolkit._targets import widen_to_segment
from cca_toolkit._text.sentences import split_sentences


class _Paper(msgspec.Struct):
    title: str | None = None


class _Row(msgspec.Struct):
    id: str
    citing_paper: _Paper
    paragraph: list[str]
    target_citation_location: int
    annotations: list[list[int]]


def read_split(path: Path) -> Iterator[Citation]:
    for place, row in json_rows(path, _Row):
        lengths = {len(row.paragraph), *map(len, row.annotations)}
        if len(lengths) > 1 or not row.annotations or not 0 <= row.target_citation_location < len(row.paragraph):
            raise damaged(place, "the marks do not fit the paragraph")
        yield _record(row)


def _record(row: _Row) -> Citation:
    """A sentence is context if half of its tokens are, over all who marked the paragraph."""
    text = " ".join(row.paragraph)
    starts = [0, *accumulate(len(token) + 1 for token in row.paragraph[:-1])]
    target = starts[row.target_citation_location]
    spans = split_sentences(text) or [(0, 0)]
    citance = max((number for number, (start, _) in enumerate(spans) if start <= target), default=0)
    first = max(citance - SENTENCES_BEFORE, 0)
    window = dict(enumerate(spans[first : citance + SENTENCES_AFTER + 1], first - citance))

    def is_context(start: int, end: int) -> bool:
        marks = [
            mark > 0 for each in row.annotations for at, mark in zip(starts, each, strict=True) if start <= at < end
        ]
        return 2 * sum(marks) >= max(len(marks), 1)

    sentences = {offset: text[start:end] for offset, (start, end) in window.items()}
    start = max(target - window[0][0], 0)
    end = min(start + len(row.paragraph[row.target_citation_location]), len(sentences[0]))
    start, end = widen_to_segment(sentences[0], (min(start, end), end))
    return Citation(
        id=row.id,
        paper=row.citing_paper.title,
        citing=Work(title=row.citing_paper.title),
        before=[sentence for offset, sentence in sentences.items() if offset < 0],
        sentence=sentences[0],
        after=[sentence for offset, sentence in sentences.items() if offset > 0],
        start=start,
        end=end,
        gold_context=[offset for offset, span in window.items() if offset == 0 or is_context(*span)],
    )
