"""What is printed around the text: running heads and feet, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from cca_toolkit._papers.pdf.lines import Fragment, rows_of
from cca_toolkit._papers.pdf.sheets import Sheet

_DIGITS_AND_SPACES = re.compile(r"[\d\s]+")
_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page\s)?(?:\d{1,5}|[ivx]{1,6})(?:\s?(?:of|/)\s?\d{1,4})?[-–\s]*")
_ROWS_AT_EDGE = 5
_SHARE_AT_EDGE = 0.2
_FEWEST_LINE_NUMBERS = 5


def without_line_numbers(sheets: list[list[Fragment]]) -> list[list[Fragment]]:
    """Line numbers count up at even distances, on most pages. The labels of references and table rows do not."""
    numbers = [[each for each in sheet if len(each.runs[0].text) < 6 and each.text.isdecimal()] for sheet in sheets]
    edges = [_edges_of_rulers(its_numbers) for its_numbers in numbers]
    if sum(map(bool, edges)) * 2 <= len(sheets):
        return sheets
    usual = set().union(*edges)
    rulers = {number for its_numbers in numbers for number in its_numbers if not usual.isdisjoint(_edges(number))}
    return [[fragment for fragment in sheet if fragment not in rulers] for sheet in sheets]


def _edges(number: Fragment) -> tuple[tuple[str, int], ...]:
    return ("left", round(number.left / 2)), ("right", round(number.right / 2))


def _edges_of_rulers(numbers: list[Fragment]) -> set[tuple[str, int]]:
    aligned = defaultdict(list)
    for number in sorted(numbers, key=lambda number: number.y):
        for edge in _edges(number):
            aligned[edge].append(number)
    rulers = set()
    for edge, column in aligned.items():
        steps = Counter(
            (step, round((lower.y - upper.y) / step))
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
