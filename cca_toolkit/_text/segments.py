"""Segments: runs of adjacent markers, with their brackets."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from cca_toolkit._text.author_year import find_author_year
from cca_toolkit._text.brackets import Brackets
from cca_toolkit._text.labels import find_labelled
from cca_toolkit._text.markers import Marker, Style
from cca_toolkit._text.patterns import DASH, LOCATOR, SIGNAL

Cited = TypeVar("Cited")

_LONGEST_FILLER = 60
_FILLER = re.compile(rf"(?:{LOCATOR}|[\s,;:.&]|{SIGNAL})*+", re.VERBOSE)
_SEPARATOR = re.compile(rf"\s{{0,2}}(?:[,;]|{DASH}{{1,2}})?\s{{0,2}}")
_NAME_BEFORE_LABEL = re.compile(r"\bet\.?\sal\s?\.?,?\s?\Z")


@dataclass(frozen=True, slots=True)
class Segment:
    """`size` is the number of works cited. A narrative segment is part of its sentence's grammar."""

    start: int
    end: int
    size: int
    narrative: bool


@dataclass(slots=True)
class Run(Generic[Cited]):
    """A marker or several, with whatever the caller knows of the works cited."""

    start: int
    end: int
    narrative: bool
    cited: list[Cited]


def find_segments(text: str) -> list[Segment]:
    """The segments of a lone sentence or passage, in order. With no paper to go by, the text decides the style."""
    brackets = Brackets(text)
    markers = _in_plainest_style([*find_author_year(text, brackets), *find_labelled(text)])
    runs = merge_runs(text, (Run(m.start, m.end, m.narrative, m.keys) for m in markers), brackets)
    return [Segment(run.start, run.end, len(run.cited), run.narrative or _follows_name(text, run)) for run in runs]


def merge_runs(text: str, markers: Iterable[Run[Cited]], brackets: Brackets) -> list[Run[Cited]]:
    """Joins markers that overlap or stand side by side, and takes in the brackets that hold nothing else."""
    runs = sorted(markers, key=lambda run: (run.start, -run.end))
    # Twice, because taking in brackets makes new neighbours: `(Ames, 2011) (Roy, 2010)`, `([3], [5])`.
    for _ in range(2):
        runs = [_with_brackets(text, run, brackets) for run in _joined(text, runs, brackets)]
    return list(_joined(text, runs, brackets))


def _in_plainest_style(candidates: list[Marker]) -> list[Marker]:
    """`(2)` and `²` are citations only where nothing else is."""
    certain = [marker for marker in candidates if marker.certain]
    plain = [marker for marker in certain if marker.style not in (Style.PARENTHESES, Style.SUPERSCRIPT)]
    if not plain:
        return certain
    # Among other authors in one bracket, a doubtful `WHO 2001` is one too.
    edges = {
        edge
        for marker in plain
        for edge in (*range(marker.start - 3, marker.start), *range(marker.end, marker.end + 4))
    }
    doubtful = (marker for marker in candidates if marker.style is Style.AUTHOR_YEAR and not marker.certain)
    return plain + [marker for marker in doubtful if marker.start in edges or marker.end in edges]


def _follows_name(text: str, run: Run[Cited]) -> bool:
    return _NAME_BEFORE_LABEL.search(text, max(0, run.start - 10), run.start) is not None


def _joined(text: str, runs: list[Run[Cited]], brackets: Brackets) -> Iterator[Run[Cited]]:
    current: Run[Cited] | None = None
    for run in runs:
        if current and _adjacent(text, current, run, brackets):
            current.start, current.end = min(current.start, run.start), max(current.end, run.end)
            current.narrative |= run.narrative
            current.cited += run.cited
        else:
            if current:
                yield current
            current = Run(run.start, run.end, run.narrative, list(run.cited))
    if current:
        yield current


def _adjacent(text: str, left: Run[Cited], right: Run[Cited], brackets: Brackets) -> bool:
    if right.start <= left.end:
        return True
    if _SEPARATOR.fullmatch(text, left.end, right.start):
        # In `As shown before (Ames, 2011), Roy (2010) found`, the comma ends a clause.
        return left.narrative or not right.narrative or brackets.around(right.start) is not None
    return brackets.around(right.start) is not None and _is_filler(text, left.end, right.start)


def _is_filler(text: str, start: int, end: int) -> bool:
    return end - start <= _LONGEST_FILLER and _FILLER.fullmatch(text, start, end) is not None


def _with_brackets(text: str, run: Run[Cited], brackets: Brackets) -> Run[Cited]:
    closing = brackets.around(run.end)
    if closing and _is_filler(text, run.end, closing[1] - 1):
        if closing[0] >= run.start:
            run.end = closing[1]
        elif _is_filler(text, closing[0] + 1, run.start):
            run.start, run.end, run.narrative = *closing, False
    opening = brackets.around(run.start)
    if opening and opening[1] <= run.end and _is_filler(text, opening[0] + 1, run.start):
        run.start = opening[0]
    return run
