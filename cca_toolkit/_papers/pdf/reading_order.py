"""Cuts a page into columns, in the order in which they are read."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
from math import inf

from cca_toolkit._papers.pdf.lines import Fragment
from cca_toolkit._papers.text_references import heads_list

# Distances are in ems.
_NARROWEST_COLUMN = 7
_OVERHANG = 2
_DEEPEST_INDENT = 4
_GAP_BETWEEN_PARTS = 2.2
_GAP_OF_FLOAT = 6
_LINES_OF_REMAINDER = 2
_LINES_COMPARED = 6
_MARGINS_TRIED = 8
_DEEPEST_CUT = 5


def columns_of(fragments: list[Fragment], depth: int = 0) -> list[list[Fragment]]:
    """Lines that cross the best gutter part the page into bands. In each band the left side is read first."""
    wide = [fragment for fragment in fragments if fragment.right - fragment.left > _NARROWEST_COLUMN * fragment.size]
    margins = Counter(round(fragment.left / 2) * 2 for fragment in wide).most_common(_MARGINS_TRIED)
    first_end = min((fragment.right for fragment in wide), default=0)
    scored = [(_lines_side_by_side(wide, x), x) for x, _ in margins if x > first_end]
    pairs, gutter = max(scored, key=_best_then_leftmost, default=(0, 0))
    if not pairs or depth == _DEEPEST_CUT:
        return _with_remainder_apart(fragments, wide)

    columns: list[list[Fragment]] = []
    across: list[Fragment] = []
    for band, crossing in _bands(fragments, gutter):
        # A wide paragraph has a short last line, and perhaps a short heading.
        if across and band and band[0].size == across[-1].size and _clings(band, across[-1], 1.6):
            across.append(band.pop(0))
        if crossing and band and _is_left(band[-1], gutter) and _clings(band[::-1], crossing[0], 2.5):
            crossing.append(band.pop())
        for part in _parts(band, gutter):
            left = [fragment for fragment in part if _is_left(fragment, gutter)]
            right = [fragment for fragment in part if not _is_left(fragment, gutter)]
            if left and len(part) > 2 and any(_opens_right_column(fragment, gutter) for fragment in right):
                columns += [*columns_of(across, depth + 1), *columns_of(left, depth + 1), *columns_of(right, depth + 1)]
                across = []
            else:
                across += part
        across += sorted(crossing, key=lambda fragment: fragment.y)
    return columns + columns_of(across, depth + 1)


def _with_remainder_apart(fragments: list[Fragment], wide: list[Fragment]) -> list[list[Fragment]]:
    """A last column may hold only a few words, too few to show a gutter."""
    edge = sorted(fragment.right for fragment in wide)[len(wide) * 3 // 4] if len(wide) > _LINES_OF_REMAINDER else inf
    beyond = [fragment for fragment in fragments if fragment.left > edge + fragment.size / 2]
    if not 0 < len(beyond) <= _LINES_OF_REMAINDER:
        return [fragments] if fragments else []
    return [[fragment for fragment in fragments if fragment not in beyond], beyond]


def _best_then_leftmost(candidate: tuple[int, int]) -> tuple[int, int]:
    return candidate[0], -candidate[1]


def _crosses(fragment: Fragment, gutter: float) -> bool:
    return fragment.left < gutter - _OVERHANG * fragment.size and fragment.right > gutter + fragment.size


def _is_left(fragment: Fragment, gutter: float) -> bool:
    return fragment.left < gutter - _OVERHANG * fragment.size or fragment.right < gutter - fragment.size / 2


def _opens_right_column(fragment: Fragment, gutter: float) -> bool:
    return not _is_left(fragment, gutter) and fragment.left < gutter + _DEEPEST_INDENT * fragment.size


def _clings(band: list[Fragment], wide: Fragment, reach: float) -> bool:
    """Whether the band's first line is within `reach` ems of a wide one, and nearer to it than to the rest."""
    distance = abs(band[0].y - wide.y)
    return distance < reach * band[0].size and (len(band) == 1 or abs(band[1].y - band[0].y) > distance)


def _lines_side_by_side(fragments: list[Fragment], gutter: float) -> int:
    pairs = 0
    for band, _ in _bands(fragments, gutter):
        left = [fragment for fragment in band if _is_left(fragment, gutter)]
        right = [fragment for fragment in band if _opens_right_column(fragment, gutter)]
        if left and right and max(left[0].y, right[0].y) < min(left[-1].y, right[-1].y) + left[0].size:
            pairs += min(len(left), len(right))
    return pairs


def _bands(fragments: list[Fragment], gutter: float) -> list[tuple[list[Fragment], list[Fragment]]]:
    """From the top: what lies beside the gutter, and the row under it that crosses the gutter."""
    crossing = sorted(fragment.y for fragment in fragments if _crosses(fragment, gutter))
    bands: list[tuple[list[Fragment], list[Fragment]]] = [([], []) for _ in range(len(crossing) + 1)]
    for fragment in sorted(fragments, key=lambda fragment: fragment.y):
        index = bisect_left(crossing, fragment.y - fragment.size / 2)
        is_in_row = index < len(crossing) and crossing[index] < fragment.y + fragment.size / 2
        bands[index][is_in_row].append(fragment)
    return bands


def _parts(band: list[Fragment], gutter: float) -> list[list[Fragment]]:
    """Both columns start afresh under a blank strip that is tall, or under which the type or the matter changes."""
    cuts = [0]
    for index, (upper, lower) in enumerate(pairwise(band), 1):
        gap = (lower.y - upper.y) / min(upper.size, lower.size)
        if gap > _GAP_BETWEEN_PARTS:
            above, below = band[max(cuts[-1], index - _LINES_COMPARED) : index], band[index : index + _LINES_COMPARED]
            opens_list = _is_left(lower, gutter) and heads_list(lower.text) and gap > _GAP_BETWEEN_PARTS + 1
            changes = gap > _GAP_OF_FLOAT or opens_list or (len(above) > 2 and _sizes(above).isdisjoint(_sizes(below)))
            sides = {_is_left(each, gutter) for each in below if each.y - lower.y < _GAP_OF_FLOAT * lower.size}
            if changes and len(sides) == len({_is_left(each, gutter) for each in above}) == 2:
                cuts.append(index)
    return [band[start:end] for start, end in pairwise([*cuts, len(band)])]


def _sizes(fragments: list[Fragment]) -> set[int]:
    return {round(fragment.size * 2) for fragment in fragments}
