"""A paper as read: its text in passages, with sentences and linked segments."""

from dataclasses import dataclass

from cca_toolkit._records import Reference, Work
from cca_toolkit._text.markers import Span


@dataclass(frozen=True, slots=True)
class Setting:
    """Where text stands. Passages with equal settings are one another's context.

    `aside` numbers the captions, tables and footnotes, so that each is a context to itself.
    """

    section: tuple[str, ...] = ()
    place: str = "body"
    aside: int = 0


@dataclass(slots=True)
class LinkedSegment:
    start: int
    end: int
    references: list[Reference]


@dataclass(slots=True)
class Passage:
    """A paragraph, heading or table row. Offsets index `text`, and every segment lies within one sentence."""

    text: str
    setting: Setting
    sentences: list[Span]
    segments: list[LinkedSegment]


@dataclass(slots=True)
class Paper:
    name: str
    work: Work
    passages: list[Passage]
    references: list[Reference]
