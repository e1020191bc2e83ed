"""The XML parts in a Word document's zip archive."""

import re

from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.xml_parsing import Element, parse_xml
from cca_toolkit._reading import decode_text

_TRANSITIONAL = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
# Word on the web writes `document2.xml`.
_MAIN_PART = re.compile(r"word/document\d*\.xml")


def main_part(package: Folder) -> str | None:
    """None if the archive is no Word document."""
    return next(filter(_MAIN_PART.fullmatch, package.names()), None)


def parsed_part(package: Folder, path: str, name: str) -> Element | None:
    data, place = package.read(path), f"{name}/{path}"
    return None if data is None else parse_xml(decode_text(data, place), place)


def attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(_TRANSITIONAL + name) or element.get(_STRICT + name)


def number(element: Element | None, name: str = "val") -> int | None:
    value = attribute(element, name) or ""
    return int(value) if len(value) < 10 and value.removeprefix("-").isdecimal() else None
