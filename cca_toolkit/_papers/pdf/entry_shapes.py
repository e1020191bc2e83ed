"""Shows the plain-text code, which cuts a list into entries, the indents and gaps of a printed list."""

from itertools import groupby, pairwise
from statistics import median

from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.reference_fields import starts_with_authors


def mark_indents(lines: list[PrintedLine]) -> None:
    """Each column has a margin of its own. One that holds only the rest of an entry is told by the other columns."""
    steps = [
        abs(line.left - above.left)
        for above, line in pairwise(lines)
        if above.column == line.column and 0.4 < abs(line.left - above.left) / line.size < 5
    ]
    if not steps:
        return
    hang = median(steps)
    columns = [list(column) for _, column in groupby(lines, key=lambda line: line.column)]
    margins = [min(line.left for line in column) for column in columns]
    inner_margins = set()
    for column, margin in zip(columns, margins, strict=True):
        for line in column:
            line.indent = int(line.left - margin > hang / 2)
            if line.indent:
                inner_margins.add(round(line.left))
    for column, margin in zip(columns, margins, strict=True):
        if any(line.indent for line in column) or column is columns[0]:
            continue
        if round(margin) in inner_margins or not any(starts_with_authors(line.text) for line in column):
            for line in column:
                line.indent = 1


def mark_gaps(lines: list[PrintedLine]) -> None:
    """Where blanks part the entries, a short line ends none, and any column may open with a new one."""
    if sum(line.after_blank for line in lines) * 6 > len(lines):
        for above, line in pairwise(lines):
            line.after_blank |= above.column != line.column
            above.is_full = not line.after_blank
