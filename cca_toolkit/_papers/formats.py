"""Recognises a file's format by its content and hands it to that format's reader."""

import re
from pathlib import Path

from cca_toolkit._errors import InputError
from cca_toolkit._papers.assembly import assemble
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.paper import Paper
from cca_toolkit._papers.plain_text import read_plain_text
from cca_toolkit._reading import decode_text, read_bytes

PAPER_SUFFIXES = (".xml", ".nxml", ".jats", ".tei", ".txt", ".text", ".md", ".markdown")

_FORMATS_READ = "JATS XML, GROBID TEI XML and plain text"
_CONVERT = "Convert it to one of these"
_UNPACK = "Unpack it first"
_HEAD = 4096

# A signature, what it stands for, and the way out.
_UNREAD_BINARY = (
    (rb"\s{0,8}%PDF-", "a PDF", "Run it through GROBID, or save its text"),
    (rb"PK\x03\x04.*(?:word/|\[Content_Types\])", "a Word (DOCX) or other Office document", "Save it as plain text"),
    (rb"PK\x03\x04", "a zip archive", _UNPACK),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb".{257}ustar[\0 ]", "a tar archive", _UNPACK),
    (rb"\xd0\xcf\x11\xe0", "a Word (DOC) or other Office document", "Save it as plain text"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", "Give the paper's text instead"),
)
_UNREAD_TEXT = (
    (r"(?is)\A(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body|div|p)[\s>]", "HTML"),
    (r"\A\{\\rtf", "an RTF document"),
    (r"\A%!PS", "PostScript"),
    (r'\A(?:\[\s*)?\{\s*["}]', "JSON"),
    (r"(?i)\A(?:%.*\n\s*)*@[a-z]+\s*\{", "a BibTeX bibliography"),
    (
        r"(?m)^[ \t]*\\(?:documentclass|begin\{(?:document|abstract|thebibliography)\}|(?:sub)*section\*?\{)",
        "LaTeX source",
    ),
)
_LATEX_CITATION = re.compile(r"\\cite[a-z]{0,6}[{\[]")
_LATEX_LINE = re.compile(r"(?m)^[ \t%]{0,20}\\[A-Za-z]{2}")
_XML_START = re.compile(r"<(?:\?xml|!DOCTYPE|(?!(?:span|sup|img|b|i|u|a|h\d)\b)[A-Za-z_][\w:.-]*+(?:\s|/?>|\Z))")
_LEADING_COMMENTS = re.compile(r"(?s)(?:<!--.*?-->\s*)*+")
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x1a]")


def read_paper(path: Path, name: str) -> Paper:
    """The paper in a file of any format that is read. `name` stands for it in records and messages."""
    return assemble(_draft_of(read_bytes(path, name), name), name)


def _draft_of(data: bytes, name: str) -> Draft:
    for signature, kind, way_out in _UNREAD_BINARY:
        if re.match(signature, data[:_HEAD], re.DOTALL):
            raise _not_read(name, kind, way_out)
    text = decode_text(data, name)
    content = text.lstrip()
    if not content:
        raise InputError(f"{name}: the file is empty. Save or download it again.")
    head = content[:_HEAD]
    is_xml = _XML_START.match(_LEADING_COMMENTS.sub("", head, count=1)) is not None
    for pattern, kind in _UNREAD_TEXT:
        if (kind == "HTML" or not is_xml) and re.search(pattern, head):
            raise _not_read(name, kind, _CONVERT)
    if is_xml:
        return _draft_of_xml(text, name)
    if len(_CONTROL_CHARACTER.findall(head)) > len(head) / 50:
        raise _not_read(name, "binary data", _CONVERT)
    if _is_latex_fragment(content):
        raise _not_read(name, "LaTeX source", _CONVERT)
    return read_plain_text(text)


def _is_latex_fragment(text: str) -> bool:
    """A part of a LaTeX paper has no preamble to tell it by. A paper about LaTeX may quote a few commands."""
    cites_by_command = len(_LATEX_CITATION.findall(text)) > 1 + len(text) // 5000
    return cites_by_command or len(_LATEX_LINE.findall(text)) * 5 > text.count("\n") + 1


def _draft_of_xml(text: str, name: str) -> Draft:
    from cca_toolkit._papers import jats, tei
    from cca_toolkit._papers.xml_parsing import parse_xml

    root = parse_xml(text, name)
    for find_papers, read in ((jats.find_articles, jats.read_jats), (tei.find_documents, tei.read_tei)):
        papers = find_papers(root)
        if len(papers) > 1:
            raise InputError(f"{name}: <{root.tag}> holds {len(papers)} papers. Save each in a file of its own.")
        if papers:
            return read(papers[0])
    raise _not_read(name, f"XML with the root <{root.tag}> and no JATS article or TEI text in it", _CONVERT)


def _not_read(name: str, kind: str, way_out: str) -> InputError:
    return InputError(f"{name}: this is {kind}; the paper formats read are {_FORMATS_READ}. {way_out}.")
