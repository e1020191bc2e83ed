"""From a document's runs to its lines of text, in reading order."""

from dataclasses import dataclass
from itertools import count

from cca_toolkit._papers.pdf.furniture import drop_line_numbers, running_matter
from cca_toolkit._papers.pdf.lines import PrintedLine, fragments_of, printed_line, rows_of, with_spaces_bridged
from cca_toolkit._papers.pdf.reading_order import columns_of
from cca_toolkit._papers.pdf.sheets import Page, Sheet
from cca_toolkit._papers.pdf.type_sizes import mend_sizes

_FEWEST_CHARACTERS_SIDEWAYS = 150


@dataclass(slots=True)
class Layout:
    """`running_heads` are kept for what they say of the paper, such as its DOI."""

    lines: list[PrintedLine]
    running_heads: list[str]


def lay_out(pages: list[Page]) -> Layout:
    sheets = [sheet for page in pages for sheet in _sheets_of_text(page)]
    mend_sizes(sheets)
    drop_line_numbers(sheets)
    fragments = [with_spaces_bridged(fragments_of(sheet.runs)) for sheet in sheets]
    running = running_matter(sheets, fragments)
    layout = Layout([], [fragment.text for on_sheet in fragments for fragment in on_sheet if fragment in running])
    column_numbers = count()
    for sheet, on_sheet in zip(sheets, fragments, strict=True):
        for column in columns_of([fragment for fragment in on_sheet if fragment not in running]):
            number = next(column_numbers)
            layout.lines += (printed_line(row, sheet.page, number) for row in rows_of(column))
    return layout


def _sheets_of_text(page: Page) -> list[Sheet]:
    """Without what is cropped away, and without stamps and axis labels, which run across the text."""
    for sheet in page.sheets:
        sheet.runs = [
            run
            for run in sheet.runs
            if run.text and sheet.top <= run.y <= sheet.bottom and run.right > sheet.left and run.left < sheet.right
        ]
    lengths = [sum(len(run.text) for run in sheet.runs) for sheet in page.sheets]
    return [
        sheet
        for sheet, length in zip(page.sheets, lengths, strict=True)
        if (sheet.runs and not sheet.turns)
        or (length > _FEWEST_CHARACTERS_SIDEWAYS and len({round(run.y) for run in sheet.runs}) > 2)
        or (length and length == sum(lengths))
    ]
