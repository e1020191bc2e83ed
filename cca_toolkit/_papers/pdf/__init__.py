"""PDF, read with PDFium in a worker process.

Runs of text become lines, lines become columns and stacks, each stack gets a role, and paragraphs run on across them.
"""

from cca_toolkit._papers.draft import Draft


def read_pdf(data: bytes, name: str) -> Draft:
    # Imported here, because compiling the reader's patterns takes a tenth of a second.
    from cca_toolkit._papers.pdf.reading import draft_of_pdf

    return draft_of_pdf(data, name)
