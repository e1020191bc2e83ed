"""Recognises a file's format by its content and hands it to that format's reader, which is imported only then."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cca_toolkit._errors import InputError
from cca_toolkit._limits import LARGEST_PDF
from cca_toolkit._papers.article_sets import articles_in, is_article_set
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.opened_file import OpenedFile
from cca_toolkit._papers.signatures import is_pdf, is_s2orc, not_read, refuse_other_binaries
from cca_toolkit._papers.streams import read_whole
from cca_toolkit._reading import decode_text, empty_file

# A paper's name and its draft, or why it has none.
Found = tuple[str, Draft] | InputError

_HEAD = 4096
_HTML = re.compile(r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)[\s>]")
_PIECE_OF_HTML = re.compile(r"(?i)<(?:div|p|center|table|figure|br)[\s/>]")
_UNREAD_TEXT = (
    (r"\{\\rtf", "an RTF document"),
    (r"%!PS", "PostScript"),
    (r'(?:\[\s*)?\{\s*["}]', "JSON, but not S2ORC"),
    (r"(?i)(?:%.*\n\s*)*+@[a-z]+\s*\{", "a BibTeX bibliography"),
)
_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|(?!(?:span|sup|img|b|i|u|a|h\d)\b)[A-Za-z_][\w:.-]*+(?:\s|/?>|\Z))")
_LEADING_COMMENTS = re.compile(r"(?s)(?:<!--.*?-->\s*)*+")
_MARKDOWN_HEADING = re.compile(r"(?m)^#{1,6} ")
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x1a]")


def drafts_in_file(file: OpenedFile, grobid: str | None) -> Iterator[Found]:
    """The papers in a file that is no archive."""
    refuse_other_binaries(file.head, file.name)
    if is_pdf(file.head):
        yield file.name, _pdf_draft(read_whole(file.stream, file.name, LARGEST_PDF), file.name, grobid)
    elif is_s2orc(file.head, file.suffix):
        from cca_toolkit._papers.s2orc import s2orc_drafts

        yield from _named(s2orc_drafts(file), file.name)
    elif is_article_set(file.head):
        yield from _named(_drafts_of_set(file), file.name)
    else:
        text = decode_text(read_whole(file.stream, file.name), file.name)
        drafts = _drafts_of_xml(text, file.name) if _is_xml(text, file.name) else [_draft_of_text(text, file)]
        yield from _named(enumerate(drafts, 1), file.name)


def office_draft(archive: Folder, name: str) -> Draft | None:
    """The paper in a Word document, or None for an archive of ordinary files."""
    names = archive.names()
    if "mimetype" in names and ("content.xml" in names or "META-INF/container.xml" in names):
        raise not_read(name, "an OpenDocument or EPUB file", "Save it as DOCX")
    if "[Content_Types].xml" not in names and "word/document.xml" not in names:
        return None
    from cca_toolkit._papers.docx import main_part, read_docx

    if main_part(archive) is None:
        raise not_read(name, "an Office file other than a Word document", "A workbook of records must end in .xlsx")
    return read_docx(archive, name)


def _named(numbered: Iterable[tuple[int, Draft | InputError]], name: str) -> Iterator[Found]:
    """A paper that has a file to itself goes by the file's name, and any other by `NAME:NUMBER`."""
    rest = _ending_in_any_error(numbered)
    first = list(islice(rest, 2))
    for number, draft in chain(first, rest):
        yield draft if isinstance(draft, InputError) else (name if len(first) == 1 else f"{name}:{number}", draft)


def _ending_in_any_error(
    numbered: Iterable[tuple[int, Draft | InputError]],
) -> Iterator[tuple[int, Draft | InputError]]:
    """So that looking ahead to a file's cut-off end does not lose the paper before it."""
    try:
        yield from numbered
    except InputError as error:
        yield 0, error


def _pdf_draft(data: bytes, name: str, grobid: str | None) -> Draft:
    if grobid:
        from cca_toolkit._papers.grobid import read_with_grobid

        return read_with_grobid(data, name, grobid)
    from cca_toolkit._papers.pdf import read_pdf

    return read_pdf(data, name)


def _is_xml(text: str, name: str) -> bool:
    """HTML is refused. Markdown may open with a piece of it."""
    head = text.lstrip()[:_HEAD]
    opening = _LEADING_COMMENTS.sub("", head, count=1)
    is_piece = _PIECE_OF_HTML.match(opening) is not None
    if _HTML.match(head) or (is_piece and not _MARKDOWN_HEADING.search(text)):
        raise not_read(name, "HTML")
    return not is_piece and _XML_START.match(opening) is not None


def _draft_of_text(text: str, file: OpenedFile) -> Draft:
    head = text.lstrip()[:_HEAD]
    if not head:
        raise empty_file(file.name)
    for pattern, kind in _UNREAD_TEXT:
        if re.match(pattern, head):
            raise not_read(file.name, kind)
    if len(_CONTROL_CHARACTER.findall(head)) > len(head) / 50:
        raise not_read(file.name, "binary data")

    from cca_toolkit._papers.latex import is_latex, read_latex
    from cca_toolkit._papers.markdown import is_markdown, read_markdown
    from cca_toolkit._papers.plain_text import read_plain_text

    if is_latex(text):
        return read_latex(text, file.name, file.folder, file.path)
    if is_markdown(text):
        return read_markdown(text, file.name, file.folder, file.path)
    return read_plain_text(text)


def _drafts_of_set(file: OpenedFile) -> Iterator[tuple[int, Draft | InputError]]:
    for number, (article, line) in enumerate(articles_in(file.stream, file.name), 1):
        try:
            for draft in _drafts_of_xml(decode_text(article, f"{file.name}:{number}"), file.name, line):
                yield number, draft
        except InputError as error:
            yield number, error


def _drafts_of_xml(text: str, name: str, first_line: int = 1) -> Iterator[Draft]:
    from cca_toolkit._papers import jats, tei
    from cca_toolkit._papers.xml_parsing import parse_xml

    root = parse_xml(text, name, first_line)
    for find_papers, read in ((jats.find_articles, jats.read_jats), (tei.find_documents, tei.read_tei)):
        if papers := find_papers(root):
            return map(read, papers)
    raise not_read(name, f"XML with the root <{root.tag}> and no JATS article or TEI text in it")
