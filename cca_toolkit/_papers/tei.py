"""TEI, as GROBID makes it from a PDF."""

from itertools import count

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block, Draft, Entry, Tag
from cca_toolkit._papers.outline import Outline, split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.reference_fields import dated, find_doi, parse_entry, split_label
from cca_toolkit._papers.xml_parsing import Element, text_of
from cca_toolkit._records import Reference, Work

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_SPACED = frozenset(("s", "lb", "p", "div", "item", "formula", "head"))
_IMPLIED_TITLES = {"acknowledgement": "Acknowledgements", "annex": "Appendix"}


def find_documents(root: Element) -> list[Element]:
    return [document for document in root.iter("TEI") if document.find("text") is not None]


def read_tei(document: Element) -> Draft:
    walker = _Walker()
    for abstract in document.iterfind("teiHeader/profileDesc/abstract"):
        for paragraph in abstract.findall(".//p") or [abstract]:
            walker.read_block(paragraph, Setting(("Abstract",), "abstract"))
    for part in (*document.iterfind("text/body"), *document.iterfind("text/back")):
        walker.read_division(part, Outline(), depth=0)
    described = document.iterfind("text//listBibl/*")
    entries = [_entry(element, place) for place, element in enumerate(e for e in described if e.tag.startswith("bibl"))]
    return Draft(_citing_work(document), walker.blocks, entries, tags_are_guesses=True)


class _Walker:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._aside_numbers = count(1)
        self._section_first_calling: dict[str, tuple[str, ...]] = {}

    def read_division(self, division: Element, outline: Outline, depth: int) -> None:
        """`depth` counts the headed divisions around this one. GROBID's are flat, but other TEI nests them."""
        for element in division:
            if element.tag == "head":
                number, title = split_number(text_of(element))
                outline.enter(title, number=element.get("n") or number, level=depth + 1 if depth else None)
                self.read_block(element, Setting(outline.path[:-1], "heading", next(self._aside_numbers)))
            elif element.tag == "div":
                kind = element.get("type", "")
                inner = Outline() if division.tag == "back" else outline
                if kind in _IMPLIED_TITLES and division.tag == "back":
                    inner.enter(_IMPLIED_TITLES[kind])
                self.read_division(element, inner, depth + (division.find("head") is not None))
            elif element.tag in ("figure", "note"):
                self._read_aside(element, () if division.tag in ("body", "back") else outline.path)
            elif element.tag in ("p", "ab", "quote", "item"):
                self.read_block(element, Setting(outline.path))
            elif element.tag == "list":
                self.read_division(element, outline, depth)

    def read_block(self, element: Element, setting: Setting) -> None:
        builder = BlockBuilder(setting)
        asides: list[Element] = []
        self._read_inline(element, builder, asides)
        if builder.length:
            block = builder.block()
            block.superscripts = block.superscripts or None
            self.blocks.append(block)
        for aside in asides:
            self._read_aside(aside, setting.section)

    def _read_aside(self, element: Element, section: tuple[str, ...]) -> None:
        section = section or self._section_first_calling.get(element.get(_XML_ID, ""), ())
        number = next(self._aside_numbers)
        if element.tag == "note":
            self.read_block(element, Setting(section, "footnote", number))
            return
        for child in element:
            if child.tag in ("figDesc", "p"):
                self.read_block(child, Setting(section, "caption", number))
            elif child.tag == "note":
                self.read_block(
                    child, Setting(section, "table" if element.get("type") == "table" else "caption", number)
                )
            elif child.tag == "table":
                for row in child.iter("row"):
                    self.read_block(row, Setting(section, "table", number))

    def _read_inline(self, parent: Element, builder: BlockBuilder, asides: list[Element]) -> None:
        builder.add(parent.text)
        for element in parent:
            tag, kind = element.tag, element.get("type")
            targets = tuple(target.lstrip("#") for target in element.get("target", "").split())
            if tag == "ref" and kind != "bibr" and targets:
                self._section_first_calling.setdefault(targets[0], builder.setting.section)
            if tag in ("note", "figure"):
                asides.append(element)
            elif tag != "label" and not (tag == "ref" and kind == "foot"):
                builder.add(" | " if tag == "cell" and builder.length else " " if tag in _SPACED else None)
                start = builder.length
                self._read_inline(element, builder, asides)
                if tag == "ref" and kind == "bibr":
                    builder.tags.append(Tag(start, builder.length, targets))
                elif tag == "hi" and "sup" in element.get("rend", ""):
                    builder.superscripts.append((start, builder.length))
                elif tag == "formula":
                    builder.formulas.append((start, builder.length))
            builder.add(element.tail)


def _citing_work(document: Element) -> Work:
    source = document.find("teiHeader/fileDesc/sourceDesc/biblStruct")
    described = Reference() if source is None else _entry(source, 0).reference
    return Work(
        title=text_of(document.find("teiHeader/fileDesc/titleStmt/title")) or described.title,
        authors=described.authors,
        year=described.year or _date(document.find("teiHeader/fileDesc/publicationStmt/date"))[0],
        doi=described.doi,
        pmid=described.pmid,
    )


def _entry(element: Element, position: int) -> Entry:
    printed = element if element.tag == "bibl" else element.find("note[@type='raw_reference']")
    label, raw = split_label(text_of(printed))
    entry = parse_entry(raw)
    reference = entry.reference
    reference.id = element.get(_XML_ID) or f"b{position}"
    entry.anchors = (reference.id,)
    entry.label = element.get("n") or text_of(element.find("note[@type='label']")).strip("[]() .") or label

    people = element.findall("analytic/author") or element.findall("monogr/author") or element.findall("monogr/editor")
    names = [text_of(person.find(".//surname")) or text_of(person.find("orgName")) for person in people]
    reference.authors = list(filter(None, names)) or reference.authors
    titles = (*element.findall("analytic/title"), *element.findall("monogr/title[@level='m']"))
    reference.title = next(filter(None, map(text_of, titles)), reference.title)
    year, letter = _date(element.find(".//imprint/date"))
    reference.year, entry.letter = year or reference.year, letter or entry.letter
    identifiers = {idno.get("type", "").lower(): text_of(idno) for idno in element.iter("idno")}
    reference.doi = find_doi(identifiers.get("doi", "")) or reference.doi
    reference.pmid = identifiers.get("pmid") or reference.pmid
    if not reference.raw:
        journal = text_of(element.find("monogr/title[@level='j']"))
        fields = (", ".join(reference.authors), f"{reference.year or ''}{entry.letter}", reference.title, journal)
        reference.raw = ". ".join(filter(None, (*fields, _volume_and_page(element)))) or text_of(element) or None
    return entry


def _volume_and_page(element: Element) -> str:
    scopes = {scope.get("unit"): scope.get("from") or text_of(scope) for scope in element.iter("biblScope")}
    return ":".join(filter(None, (scopes.get("volume"), scopes.get("page"))))


def _date(date: Element | None) -> tuple[int | None, str]:
    if date is None:
        return None, ""
    year, letter = dated(text_of(date))
    return dated(date.get("when", ""))[0] or year, letter
