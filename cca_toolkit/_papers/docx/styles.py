"""The formatting of paragraphs and runs, whether set on them or inherited from a style."""

import re
from dataclasses import dataclass, replace

from cca_toolkit._papers.docx.package import attribute, number
from cca_toolkit._papers.xml_parsing import Element

_HEADING = re.compile(r"heading ?([1-9])")
_OUTLINE_LEVEL_OF_BODY = 9
_MOST_ANCESTORS = 20
_LEAST_RAISE = 4  # In half-points.


@dataclass(frozen=True, slots=True)
class Format:
    """`style` is the name in lower case. Built-in styles have English names in every language of Word."""

    style: str = ""
    heading_level: int | None = None
    list_id: int = 0
    list_level: int = 0
    is_bold: bool = False
    is_raised: bool = False
    is_hidden: bool = False


class Styles:
    def __init__(self, part: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in (() if part is None else part.iter("style"))}
        self._formats: dict[str, Format] = {}

    def of_paragraph(self, properties: Element | None) -> Format:
        if properties is None:
            return Format()
        return _with_paragraph_properties(self._of_style(attribute(properties.find("pStyle"))), properties)

    def of_run(self, properties: Element | None, paragraph: Format) -> Format:
        if properties is None:
            return paragraph
        style = self._of_style(attribute(properties.find("rStyle")))
        inherited = Format(
            is_bold=style.is_bold or paragraph.is_bold,
            is_raised=style.is_raised,
            is_hidden=style.is_hidden or paragraph.is_hidden,
        )
        return _with_run_properties(inherited, properties)

    def _of_style(self, key: str | None, depth: int = 0) -> Format:
        if key is None or depth > _MOST_ANCESTORS:
            return Format()
        if key not in self._formats:
            style, found, name = self._elements.get(key), Format(), key
            if style is not None:
                name = attribute(style.find("name")) or key
                found = self._of_style(attribute(style.find("basedOn")), depth + 1)
                found = _with_run_properties(_with_paragraph_properties(found, style.find("pPr")), style.find("rPr"))
            heading = _HEADING.fullmatch(name.lower())
            level = int(heading[1]) if heading else found.heading_level
            self._formats[key] = replace(found, style=name.lower(), heading_level=level)
        return self._formats[key]


def _with_paragraph_properties(inherited: Format, properties: Element | None) -> Format:
    if properties is None:
        return inherited
    if (level := number(properties.find("outlineLvl"))) is not None:
        inherited = replace(inherited, heading_level=level + 1 if 0 <= level < _OUTLINE_LEVEL_OF_BODY else None)
    if (listed := properties.find("numPr")) is not None:
        list_id = number(listed.find("numId"))
        list_id = inherited.list_id if list_id is None else list_id
        inherited = replace(inherited, list_id=list_id, list_level=number(listed.find("ilvl")) or 0)
    return inherited


def _with_run_properties(inherited: Format, properties: Element | None) -> Format:
    is_bold, is_raised, is_hidden = inherited.is_bold, inherited.is_raised, inherited.is_hidden
    for element in () if properties is None else properties:
        if element.tag == "b":
            is_bold = _is_on(element)
        elif element.tag == "vanish":
            is_hidden = _is_on(element)
        elif element.tag == "vertAlign":
            is_raised = attribute(element) == "superscript"
        elif element.tag == "position":
            is_raised = (number(element) or 0) >= _LEAST_RAISE
    return replace(inherited, is_bold=is_bold, is_raised=is_raised, is_hidden=is_hidden)


def _is_on(switch: Element) -> bool:
    return attribute(switch) not in ("0", "false", "off")
