"""From a Word document's paragraphs to its title, sections, places and reference list."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

from cca_toolkit._errors import InputError
from cca_toolkit._papers.docx.notes import Notes
from cca_toolkit._papers.docx.numbering import Numbering
from cca_toolkit._papers.docx.package import main_part, parsed_part
from cca_toolkit._papers.docx.paragraphs import Paragraph, ParagraphReader
from cca_toolkit._papers.docx.styles import Styles
from cca_toolkit._papers.docx.works import CitedWorks
from cca_toolkit._papers.draft import Block, Draft, Entry
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.outline import Outline, is_customary, split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.reference_fields import find_doi, split_label
from cca_toolkit._papers.text_entries import entries_in
from cca_toolkit._papers.text_lines import Line, ends_sentence, is_caption, is_heading
from cca_toolkit._papers.text_references import take_reference_lists
from cca_toolkit._records import Work

_STYLE_OF_ENTRIES = re.compile(r"(?:endnote |mdpi_[\d.]+_)?(?:bibliography|references?(?: ?item)?)")
_RUN_IN_ABSTRACT = re.compile(r"(?i)abstract\s?[:.—–]")
_LOWER_CASE_WORD = re.compile(r"\b(?!and\b|van\b|der\b)[a-z]{3}")
_BETWEEN_AUTHORS = re.compile(r"[,;&\d]|\band\b")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_LONGEST_HEADING = 120
_LONGEST_TITLE = 300
_PARAGRAPHS_OF_FRONT_MATTER = 40


def read_docx(package: Folder, name: str) -> Draft:
    document = parsed_part(package, main_part(package) or "", name)
    body = None if document is None else document.find("body")
    if body is None:
        raise InputError(f"{name}: the document has no body. Open it in Word and save it again.")
    works, notes = CitedWorks(), Notes()
    styles = Styles(parsed_part(package, "word/styles.xml", name))
    numbering = Numbering(parsed_part(package, "word/numbering.xml", name))
    reader = ParagraphReader(styles, numbering, works, notes.citing)
    for kind in ("footnote", "endnote"):
        if (part := parsed_part(package, f"word/{kind}s.xml", name)) is not None:
            notes.read(kind, part, body, reader)
    paragraphs = [paragraph for paragraph in reader.read(body) if not paragraph.format.style.startswith("toc ")]

    paragraphs, printed = _take_reference_list(paragraphs)
    work, paragraphs = _take_front_matter(paragraphs)
    blocks = [block for block in _placed_blocks(paragraphs, notes) if block.text]
    for entry in notes.entries if printed else ():
        entry.label = None  # The numbers in the text are the printed list's.
    return Draft(work, blocks, works.joined_with(printed + notes.entries, blocks))


def _take_reference_list(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[Entry]]:
    """A list is known by a reference manager's field; else as in plain text; else by its paragraphs' style."""
    if not any(paragraph.in_bibliography for paragraph in paragraphs):
        lines = [[] if paragraph.place else _lines_of(paragraph) for paragraph in paragraphs]
        kept, entries = take_reference_lists([line for its_lines in lines for line in its_lines])
        if entries:
            kept_ids = set(map(id, kept))
            return [
                each for each, its in zip(paragraphs, lines, strict=True) if not its or id(its[0]) in kept_ids
            ], entries
    text, listed = [], []
    for paragraph in paragraphs:
        is_entry = paragraph.in_bibliography or _STYLE_OF_ENTRIES.fullmatch(paragraph.format.style)
        # The list's own heading may be inside the field.
        if is_entry and paragraph.block.text.count(" ") > 1 and not paragraph.format.heading_level:
            # Word lays out its own numbered lists as tables.
            listed.append(_with_number(paragraph, paragraph.block.text.replace(" | ", " ", bool(paragraph.table))))
        else:
            text.append(paragraph)
    return text, entries_in(listed)


def _with_number(paragraph: Paragraph, text: str) -> str:
    has_number = paragraph.number is not None and not paragraph.format.heading_level and not paragraph.is_bold
    return f"{paragraph.number}. {text}" if has_number and split_label(text)[0] is None else text


def _lines_of(paragraph: Paragraph) -> list[Line]:
    """Some people end each entry with a line break, and not a paragraph mark."""
    text = paragraph.block.text
    pieces = filter(None, (text[start:end].strip() for start, end in pairwise([0, *paragraph.breaks, len(text)])))
    return [
        Line(piece if index else _with_number(paragraph, piece), 0, True, level=paragraph.format.heading_level)
        for index, piece in enumerate(pieces)
    ]


def _take_front_matter(paragraphs: list[Paragraph]) -> tuple[Work, list[Paragraph]]:
    """The title, and the text without it and without the byline, whose raised numbers would pass for citations."""
    front: list[Paragraph] = []
    for paragraph in paragraphs[:_PARAGRAPHS_OF_FRONT_MATTER]:
        if is_customary(split_number(paragraph.block.text)[1]) or (front and paragraph.format.heading_level):
            break
        front.append(paragraph)
    title = next((each for each in front if each.format.style == "title"), None)
    if title is None and front and len(paragraphs) > 1 and _reads_as_title(front[0], paragraphs[len(front) :]):
        title = front[0]
    doi = next(filter(None, (find_doi(each.block.text) for each in front if len(each.block.text) < 160)), None)
    others = [each for each in front if each is not title]
    authors = [name for each in others if _names_authors(each) for name in _family_names(each)]
    text = [each for each in others if not (_names_authors(each) or _is_affiliation(each.block))]
    return Work(title=title.block.text if title else None, authors=authors, doi=doi), text + paragraphs[len(front) :]


def _reads_as_title(first: Paragraph, rest: list[Paragraph]) -> bool:
    text, level = first.block.text, first.format.heading_level
    paper_opens_next = bool(rest) and split_number(rest[0].block.text)[1].lower() in ("abstract", "introduction")
    is_one_of_the_headings = level and not paper_opens_next and any(each.format.heading_level == level for each in rest)
    is_prose = len(text) > _LONGEST_TITLE or (ends_sentence(text) and not text.endswith("?")) or "[" in text
    return not (is_one_of_the_headings or is_prose or first.place or first.block.tags or split_number(text)[0])


def _names_authors(paragraph: Paragraph) -> bool:
    block = paragraph.block
    if block.tags or _is_affiliation(block):
        return False
    is_names = not ends_sentence(block.text) and len(_LOWER_CASE_WORD.findall(block.text)) * 5 < block.text.count(" ")
    return paragraph.format.style in ("author", "authors") or (is_names and bool(block.superscripts))


def _is_affiliation(block: Block) -> bool:
    return not block.tags and any(start == 0 for start, _ in block.superscripts or ())


def _family_names(paragraph: Paragraph) -> list[str]:
    """Only full names on the first line count, which leaves out degrees, affiliations and addresses."""
    byline = paragraph.block.text[: next(iter(paragraph.breaks), None)]
    names = (_NAME_WORD.findall(name) for name in _BETWEEN_AUTHORS.split(byline))
    return [words[-1] for words in names if len(words) > 1]


def _placed_blocks(paragraphs: list[Paragraph], notes: Notes) -> Iterator[Block]:
    outline, asides = Outline(), count(1)
    tables: dict[int, int] = {}
    for paragraph, heads in zip(paragraphs, _which_are_headings(paragraphs), strict=True):
        text, style = paragraph.block.text, paragraph.format.style
        if heads:
            number, title = split_number(text)
            outline.enter(title, number, paragraph.format.heading_level)
            setting = Setting(outline.path[:-1], "heading", next(asides))
        elif paragraph.table:
            setting = Setting(outline.path, "table", tables.setdefault(paragraph.table, next(asides)))
        elif "caption" in style or "legend" in style or is_caption(Line(text, 0, True)):
            setting = Setting(outline.path, "caption", next(asides))
        elif paragraph.place:
            setting = Setting(outline.path, paragraph.place, next(asides))
        elif "abstract" in style or _RUN_IN_ABSTRACT.match(text) or "/".join(outline.path).lower() == "abstract":
            setting = Setting(("Abstract",), "abstract")
        else:
            setting = Setting(outline.path)
        yield replace(paragraph.block, setting=setting)
        for key in paragraph.notes:
            of_note = Setting(setting.section, "footnote", next(asides))
            yield from (replace(each.block, setting=of_note) for each in notes.remarks.pop(key, ()))


def _which_are_headings(paragraphs: list[Paragraph]) -> list[bool]:
    """By style or by bold type, and in a document that has neither, as in plain text."""
    lines = [Line(paragraph.block.text or "|", 0, True) for paragraph in paragraphs]
    marked = [_is_marked_heading(*pair) for pair in zip(paragraphs, lines, strict=True)]
    has_marks = sum(marked) > 1
    for line in lines:
        line.headings_are_marked = has_marks
    return [
        marked[index] or not (each.place or each.number or each.block.tags or not is_heading(lines, index))
        for index, each in enumerate(paragraphs)
    ]


def _is_marked_heading(paragraph: Paragraph, line: Line) -> bool:
    if paragraph.place or not paragraph.block.text or is_caption(line):
        return False
    if paragraph.format.heading_level:
        return len(line.text) <= _LONGEST_TITLE
    is_sentence = line.text.endswith(".") and line.text.count(" ") > 5
    return paragraph.is_bold and len(line.text) <= _LONGEST_HEADING and not is_sentence and line.text[0].isalnum()
