"""What is printed around the text: running heads and feet, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from itertools import chain, pairwise

from cca_toolkit._papers.pdf.lines import Fragment, rows_of
from cca_toolkit._papers.pdf.sheets import Run, Sheet

# The side on which numbers are aligned, where, and their size.
_Edge = tuple[str, int, float]

_DIGITS_AND_SPACES = re.compile(r"[\d\s]+")
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page\s)?(?:\d{1,5}|[ivx]{1,6})(?:\s?(?:of|/)\s?\d{1,4})?[-–\s]*")
_ROWS_AT_EDGE = 5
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
    edges: list[list[list[Fragment]]] = []
    pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
    for sheet, its_fragments in zip(sheets, fragments, strict=True):
        rows = rows_of(its_fragments)
        reach = (sheet.bottom - sheet.top) * _SHARE_AT_EDGE
        for inwards, edge in ((rows, sheet.top), (rows[::-1], sheet.bottom)):
            near = [row for row in inwards[:_ROWS_AT_EDGE] if abs(row[0].y - edge) < reach]
            edges.append([*near, inwards[len(near)] if len(near) < len(inwards) else []])
            for fragment in (fragment for row in near for fragment in row):
                wording, height = _signature(fragment)
                for about in (height - 1, height, height + 1):
                    pages_with[wording, about].add(sheet.page)

    enough = 2 if len(sheets) < 7 else 3
    found: set[Fragment] = set()
    for rows in edges:
        pending: list[Fragment] = []
        is_outermost = True
        for depth, (row, inner) in enumerate(pairwise(rows)):
            is_number = len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text) is not None
            recurs = len(row) < 6 and any(len(pages_with[_signature(each)]) >= enough for each in row)
            is_apart = not inner or abs(inner[0].y - row[0].y) > 1.5 * row[0].size
            pending += row
            # A first page may have an imprint under its number.
            is_outermost = is_outermost and (recurs or is_number)
            if (is_outermost and is_apart) or (is_number and (depth == 0 or (recurs and is_apart))):
                found.update(pending)
    return found


def _signature(fragment: Fragment) -> tuple[str, int]:
    return _DIGITS_AND_SPACES.sub("", fragment.text), round(fragment.y / 3)
