"""What is printed around the text: running heads and feet, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from math import inf
from statistics import median

from cca_toolkit._papers.pdf.lines import Fragment, rows_of
from cca_toolkit._papers.pdf.sheets import Run, Sheet

# The side on which numbers are aligned, where, and their size.
_Edge = tuple[str, int, float]

_DIGITS_AND_SPACES = re.compile(r"[\d\s]+")
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page\s)?(?:\d{1,5}|[ivx]{1,6})(?:\s?(?:of|/)\s?\d{1,4})?[-–\s]*")
_ROWS_AT_EDGE = 5
_FEWEST_CELLS = 6
_SHARE_AT_EDGE = 0.2
_FEWEST_LINE_NUMBERS = 5


def drop_line_numbers(sheets: list[Sheet]) -> None:
    """Line numbers count up at even distances or in fives, on most pages. The labels of references do not."""
    edges = [_edges_of_rulers([run for run in sheet.runs if _is_number(run)]) for sheet in sheets]
    if sum(map(bool, edges)) * 2 > len(sheets):
        usual = {edge for edge, pages in Counter(chain(*edges)).items() if pages * 4 > len(sheets)}
        for sheet in sheets:
            sheet.runs = [run for run in sheet.runs if not _is_number(run) or usual.isdisjoint(_edges(run))]


def _is_number(run: Run) -> bool:
    return len(run.text) < 6 and run.text.isdecimal()


def _edges(number: Run) -> tuple[_Edge, _Edge]:
    return ("left", round(number.left / 2), number.size), ("right", round(number.right / 2), number.size)


def _edges_of_rulers(numbers: list[Run]) -> set[_Edge]:
    aligned = defaultdict(list)
    for number in sorted(numbers, key=lambda number: number.y):
        for edge in _edges(number):
            aligned[edge].append(number)
    rulers = set()
    for edge, column in aligned.items():
        steps = Counter(
            round(lower.y - upper.y) if step == 1 else None
            for upper, lower in pairwise(column)
            if (step := int(lower.text) - int(upper.text)) in (1, 5)
        )
        if steps and max(steps.values()) >= max(_FEWEST_LINE_NUMBERS - 1, len(column) * 0.4):
            rulers.add(edge)
    return rulers


def running_matter(sheets: list[Sheet], fragments: list[list[Fragment]]) -> set[Fragment]:
    """The rows at the top and foot of pages that are set apart, and hold a page number or words that recur there."""
    margins = [list(_margins(sheet, rows_of(on_sheet))) for sheet, on_sheet in zip(sheets, fragments, strict=True)]
    pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
    for sheet, both in zip(sheets, margins, strict=True):
        for wording, height in (_signature(fragment) for margin in both for row, _ in margin for fragment in row):
            for about in (height - 1, height, height + 1):
                pages_with[wording, about].add(sheet.page)

    enough = 2 if len(sheets) < 7 else 3
    found: set[Fragment] = set()
    for margin in chain(*margins):
        is_all_running = True
        for depth, (row, is_apart) in enumerate(margin):
            is_number = len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text) is not None
            recurs = len(row) < _FEWEST_CELLS and any(len(pages_with[_signature(each)]) >= enough for each in row)
            is_all_running = is_all_running and (recurs or is_number)
            # A first page may have an imprint under its number.
            if (is_all_running and is_apart) or (is_number and (depth == 0 or (recurs and is_apart))):
                found.update(fragment for outer, _ in margin[: depth + 1] for fragment in outer)
    return found


def _margins(sheet: Sheet, rows: list[list[Fragment]]) -> Iterator[list[tuple[list[Fragment], bool]]]:
    """For the top and the foot, the outer rows from the edge inwards, and whether a blank parts each from the next."""
    distances = [lower[0].y - upper[0].y for upper, lower in pairwise(rows)]
    leading = median(distances) if len(distances) > _ROWS_AT_EDGE else 0
    for inwards, gaps, edge in ((rows, distances, sheet.top), (rows[::-1], distances[::-1], sheet.bottom)):
        yield [
            (row, gap > max(1.5 * row[0].size, min(1.1 * leading, 2.6 * row[0].size)))
            for row, gap in zip(inwards[:_ROWS_AT_EDGE], [*gaps, inf], strict=False)
            if abs(row[0].y - edge) < (sheet.bottom - sheet.top) * _SHARE_AT_EDGE
        ]


def _signature(fragment: Fragment) -> tuple[str, int]:
    return _DIGITS_AND_SPACES.sub("", fragment.text), round(fragment.y / 3)
