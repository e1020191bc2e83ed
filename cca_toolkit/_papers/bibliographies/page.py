"""Collects what is printed into paragraphs, each in its section and place."""

import re
from dataclasses import dataclass

from cca_toolkit._papers.bibliographies.keyed_text import Formula, Paragraph, Piece
from cca_toolkit._papers.paper import Setting

_SPACE_BEFORE_STOP = re.compile(r" (?=[,.;)])|(?<=\() ")


@dataclass(slots=True)
class Flow:
    """The running text, or something set apart from it. The paragraph around a float or a note goes on after it.

    A flow that `is_captured` is not part of the paper's text: it is a title, a key's note or the like.
    """

    place: str = "body"
    aside: int = 0
    is_captured: bool = False
    paragraph: Paragraph | None = None
    formula: list[str] | None = None
    # What opened the formula, and within how many braces.
    formula_opener: tuple[str, int] = ("", 0)
    depth: int = 0
    has_cells: bool = False

    @property
    def is_between_words(self) -> bool:
        last = self.paragraph.pieces[-1] if self.paragraph else " "
        return isinstance(last, str) and not last[-1].isalnum()

    @property
    def is_between_cells(self) -> bool:
        return self.has_cells and not self.depth and self.formula is None


class Page:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._flows = [Flow()]
        self._headings: list[tuple[int, str]] = []
        self._asides = 0

    @property
    def flow(self) -> Flow:
        return self._flows[-1]

    def add(self, piece: Piece) -> None:
        flow = self._flows[-1]
        if flow.formula is not None:
            if isinstance(piece, str):
                flow.formula.append(piece)
                return
            self.end_formula()
            self.add(piece)
            flow.formula = []
            return
        if piece == "":
            return
        if flow.paragraph is None:
            if isinstance(piece, str) and not piece.strip():
                return
            flow.paragraph = Paragraph(self._setting(flow))
            if not flow.is_captured:
                self.paragraphs.append(flow.paragraph)
        flow.paragraph.pieces.append(piece)

    def start_formula(self, opener: str) -> None:
        self.flow.formula, self.flow.formula_opener = [], (opener, self.flow.depth)

    def end_formula(self) -> None:
        symbols, self.flow.formula = self.flow.formula, None
        if symbols:
            self.add(Formula(_SPACE_BEFORE_STOP.sub("", " ".join("".join(symbols).replace("^∘", "°").split()))))

    def end_paragraph(self) -> None:
        self.end_formula()
        if self.flow.is_captured:
            self.add(" ")
        else:
            self.flow.paragraph = None

    def break_paragraph(self) -> None:
        """Within a table, only the end of a row ends a paragraph."""
        if self.flow.has_cells:
            self.add(" ")
        else:
            self.end_paragraph()

    def open(self, place: str, is_captured: bool = False) -> Flow:
        self._asides += 1
        self._flows.append(Flow(place, 0 if place == "abstract" else self._asides, is_captured))
        return self.flow

    def close(self, flow: Flow) -> list[Piece]:
        """Closes any flow that was left open within it too. Gives its last paragraph."""
        while any(other is flow for other in reversed(self._flows)):
            self.end_formula()
            self._flows.pop()
        return flow.paragraph.pieces if flow.paragraph else []

    def add_heading(self, level: int, pieces: list[Piece], title: str) -> None:
        self.end_paragraph()
        self._headings = [heading for heading in self._headings if heading[0] < level]
        self._asides += 1
        self.paragraphs.append(Paragraph(Setting(self._section(), "heading", self._asides), pieces))
        if title := title.rstrip(".: "):
            self._headings.append((level, title))

    def start_document(self) -> None:
        """What the preamble seemed to print were settings. Some classes have the abstract there."""
        self.paragraphs = [paragraph for paragraph in self.paragraphs if paragraph.setting.place == "abstract"]
        self._flows, self._headings = [Flow()], []

    def _section(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings)

    def _setting(self, flow: Flow) -> Setting:
        section = self._section()
        is_abstract = flow.place == "abstract" or (flow.place == "body" and section[:1] == ("Abstract",))
        return Setting(("Abstract",), "abstract") if is_abstract else Setting(section, flow.place, flow.aside)
