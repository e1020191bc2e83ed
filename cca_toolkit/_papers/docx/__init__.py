"""Word documents, with typed citations or those of Zotero, Mendeley and EndNote."""

from cca_toolkit._papers.docx.document import read_docx
from cca_toolkit._papers.docx.package import main_part

__all__ = ["main_part", "read_docx"]
