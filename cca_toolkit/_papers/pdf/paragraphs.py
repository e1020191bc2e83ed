"""Gathers lines into paragraphs, across columns, pages and floats, and gives each its section and place."""

import re
from dataclasses import dataclass, replace
from itertools import count

from cca_toolkit._papers.outline import Outline, setting_under
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.roles import opens_note
from cca_toolkit._papers.pdf.run_in_headings import cut_emphasised_heading
from cca_toolkit._papers.pdf.stacks import Role, Stack, caption_kind
from cca_toolkit._papers.text_lines import ends_sentence

_ITEM = re.compile(r"[•▪●°∙·■]|(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]|[–-])\s+[A-Z]")
_ENDS_IN_ABBREVIATION = re.compile(r"\b(?:Figs?|Eqs?|[Rr]efs?|cf|vs|pp?|al|[A-Z])\.\Z")


@dataclass(slots=True)
class Paragraph:
    setting: Setting
    lines: list[PrintedLine]


def paragraphs_of(stacks: list[Stack]) -> list[Paragraph]:
    """In the order in which they begin, so that a float follows the paragraph that it interrupts."""
    gatherer = _Gatherer()
    for stack in stacks:
        if stack.role is Role.HEADING:
            gatherer.add_heading(stack)
        elif stack.role in (Role.BODY, Role.ABSTRACT):
            gatherer.add_text(stack)
        elif stack.role not in (None, Role.LEFT_OUT, Role.REFERENCES):
            gatherer.add_aside(stack)
    return gatherer.paragraphs


class _Gatherer:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._outline = Outline()
        self._run_in: tuple[str, ...] = ()
        self._running: Paragraph | None = None
        # Negative, to differ from the numbers that stacks bring.
        self._aside_numbers = count(-1, -1)

    @property
    def _section(self) -> tuple[str, ...]:
        return self._outline.path + self._run_in

    def add_heading(self, stack: Stack, is_run_in: bool = False) -> None:
        number, title = number_and_title(stack)
        if is_run_in and not number:
            self._run_in = (title,)
        else:
            if (stack.level == 1 and not (number and "." in number)) or title.lower() == "introduction":
                self._outline = Outline()
            self._outline.enter(title, number, stack.level)
            self._run_in = ()
        self.paragraphs.append(
            Paragraph(Setting(self._section[:-1], "heading", next(self._aside_numbers)), stack.lines)
        )
        self._running = None

    def add_text(self, stack: Stack) -> None:
        if stack.role is Role.ABSTRACT:
            self._outline = Outline()
        for line in stack.lines:
            running = self._running
            if running and running.setting == self._setting(stack) and _runs_on(running.lines[-1], line, stack.role):
                running.lines.append(line)
                continue
            if self._setting(stack).place == "body" and (heading := cut_emphasised_heading(line)):
                self.add_heading(Stack([heading]), is_run_in=True)
            self._running = Paragraph(self._setting(stack), [line])
            self.paragraphs.append(self._running)

    def add_aside(self, stack: Stack) -> None:
        setting = Setting(self._section, stack.role.value if stack.role else "box", stack.aside)
        for line in stack.lines:
            if stack.role is Role.FOOTNOTE and opens_note(line):
                setting = replace(setting, aside=next(self._aside_numbers))
            last = self.paragraphs[-1] if self.paragraphs else None
            opens_caption = line is stack.first and caption_kind(line) is not None
            if last and last.setting == setting and not opens_caption and _runs_on(last.lines[-1], line, stack.role):
                last.lines.append(line)
            else:
                self.paragraphs.append(Paragraph(setting, [line]))

    def _setting(self, stack: Stack) -> Setting:
        if stack.role is Role.ABSTRACT:
            return Setting(("Abstract",), "abstract")
        return setting_under(self._section)


def _runs_on(above: PrintedLine, line: PrintedLine, role: Role | None) -> bool:
    if role is Role.TABLE and (above.is_row or line.is_row or line.after_blank or above.column != line.column):
        return False
    is_finished = ends_sentence(above.text) and not _ENDS_IN_ABBREVIATION.search(above.text)
    if _ITEM.match(line.text) and (is_finished or not above.is_full or not line.text[0].isalnum()):
        return False
    if line.text[0].islower():
        return True
    if is_finished:
        is_indented = above.column == line.column and line.left > above.left + 0.6 * line.size
        return above.is_full and not line.after_blank and not is_indented
    is_open = above.text[-1] in ",;(-–&" or above.text.count("(") > above.text.count(")")
    return above.is_full or is_open or not (line.after_blank or line.text[0].isupper())
