"""Text that cites by key, as it stands before the bibliography is known."""

from dataclasses import dataclass, field
from enum import Enum, auto

from cca_toolkit._papers.paper import Setting


class Form(Enum):
    PARENTHETICAL = auto()  # (Ames, 2011)
    NARRATIVE = auto()  # Ames (2011)
    UNBRACKETED = auto()  # Ames, 2011
    AUTHORS = auto()  # Ames
    YEAR = auto()  # 2011


@dataclass(slots=True)
class CitedKey:
    """`prefix` and `suffix` are the words around the marker, such as `see` and `p. 4`."""

    key: str
    prefix: list["Piece"] = field(default_factory=list)
    suffix: list["Piece"] = field(default_factory=list)
    omits_authors: bool = False


@dataclass(slots=True)
class KeyedCitation:
    form: Form
    cited: list[CitedKey]


@dataclass(slots=True)
class Formula:
    text: str


@dataclass(slots=True)
class CrossReference:
    """The number of a section, float or equation, which may be defined further on."""

    label: str


Piece = str | Formula | KeyedCitation | CrossReference


@dataclass(slots=True)
class Paragraph:
    setting: Setting
    pieces: list[Piece] = field(default_factory=list)


def words_of(pieces: list[Piece]) -> str:
    """The text without its citations and cross-references."""
    texts = (piece.text if isinstance(piece, Formula) else piece for piece in pieces)
    return " ".join("".join(text for text in texts if isinstance(text, str)).split())


def citations_in(paragraphs: list[Paragraph]) -> list[KeyedCitation]:
    return [piece for paragraph in paragraphs for piece in paragraph.pieces if isinstance(piece, KeyedCitation)]


def keys_in(paragraphs: list[Paragraph]) -> list[str]:
    """Each once, in order of first citation."""
    return list(dict.fromkeys(cited.key for citation in citations_in(paragraphs) for cited in citation.cited))
