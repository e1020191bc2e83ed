"""The paragraphs of a Word document as they would print, with all tracked changes accepted."""

from dataclasses import dataclass, field, replace

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.docx import fields
from cca_toolkit._papers.docx.numbering import Numbering
from cca_toolkit._papers.docx.package import attribute
from cca_toolkit._papers.docx.styles import Format, Styles
from cca_toolkit._papers.docx.works import CitedWorks
from cca_toolkit._papers.draft import Block, Tag
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.xml_parsing import Element
from cca_toolkit._text.patterns import word_set

NoteKey = tuple[str, str | None]

_UNREAD = word_set("del moveFrom pPr rPr sdtPr sdtEndPr tblPr tblGrid trPr tcPr sectPr fldData")
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_SYMBOL_FONT = dict(
    zip(
        "abcdefghiklmnopqrstuwxyzDFGLPQSWY-\xa3\xb0\xb1\xb3\xb4",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ–≤°±≥×",
        strict=True,
    )
)


@dataclass(slots=True)
class Paragraph:
    """A paragraph or a table's row. `breaks` are the offsets of line breaks; `place` is set in tables and boxes."""

    block: Block
    format: Format
    number: int | None = None
    place: str | None = None
    table: int = 0
    is_bold: bool = True
    in_bibliography: bool = False
    breaks: list[int] = field(default_factory=list)
    notes: list[NoteKey] = field(default_factory=list)


@dataclass(slots=True)
class _Field:
    """`start` is where the result begins, and is None while the code is read."""

    code: list[str]
    data: str = ""
    start: int | None = None
    cites: bool = False
    lists_references: bool = False
    lists_contents: bool = False


class ParagraphReader:
    """`citing_notes` are the notes that are nothing but references, with the marks and targets that stand for them."""

    def __init__(
        self,
        styles: Styles,
        numbering: Numbering,
        works: CitedWorks,
        citing_notes: dict[NoteKey, tuple[str, tuple[str, ...]]],
    ) -> None:
        self._styles, self._numbering, self._works, self._citing_notes = styles, numbering, works, citing_notes
        self._paragraphs: list[Paragraph] = []
        self._fields: list[_Field] = []
        self._boxes: list[Element] = []
        self._place: str | None = None
        self._tables = 0
        self._in_row = False
        self._begin()

    def read(self, story: Element) -> list[Paragraph]:
        self._paragraphs, self._fields = [], []
        self._read_content(story)
        self._end()
        return self._paragraphs

    def _begin(self) -> None:
        self._builder = BlockBuilder(Setting())
        self._current = Paragraph(Block("", Setting()), Format())
        # A code that is still open has lost its end, perhaps to a deletion, and must not hide the rest of the text.
        self._fields = [replace(each, start=0) for each in self._fields if each.start is not None]

    def _end(self) -> None:
        if self._builder.length or self._current.notes:
            self._current.block, self._current.place = self._builder.block(), self._place
            self._paragraphs.append(self._current)
        self._begin()
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            outer = self._place, self._fields
            self._place, self._fields = "box", []
            self._read_content(box)
            self._end()
            self._place, self._fields = outer

    def _read_content(self, parent: Element) -> None:
        for element in parent:
            tag = element.tag
            if tag == "r":
                self._read_run(element)
            elif tag == "p":
                self._read_paragraph(element)
            elif tag == "tbl" and not self._in_row:
                self._read_table(element)
            elif tag == "oMath":
                self._read_formula(element)
            elif tag in ("fldSimple", "sdt"):
                code = attribute(element, "instr") or attribute(element.find("sdtPr/tag")) or ""
                self._read_as_field(element, code)
            elif tag == "AlternateContent" and len(element):
                self._read_content(element[0])
            elif tag not in _UNREAD:
                self._read_content(element)

    def _read_paragraph(self, paragraph: Element) -> None:
        properties = paragraph.find("pPr")
        self._current.format = self._styles.of_paragraph(properties)
        self._read_content(paragraph)
        if properties is not None and any(properties.find(f"rPr/{tag}") is not None for tag in ("del", "moveFrom")):
            return  # The mark that ended it was deleted, so it runs on into the next.
        self._current.number = self._numbering.count(self._current.format)
        if self._in_row:
            self._builder.add(" ")
        else:
            self._end()

    def _read_table(self, table: Element) -> None:
        self._end()
        self._tables += 1
        outer, self._place, its_number = self._place, "table", self._tables
        for row in _children(table, "tr"):
            if row.find("trPr/del") is None:
                self._in_row, self._current.table = True, its_number
                for cell in _children(row, "tc"):
                    has_text = any((each.text or "").strip() for each in cell.iter("t"))
                    self._builder.add(" | " if self._builder.length and has_text else None)
                    self._read_content(cell)
                self._in_row = False
                self._end()
        self._place = outer

    def _read_formula(self, formula: Element) -> None:
        start = self._builder.length
        self._add("".join(token.text or "" for token in formula.iter("t")))
        self._builder.formulas.append((start, self._builder.length))

    def _read_run(self, run: Element) -> None:
        its_format = self._styles.of_run(run.find("rPr"), self._current.format)
        for element in run:
            tag = element.tag
            if tag == "fldChar":
                self._read_field_mark(element)
            elif tag == "instrText":
                if self._fields:
                    self._fields[-1].code.append(element.text or "")
            elif its_format.is_hidden:
                continue
            elif tag in ("t", "sym") or tag in _CHARACTERS:
                self._add(_characters_of(element), its_format)
            elif tag in ("br", "cr"):
                self._add(" ")
                self._current.breaks.append(self._builder.length)
            elif tag in ("footnoteReference", "endnoteReference"):
                self._read_note_mark((tag.removesuffix("Reference"), attribute(element, "id")))
            elif tag != "rPr":
                self._boxes += _boxes_in(element)

    def _add(self, text: str, its_format: Format | None = None) -> None:
        if any(each.start is None or each.lists_contents for each in self._fields):
            return
        start = self._builder.length
        self._builder.add(text)
        if its_format and self._builder.length > start:
            self._current.is_bold &= its_format.is_bold or not any(map(str.isalpha, text))
            self._current.in_bibliography |= any(each.lists_references for each in self._fields)
            if its_format.is_raised:
                self._builder.superscripts.append((start, self._builder.length))

    def _read_note_mark(self, key: NoteKey) -> None:
        """The mark of an ordinary note is no part of the sentence, and would pass for a superscript citation."""
        self._current.notes.append(key)
        if key in self._citing_notes:
            mark, targets = self._citing_notes[key]
            builder = self._builder
            builder.add("," if builder.tags and builder.tags[-1].end == builder.length else None)
            start = builder.length
            builder.add(mark)
            builder.superscripts.append((start, builder.length))
            builder.tags.append(Tag(start, builder.length, targets))

    def _read_as_field(self, element: Element, code: str) -> None:
        self._open_field(_Field([code], element.findtext("fldData") or ""))
        self._show_result()
        self._read_content(element)
        self._close_field()

    def _read_field_mark(self, mark: Element) -> None:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._open_field(_Field([], mark.findtext("fldData") or ""))
        elif self._fields and kind == "separate":
            self._show_result()
        elif self._fields and kind == "end":
            self._close_field()

    def _open_field(self, opened: _Field) -> None:
        # Word nests fields 20 deep at most. Any more were left unclosed.
        self._fields = [*self._fields[-20:], opened]

    def _show_result(self) -> None:
        shown = self._fields[-1]
        code = "".join(shown.code)
        shown.start, shown.cites = self._builder.length, fields.is_citation(code)
        shown.lists_references, shown.lists_contents = fields.is_bibliography(code), fields.is_table_of_contents(code)

    def _close_field(self) -> None:
        if not self._fields:
            return
        closed = self._fields.pop()
        if closed.start is None and self._fields:
            # EndNote nests a field that holds only the data within the code of the one that cites.
            self._fields[-1].data = self._fields[-1].data or closed.data
            self._fields[-1].code += closed.code
        elif closed.start is not None and closed.cites and closed.start < self._builder.length:
            targets = tuple(map(self._works.anchor_of, fields.works_cited("".join(closed.code), closed.data)))
            self._builder.tags.append(Tag(closed.start, self._builder.length, targets))


def _children(parent: Element, tag: str) -> list[Element]:
    """Rows and cells may be wrapped in content controls."""
    return [found for child in parent for found in ([child] if child.tag == tag else _children(child, tag))]


def _boxes_in(drawing: Element) -> list[Element]:
    """Word writes each box twice, the second time as a fallback for older programs."""
    if drawing.tag == "txbxContent":
        return [drawing]
    return [box for child in drawing if child.tag != "Fallback" for box in _boxes_in(child)]


def _characters_of(element: Element) -> str:
    if element.tag != "sym":
        return _CHARACTERS.get(element.tag) or (element.text or "").translate(_INVISIBLE)
    try:
        code = chr(int((attribute(element, "char") or "")[-2:], 16))
    except ValueError:
        return ""
    return _SYMBOL_FONT.get(code, "") if attribute(element, "font") == "Symbol" else ""
