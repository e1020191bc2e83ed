"""From a PDF's bytes to a draft."""

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.pdf.blocks import blocks_of
from cca_toolkit._papers.pdf.characters import mend_characters
from cca_toolkit._papers.pdf.front_matter import take_front_matter
from cca_toolkit._papers.pdf.headings import set_levels, with_headings
from cca_toolkit._papers.pdf.layout import lay_out
from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.links import ListLinks
from cca_toolkit._papers.pdf.paragraphs import paragraphs_of
from cca_toolkit._papers.pdf.process import read_document
from cca_toolkit._papers.pdf.reference_list import take_references
from cca_toolkit._papers.pdf.roles import mark_captions, mark_text_and_asides
from cca_toolkit._papers.pdf.sheets import Page
from cca_toolkit._papers.pdf.stacks import Role, body_type, stacks_of
from cca_toolkit._papers.text_lines import mark_broken_words, vocabulary_of

_RUN_OCR = "Add a text layer with an OCR program such as OCRmyPDF."
_DOWNLOAD_AGAIN = "Download it again."
_MOST_UNNAMED_SHARE = 0.3
_CHARACTERS_A_SCANNED_PAGE = 100
_TRAILER = 4096
_PAGES_NAMED = 5


def draft_of_pdf(data: bytes, name: str) -> Draft:
    document = read_document(data, name)
    if (
        mend_characters([run for page in document.pages for sheet in page.sheets for run in sheet.runs])
        > _MOST_UNNAMED_SHARE
    ):
        raise InputError(
            f"{name}: the PDF's fonts do not say which letters they draw, so it is as good as scanned. {_RUN_OCR}"
        )
    layout = lay_out(document.pages)
    _check_pages(document.pages, layout.lines, name)
    if b"%%EOF" not in data.rstrip(b"\0")[-_TRAILER:]:
        warn(f"{name}: the PDF is damaged: its end is missing, and some text may be too. {_DOWNLOAD_AGAIN}")

    body = body_type(layout.lines)
    stacks = stacks_of(layout.lines, body)
    mark_captions(stacks, body)
    stacks = with_headings(stacks, body)
    work = take_front_matter(stacks, body, document.title, layout.running_heads)
    vocabulary = vocabulary_of("\n".join(line.text for line in layout.lines))
    listed = take_references(stacks, vocabulary)
    mark_text_and_asides(stacks, body)
    headings = [stack for stack in stacks if stack.role is Role.HEADING]
    set_levels(headings)
    for heading in headings:
        mark_broken_words(heading.lines, vocabulary)

    entries = [each.entry for each in listed]
    is_list_numbered = not entries or any(entry.label for entry in entries)
    blocks = blocks_of(paragraphs_of(stacks), ListLinks(listed), vocabulary, is_list_numbered)
    # The text that OCR lays over a scan is all on the baseline.
    shows_superscripts = any(run.is_raised for line in layout.lines for run in line.runs)
    return Draft(work, blocks, entries, tags_are_guesses=True, shows_superscripts=shows_superscripts)


def _check_pages(pages: list[Page], lines: list[PrintedLine], name: str) -> None:
    """A scan may have a cover sheet or a library's stamp in real text, and a paper may have pages of figures."""
    lengths = [0] * len(pages)
    for line in lines:
        lengths[line.page] += len(line.text)
    scanned = [n for n, page in enumerate(pages) if page.is_picture and lengths[n] < _CHARACTERS_A_SCANNED_PAGE]
    damaged = [n for n, page in enumerate(pages) if page.is_damaged]
    if scanned and len(pages) - len(scanned) <= (len(pages) > 2):
        raise InputError(f"{name}: the PDF is scanned: its pages are pictures without text. {_RUN_OCR}")
    if not lines and damaged:
        raise InputError(f"{name}, {_named(damaged)}: the PDF is damaged and no text can be read. {_DOWNLOAD_AGAIN}")
    if not lines:
        raise InputError(f"{name}: the PDF has no text; it is blank, scanned or drawn as outlines. {_RUN_OCR}")
    if damaged:
        warn(f"{name}, {_named(damaged)}: the PDF is damaged there, and that text is left out. {_DOWNLOAD_AGAIN}")
    if len(scanned) * 2 > len(pages):
        warn(f"{name}, {_named(scanned)}: pictures without text. If these are scanned text: {_RUN_OCR}")


def _named(pages: list[int]) -> str:
    numbers = ", ".join(str(page + 1) for page in pages[:_PAGES_NAMED])
    more = f" and {len(pages) - _PAGES_NAMED} more" if len(pages) > _PAGES_NAMED else ""
    return f"page{'s' * (len(pages) > 1)} {numbers}{more}"
