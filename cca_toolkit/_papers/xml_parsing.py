"""XML from strangers: nothing outside the file is opened, and entities and nesting are bounded."""

import re
from html.entities import html5

from lxml import etree

from cca_toolkit._errors import InputError

Element = etree._Element

_BUILT_IN = ("amp", "lt", "gt", "quot", "apos")
_ENTITY = re.compile(r"&([A-Za-z][\w.]{0,40});")
_DECLARATION = re.compile(r"<!ENTITY\s+([^\s%]+)\s+(SYSTEM|PUBLIC)?")
# The JATS DTD's character entities are those of HTML, plus an older set of Greek letters.
_GREEK_STEMS = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split()
_GREEK = {f"{stem}gr;": chr(ord("α") + place) for place, stem in enumerate(_GREEK_STEMS)}
_CHARACTERS = html5 | _GREEK | {name[:-3].upper() + "gr;": letter.upper() for name, letter in _GREEK.items()}


class _NothingOutside(etree.Resolver):
    """libxml2 asks for the DTD whenever ids go unchecked, whatever `load_dtd` says. It gets an empty one."""

    def resolve(self, system_url: str, public_id: str, context: object) -> object:  # type: ignore[override]
        return self.resolve_string("", context)  # type: ignore[call-arg]


def parse_xml(text: str, name: str, first_line: int = 1) -> Element:
    """The root element. Tags are stripped of their namespaces; comments and processing instructions are gone."""
    content = text.lstrip()
    lines_before = first_line - 1 + text.count("\n", 0, len(text) - len(content))
    declared = dict(_DECLARATION.findall(content))

    def spelled_out(entity: re.Match[str]) -> str:
        if declared.get(entity[1]):
            line = lines_before + content.count("\n", 0, entity.start()) + 1
            raise InputError(
                f"{name}, line {line}: the entity {entity[0]} points outside the file, and is not followed. "
                "Put its text in its place."
            )
        characters = _CHARACTERS.get(f"{entity[1].removeprefix('b.')};")
        if characters is None or entity[1] in _BUILT_IN or entity[1] in declared:
            return entity[0]
        return "".join(f"&#{ord(character)};" for character in characters)

    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # GROBID sometimes repeats an xml:id.
    )
    parser.resolvers.add(_NothingOutside())
    try:
        root = etree.fromstring(_ENTITY.sub(spelled_out, content).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        line = lines_before + (error.lineno or 1)
        raise InputError(f"{name}, line {line}: {_fault(str(error.msg), content)}") from error
    for element in root.iter("*"):
        if element.tag[0] == "{":
            element.tag = element.tag.partition("}")[2]
    return root


def text_of(element: Element | None) -> str:
    """All the text in an element, with white space collapsed."""
    if element is None:
        return ""
    whole = (
        etree.tostring(element, method="text", encoding="unicode", with_tail=False) if len(element) else element.text
    )
    return " ".join((whole or "").split())


def _fault(message: str, content: str) -> str:
    cause = " ".join(re.sub(r", line \d+, column \d+$", "", message).split())
    if "amplification" in cause or "entity reference loop" in cause or "entity nesting" in cause:
        return "its XML entities expand without bound. Remove the <!ENTITY> declarations and write the text out."
    if "depth" in cause:
        return "its elements are nested more than 256 deep, which no paper needs. Export it again."
    if "Premature end" in cause or not content.rstrip().endswith(">"):
        return "the XML breaks off before its end. Download or export the whole file again."
    if "not defined" in cause and cause.startswith("Entity"):
        return f"{cause} in the file. Write the character itself in its place."
    return f"the XML is not well formed ({cause}). Mend that line, or export the file again."
