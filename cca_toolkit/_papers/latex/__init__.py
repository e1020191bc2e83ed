"""LaTeX source, read without TeX."""

from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.latex.recognition import is_latex, is_latex_root

__all__ = ["is_latex", "is_latex_root", "read_latex"]


def read_latex(text: str, name: str, folder: Folder, path: str) -> Draft:
    """`text` is the file at `path` in `folder`, where its parts and its bibliography are too."""
    from cca_toolkit._papers.latex.reader import read_document

    return read_document(text, name, folder, path)
