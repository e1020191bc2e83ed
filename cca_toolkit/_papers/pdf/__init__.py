"""PDF, read with PDFium in a worker process.

Runs of text become lines, lines become columns and stacks, each stack gets a role, and paragraphs run on across them.
"""

from cca_toolkit._papers.pdf.reading import read_pdf

__all__ = ["read_pdf"]
