"""What the detectors find: a marker, and in it a key for each work cited."""

from dataclasses import dataclass
from enum import Enum

Span = tuple[int, int]


class Style(Enum):
    """The ways of citing, the least ambiguous first."""

    AUTHOR_YEAR = "author-year"
    BRACKETS = "numbers in square brackets"
    ALPHABETIC = "alphabetic keys"
    SUPERSCRIPT = "superscript numbers"
    PARENTHESES = "numbers in parentheses"


@dataclass(slots=True)
class LabelKey:
    """A printed label: `3`, `Lam94`, or `2` with the part `b`. The inner numbers of a range lie at its dash."""

    position: int
    label: str
    part: str = ""


@dataclass(slots=True)
class NameKey:
    """Authors and a year. `names` have their offsets; `year` is as printed, but without its letter."""

    position: int
    names: tuple[tuple[int, str], ...]
    et_al: bool
    year: str
    letter: str = ""


Key = LabelKey | NameKey


@dataclass(slots=True)
class Marker:
    """A stretch of text that cites. One that is not `certain` counts only if the paper bears it out."""

    start: int
    end: int
    style: Style
    keys: list[Key]
    narrative: bool = False
    certain: bool = True
