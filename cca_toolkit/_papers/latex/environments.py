"""Opens and closes environments, and with them formulas, tables and floats."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cca_toolkit._papers.bibliographies.page import Flow, Page
from cca_toolkit._papers.latex import environment_kinds as kinds
from cca_toolkit._papers.latex.citation_commands import keep_option_that_cites
from cca_toolkit._papers.latex.macros import Macro
from cca_toolkit._papers.latex.numbering import Numbering
from cca_toolkit._papers.latex.stream import TokenStream

MOST_OPEN_GROUPS = 1000


@dataclass(slots=True)
class _Environment:
    name: str
    number_outside: str
    flow: Flow | None = None
    is_formula: bool = False
    items: int = 0


class Environments:
    def __init__(self, stream: TokenStream, page: Page, numbering: Numbering) -> None:
        self._stream = stream
        self._page = page
        self._numbering = numbering
        self._open: list[_Environment] = []

    @contextmanager
    def apart(self) -> Iterator[None]:
        """What is opened within a note or a caption ends with it."""
        outside, self._open = self._open, []
        try:
            yield
        finally:
            self._open = outside

    def check_nesting(self) -> None:
        if self._page.flow.depth + len(self._open) > MOST_OPEN_GROUPS:
            raise self._stream.error(f"over {MOST_OPEN_GROUPS} braces and environments are open. Close them")

    def begin(self, written: str) -> None:
        name, page, flow = written.rstrip("*"), self._page, self._page.flow
        environment = _Environment(name, self._numbering.latest)
        self._open.append(environment)
        self.check_nesting()
        signature = kinds.SIGNATURES.get(written, kinds.SIGNATURES.get(name))
        Macro(signature or "", []).expansion(self._stream)
        if flow.formula is not None or name in kinds.INLINE:
            return
        if name in kinds.FORMULAS:
            environment.is_formula = True
            self._numbering.count("equation")
            page.add(" ")
            page.start_formula(name)
        elif name in kinds.TABULARS and (flow.has_cells or flow.is_captured):
            # A table within a cell, or within a byline, only breaks lines.
            flow.depth += 1
        elif name in kinds.TABULARS:
            environment.flow = page.open("table")
            environment.flow.has_cells = True
        elif name in kinds.FLOATS:
            environment.flow = page.open(kinds.FLOATS[name][0])
        elif name in kinds.ACKNOWLEDGEMENTS:
            page.add_heading(1, ["Acknowledgements"], "Acknowledgements")
        else:
            page.break_paragraph()
            if signature is None:
                self._numbering.count(name)
                keep_option_that_cites(self._stream)

    def end(self, written: str) -> None:
        """Also ends any that were left open within it."""
        name = written.rstrip("*")
        if any(environment.name == name for environment in reversed(self._open)):
            while self._end_innermost() != name:
                pass

    def end_all(self) -> None:
        while self._open:
            self._end_innermost()

    def count_item(self) -> None:
        if self._open and self._open[-1].name == "enumerate":
            self._open[-1].items += 1
            self._numbering.latest = str(self._open[-1].items)

    def count_caption(self) -> None:
        """A part of a figure has no number of its own."""
        names = [environment.name for environment in self._open]
        if not any(name in ("subfigure", "subtable") for name in names):
            self._numbering.count(next((kinds.FLOATS[name][1] for name in names if name in kinds.FLOATS), "table"))

    def _end_innermost(self) -> str:
        environment, page = self._open.pop(), self._page
        self._numbering.latest = environment.number_outside
        if environment.flow:
            page.close(environment.flow)
        elif environment.is_formula:
            page.end_formula()
        elif page.flow.formula is None and environment.name in kinds.TABULARS:
            page.flow.depth = max(0, page.flow.depth - 1)
        elif page.flow.formula is None and environment.name not in kinds.INLINE:
            page.break_paragraph()
        page.add(" ")
        return environment.name
