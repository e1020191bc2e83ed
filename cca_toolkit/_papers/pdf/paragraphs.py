"""Gathers lines into paragraphs, across columns, pages and floats, and gives each its section and place."""

import re
from dataclasses import dataclass

from cca_toolkit._papers.outline import Outline
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.roles import opens_note
from cca_toolkit._papers.pdf.stacks import Role, Stack
from cca_toolkit._papers.text_lines import ends_sentence

_ITEM = re.compile(r"[•▪●◦∙·■]|(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]|[–-])\s+[A-Z]")
_ENDS_IN_ABBREVIATION = re.compile(r"\b(?:Figs?|Eqs?|[Rr]efs?|cf|vs|pp?|al|[A-Z])\.\Z")
_PLACE_OF_SECTION = {"abstract": "abstract", "footnotes": "footnote", "endnotes": "footnote", "notes": "footnote"}


@dataclass(slots=True)
class Paragraph:
    setting: Setting
    lines: list[PrintedLine]


def paragraphs_of(stacks: list[Stack]) -> list[Paragraph]:
    """In the order in which they begin, so that a float follows the paragraph that it interrupts."""
    paragraphs: list[Paragraph] = []
    outline = Outline()
    running: Paragraph | None = None
    for index, stack in enumerate(stacks):
        if stack.role in (None, Role.LEFT_OUT, Role.REFERENCES):
            continue
        if stack.role is Role.HEADING:
            number, title = number_and_title(stack)
            if (stack.level == 1 and not (number and "." in number)) or title.lower() == "introduction":
                outline = Outline()
            outline.enter(title, number, stack.level)
            paragraphs.append(Paragraph(Setting(outline.path[:-1], "heading", -index - 1), stack.lines))
            running = None
            continue
        setting = _setting(stack, outline)
        if stack.role is Role.ABSTRACT:
            outline = Outline()
        current = (paragraphs[-1] if paragraphs else None) if stack.aside else running
        for line in stack.lines:
            if stack.role is Role.FOOTNOTE and opens_note(line):
                setting = Setting(setting.section, setting.place, -len(stacks) - len(paragraphs) - 1)
            if current and current.setting == setting and _runs_on(current.lines[-1], line, stack.role):
                current.lines.append(line)
            else:
                current = Paragraph(setting, [line])
                paragraphs.append(current)
        running = running if stack.aside else current
    return paragraphs


def _setting(stack: Stack, outline: Outline) -> Setting:
    if stack.role is Role.ABSTRACT:
        return Setting(("Abstract",), "abstract")
    if stack.aside and stack.role:
        return Setting(outline.path, stack.role.value, stack.aside)
    return Setting(outline.path, _PLACE_OF_SECTION.get(outline.path[0].lower(), "body") if outline.path else "body")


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
