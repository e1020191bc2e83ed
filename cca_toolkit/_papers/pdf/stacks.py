"""Stacks: lines in one size that stand close under one another. A stack is all prose, all heading or all aside."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, pairwise
from statistics import median

from cca_toolkit._papers.outline import split_number
from cca_toolkit._papers.pdf.lines import PrintedLine, is_bold
from cca_toolkit._papers.text_lines import ends_sentence
from cca_toolkit._papers.text_references import heads_list

_SIZE_TOLERANCE = 0.04
_NEIGHBOURS = 7
_CHARACTERS_OF_PROSE = 30
_SMALL_WORD = re.compile(r"(?<!\S)[a-zß-ÿа-я]{2}")
_CAPTION = re.compile(
    r"""S\d{1,2}\s(?:Fig|Table|File|Text)\.
    |(?:(?:Supplementa(?:ry|l)|Extended\sData|Appendix)\s)?
    (?:(?P<table>Table|TABLE|Tab\.|T\sA\sB\sL\sE)|Fig(?:ure|\.)?|FIG(?:URE|\.)?|F\sI\sG\sU\sR\sE|Scheme|Chart|Box|Algorithm)
    \s?(?:[A-Z]?\.?\d{1,3}(?:[.-]\d{1,2})?[a-z]?|[IVX]{1,5})
    (?:\s?[:|—–]|\.(?!\d)|\s-\s|\s\(?[Cc]ont|\s[A-Z(]|\Z)""",
    re.VERBOSE,
)


class Role(Enum):
    """The values of the roles that yield text are their places in a record."""

    BODY = "body"
    ABSTRACT = "abstract"
    HEADING = "heading"
    CAPTION = "caption"
    TABLE = "table"
    FOOTNOTE = "footnote"
    BOX = "box"
    REFERENCES = "references"
    LEFT_OUT = "left out"


@dataclass(frozen=True, slots=True)
class BodyType:
    """The size, font and line width of the running text."""

    size: float
    font: str
    width: float


@dataclass(slots=True, eq=False)
class Stack:
    """`level` is a heading's depth by its type, if that tells. Stacks of one caption or table share an `aside`."""

    lines: list[PrintedLine]
    role: Role | None = None
    level: int | None = None
    aside: int = 0

    @property
    def first(self) -> PrintedLine:
        return self.lines[0]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def font(self) -> str:
        return Counter(line.font for line in self.lines).most_common(1)[0][0]

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    def is_prose(self, body: BodyType) -> bool:
        """Whether it has a long line of words, as cells, labels and formulas have not."""
        return not self.first.is_row and any(
            (line.right - line.left > 0.6 * body.width or len(line.text) > 40) and has_words(line.text)
            for line in self.lines
        )


def has_words(text: str) -> bool:
    return sum(map(str.isalpha, text)) * 2 > len(text)


def share_of_small_words(text: str) -> float:
    """High in sentences; low in names, addresses and titles."""
    return len(_SMALL_WORD.findall(text)) / (text.count(" ") + 1)


def caption_kind(line: PrintedLine) -> Role | None:
    """The role of the text that this line would be the caption of."""
    caption = _CAPTION.match(line.text.replace("\t", " "))
    return None if caption is None else Role.TABLE if caption["table"] else Role.CAPTION


def same_size(one: float, other: float) -> bool:
    return one == other or abs(one - other) <= _SIZE_TOLERANCE * max(one, other)


def body_type(lines: list[PrintedLine]) -> BodyType:
    """By the first two thirds of the sentences, since methods and references are often set smaller."""
    prose = [
        line
        for line in lines
        if len(line.text) > _CHARACTERS_OF_PROSE and not line.is_row and share_of_small_words(line.text) > 0.6
    ]
    prose = prose[: len(prose) * 2 // 3 + 1] or lines
    sizes: Counter[float] = Counter()
    for line in prose:
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0]
    usual = [line for line in prose if round(line.size, 1) == size]
    font = Counter(line.font for line in usual).most_common(1)[0][0]
    return BodyType(size, font, median(line.right - line.left for line in usual))


def stacks_of(lines: list[PrintedLine], body: BodyType) -> list[Stack]:
    """Also marks the lines that have a blank above them, and those that are full."""
    _mark_full_lines(lines)
    leadings = _leadings(lines, body)
    stacks = [Stack([line]) for line in lines[:1]]
    for above, line in pairwise(lines):
        is_under = above.column == line.column
        line.after_blank = is_under and line.y - above.y > 1.18 * leadings[round(line.size)]
        if is_under and not line.after_blank and _are_alike(above, line) and not _ends_caption(stacks[-1], line, body):
            stacks[-1].lines.append(line)
        else:
            stacks.append(Stack([line]))
    return stacks


def _are_alike(above: PrintedLine, line: PrintedLine) -> bool:
    if not same_size(above.size, line.size) or above.is_row != line.is_row:
        return False
    if line.left > above.right or above.left > line.right or heads_list(above.text) or heads_list(line.text):
        return False
    if is_bold(above.font) and is_bold(line.font) and "." in (split_number(line.text)[0] or ""):
        return False
    if above.font == line.font or not ends_sentence(above.text):
        return True
    return not all(is_bold(run.font) for run in line.runs) or is_bold(above.font)


def _ends_caption(stack: Stack, line: PrintedLine, body: BodyType) -> bool:
    """In a manuscript, nothing but an indent parts a caption from the next paragraph."""
    above = stack.lines[-1]
    opens_paragraph = line.left > above.left + line.size / 2 and ends_sentence(above.text)
    return opens_paragraph and same_size(line.size, body.size) and caption_kind(stack.first) is not None


def _leadings(lines: list[PrintedLine], body: BodyType) -> dict[int, float]:
    """For each size, the usual distance between lines. A rare size is taken to be spaced no wider than the body."""
    distances: dict[int, Counter[float]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        if above.column == line.column and same_size(above.size, line.size) and not line.is_row:
            # A line that stops in mid-sentence has no paragraph skip under it.
            distances[round(line.size)][round((line.y - above.y) * 2) / 2] += 1 if above.text[-1] == "." else 3
    usual = {size: counts.most_common(1)[0] for size, counts in distances.items()}
    body_leading = usual.get(round(body.size), (0, 0))[0] / body.size
    leadings = {}
    for size in {round(line.size) for line in lines}:
        distance, weight = usual.get(size, (1.3 * size, 0))
        leadings[size] = max(size, min(distance, size * max(1.4, min(3, body_leading), 3 * (weight > 40))))
    return leadings


def _mark_full_lines(lines: list[PrintedLine]) -> None:
    """The margin is where the neighbouring lines of the same column and size reach."""
    next_words = iter([len(line.text.partition(" ")[0]) for line in lines[1:]])
    for _, group in groupby(lines, key=lambda line: (line.column, round(line.size))):
        alike = list(group)
        rights = [line.right for line in alike]
        for index, line in enumerate(alike):
            margin = max(rights[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS])
            room_needed = (next(next_words, 0) + 3) * 0.55 * line.size
            line.is_full = line.right + room_needed > margin and line.right - line.left > 6 * line.size
