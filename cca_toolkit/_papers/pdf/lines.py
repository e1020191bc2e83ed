"""From runs to lines. A fragment is text without a wide gap; a gap may be a loose space, a gutter or a cell's edge."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from cca_toolkit._papers.pdf.sheets import Run
from cca_toolkit._papers.text_lines import Line

CELL_BREAK = "\t"

# Distances are in ems of the text beside them.
_NARROWEST_SPACE = 0.14
_WIDEST_SPACE = 0.7
_WIDEST_LOOSE_SPACE = 2.0
_WIDEST_GAP_AFTER_LABEL = 4.0
_HEIGHT_OF_SHORT_MARGIN = 5.0
_LINES_OF_LONG_MARGIN = 7
_LABEL = re.compile(
    r"[\[(]?(?:\d{1,4}(?:\.\d{1,2}){0,3}|[A-Z](?:\.\d){0,3}|[IVX]{1,5}|[a-z])[\]).]{0,2}|\[[\w+ ]{2,12}\]|\W"
)
_OPENS_WITH_WORD = re.compile(r"[\W]{0,3}[^\W\d_]")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|medi(?!um)|cmbx|sfbx)|[-.](?:Bd|B|BI|Sb|Smbd)(?:It|Cn)?(?:\+\w+)?$|T[BZ]I?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|cmti|sfti)|[-.]B?I(?:\+\w+)?$|It$|TB?I$")


@dataclass(slots=True, eq=False)
class Fragment:
    """`y` and `size` are those of the main text. `order` is its place among the fragments as the file draws them."""

    runs: list[Run]
    left: float
    right: float
    y: float
    size: float
    order: int

    @property
    def text(self) -> str:
        return self.runs[0].text if len(self.runs) == 1 else "".join([run.text for run in self.runs])

    def take(self, runs: list[Run], separator: str | None = None) -> None:
        first = runs[0]
        if separator is None:
            gap = (first.left - self.right) / max(first.size, self.size)
            is_apart = gap > _NARROWEST_SPACE or (first.is_spaced and gap > -0.2)
            # A little room is left after italics.
            separator = " " if is_apart and (gap > 2 * _NARROWEST_SPACE or first.text[0] not in ")],.;") else ""
        first.text = separator + first.text
        for run in runs:
            if run.size > self.size * 1.15:
                self.y, self.size = run.y, run.size
            self.right = max(self.right, run.right)
        self.runs += runs


@dataclass(slots=True, eq=False, kw_only=True)
class PrintedLine(Line):
    """A line with its place and type. Lines with one `column` stand one under another."""

    runs: list[Run] = field(repr=False)
    page: int
    column: int
    left: float
    right: float
    y: float
    size: float
    font: str
    is_row: bool

    @property
    def opens_raised(self) -> bool:
        return bool(self.runs) and self.runs[0].is_raised


@lru_cache(maxsize=1024)
def is_bold(font: str) -> bool:
    return _BOLD.search(font) is not None


@lru_cache(maxsize=1024)
def is_italic(font: str) -> bool:
    return _ITALIC.search(font) is not None


def spaced_text(line: PrintedLine) -> str:
    """The text with spaces between its cells, and after a raised label."""
    text = line.text.replace(CELL_BREAK, " ")
    label = line.runs[0].text if line.opens_raised else ""
    return f"{label} {text[len(label) :].lstrip()}" if label.isdecimal() and text != label else text


def fragments_of(runs: list[Run]) -> list[Fragment]:
    fragments: list[Fragment] = []
    for index, run in enumerate(runs):
        if len(run.text) == 1 and run.text.isupper() and index + 1 < len(runs):
            _lift_drop_capital(run, runs[index + 1])
        last = fragments[-1] if fragments else None
        em = max(run.size, last.size) if last else 0
        if last and abs(run.y - last.y) < 0.62 * em and -1.5 * em < run.left - last.right < _WIDEST_SPACE * em:
            last.take([run])
        else:
            fragments.append(Fragment([run], run.left, run.right, run.y, run.size, len(fragments)))
    return fragments


def rows_of(fragments: list[Fragment]) -> list[list[Fragment]]:
    """The fragments on each baseline, from the top and from the left."""
    rows: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=attrgetter("y")):
        if rows and fragment.y - rows[-1][0].y < 0.55 * min(fragment.size, rows[-1][0].size):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def with_spaces_bridged(fragments: list[Fragment]) -> list[Fragment]:
    """Joins what only a loose space or the tab after a label parts. Gutters and the gaps between cells stay."""
    at_margin = _at_margins(fragments)
    joined: list[Fragment] = []
    for row in rows_of(fragments):
        joined.append(row[0])
        for fragment in row[1:]:
            before = joined[-1]
            gap = (fragment.left - before.right) / max(before.size, fragment.size)
            is_next = fragment.order == before.order + 1
            if gap < _WIDEST_GAP_AFTER_LABEL and _labels(before, fragment):
                # An equation's number also stands before words, but across the gutter, and is not drawn just before.
                is_space = is_next or gap < _WIDEST_SPACE or (before in at_margin and not before.text.startswith("("))
            elif fragment in at_margin:
                is_space = gap < _WIDEST_SPACE / 2
            else:
                is_space = gap < (_WIDEST_LOOSE_SPACE if is_next else _WIDEST_SPACE)
            if is_space and gap > -1.5:
                before.take(fragment.runs)
                before.order = fragment.order
            else:
                joined.append(fragment)
    return joined


def _at_margins(fragments: list[Fragment]) -> set[Fragment]:
    """Those that begin where many others do, or a few close above or below. Loose words line up only by chance."""
    aligned = defaultdict(list)
    for fragment in sorted(fragments, key=attrgetter("y")):
        aligned[round(fragment.left)].append(fragment)
    found: set[Fragment] = set()
    for column in aligned.values():
        if len(column) >= _LINES_OF_LONG_MARGIN:
            found.update(column)
            continue
        for upper, middle, lower in zip(column, column[1:], column[2:], strict=False):
            if lower.y - upper.y < _HEIGHT_OF_SHORT_MARGIN * middle.size:
                found.update((upper, middle, lower))
    return found


def _labels(label: Fragment, text: Fragment) -> bool:
    return len(label.runs) < 4 and bool(_LABEL.fullmatch(label.text) and _OPENS_WITH_WORD.match(text.text))


def printed_line(row: list[Fragment], page: int, column: int) -> PrintedLine:
    """One line from the fragments on a baseline of a column."""
    whole = row[0]
    widest_gap = 0.0
    for cell in row[1:]:
        widest_gap = max(widest_gap, (cell.left - whole.right) / whole.size)
        whole.take(cell.runs, CELL_BREAK)
    text = whole.text
    main = whole.runs[0] if len(whole.runs) == 1 else _main_run(whole.runs, text)
    for run in whole.runs:
        rise = (main.y - run.y) / main.size
        run.is_raised = 0.17 < rise < 0.8 and (run.size < 0.92 * main.size or rise > 0.3)
    return PrintedLine(
        text,
        indent=0,
        after_blank=False,
        runs=whole.runs,
        page=page,
        column=column,
        left=whole.left,
        right=whole.right,
        y=main.y,
        size=main.size,
        font=main.font,
        is_row=len(row) > 2 or widest_gap > _WIDEST_LOOSE_SPACE,
    )


def _main_run(runs: list[Run], text: str) -> Run:
    """A run in the type that most of the line has. Small capitals and long superscripts count for less."""
    largest = max(runs, key=attrgetter("size"))
    if text.isupper():
        return largest
    weights: dict[tuple[float, str], float] = {}
    for run in runs:
        is_raised = run.size < 0.85 * largest.size and largest.y - run.y > 0.17 * largest.size
        weights[run.size, run.font] = weights.get((run.size, run.font), 0) + len(run.text) * (0.1 if is_raised else 1)
    return max(runs, key=lambda run: (weights[run.size, run.font], len(run.text)))


def _lift_drop_capital(capital: Run, following: Run) -> None:
    is_beside = -following.size < following.left - capital.right < following.size
    if capital.size > 1.9 * following.size and is_beside and -1 < capital.y - following.y < capital.size:
        capital.y, capital.size, capital.font = following.y, following.size, following.font
        capital.right, following.is_spaced = following.left, False
