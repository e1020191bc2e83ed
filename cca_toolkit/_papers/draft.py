"""What a format's reader hands over: text and a reference list, with whatever markup the format has."""

from dataclasses import dataclass, field

from cca_toolkit._papers.paper import Setting
from cca_toolkit._records import Reference, Work
from cca_toolkit._text.markers import Span


@dataclass(slots=True)
class Tag:
    """Text that the file marks as a citation. `targets` are entries' anchors, and may be missing or dangling."""

    start: int
    end: int
    targets: tuple[str, ...]


@dataclass(slots=True)
class Block:
    """The text of one passage. `superscripts` is None if the format cannot tell raised digits from others.

    Where chapters or supplements each number their references from 1, `numbering` says which list the text cites.
    """

    text: str
    setting: Setting
    tags: list[Tag] = field(default_factory=list)
    superscripts: list[Span] | None = None
    formulas: list[Span] = field(default_factory=list)
    numbering: int = 0


@dataclass(slots=True)
class Entry:
    """A reference with the means of citing it: `[2b]` is label 2, part b; `2012b` has the letter b."""

    reference: Reference
    anchors: tuple[str, ...] = ()
    label: str | None = None
    part: str = ""
    letter: str = ""
    numbering: int = 0


@dataclass(slots=True)
class Draft:
    """`tags_are_guesses` says that a program chose the targets, so that printed labels overrule them.

    `shows_superscripts` says that raised text was seen as such, so that digits on the baseline are no superscripts.
    """

    work: Work
    blocks: list[Block]
    entries: list[Entry]
    tags_are_guesses: bool = False
    shows_superscripts: bool = False
