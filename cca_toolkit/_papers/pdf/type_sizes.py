"""Mends type sizes where the file's own cannot be trusted, since layout is told by size."""

from collections import defaultdict
from itertools import pairwise
from statistics import median

from cca_toolkit._papers.pdf.sheets import Run, Sheet

_SMALLEST_TRUE_SIZE = 2
_LETTERS_AN_EM = 2.1
_WIDEST_WAVER = 0.23
_FEWEST_LINES = 20


def mend_sizes(sheets: list[Sheet]) -> None:
    runs = [run for sheet in sheets for run in sheet.runs]
    _size_bitmap_fonts(runs)
    _steady_guessed_sizes(runs)
    for sheet in sheets:
        # Publishers hide identifiers in type too small to see.
        sheet.runs = [run for run in sheet.runs if run.size >= _SMALLEST_TRUE_SIZE]


def _size_bitmap_fonts(runs: list[Run]) -> None:
    """The bitmap fonts of old TeX files state no true size, so it is told from the width of their letters."""
    unsized = defaultdict(list)
    for run in runs:
        if run.size < _SMALLEST_TRUE_SIZE:
            unsized[run.font, run.size].append(run)
    for alike in unsized.values():
        size = round(_LETTERS_AN_EM * median((run.right - run.left) / len(run.text) for run in alike), 1)
        for run in alike:
            run.size = max(size, run.size)


def _steady_guessed_sizes(runs: list[Run]) -> None:
    """OCR guesses each line's size anew, so that it wavers within a paragraph."""
    wavers = [
        0 < abs(run.size - above.size) < _WIDEST_WAVER * run.size
        for above, run in pairwise(runs)
        if above.font == run.font and run.left < above.left + run.size and run.size < run.y - above.y < 2 * run.size
    ]
    if len(wavers) >= _FEWEST_LINES and sum(wavers) * 5 > len(wavers):
        usual = median(run.size for run in runs)
        for run in runs:
            run.size = usual if abs(run.size - usual) < _WIDEST_WAVER * usual else run.size
