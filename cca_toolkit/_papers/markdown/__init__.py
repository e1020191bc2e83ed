"""Markdown: Pandoc's, which cites by key, and that of PDF converters, which has its markers and its list as printed."""

import re

from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.markdown.syntax import CITATION_IN_BRACKETS, DATED_KEY, FRONT_MATTER

__all__ = ["is_markdown", "read_markdown"]

_MARKS = re.compile(r"(?:\A|[\r\n])(?:#{1,6} +\S|```|\|[ :]?-{3})|\]\((?:#|https?:)|\*\*\w")


def is_markdown(text: str) -> bool:
    """Whether the text has front matter, keyed citations or marks that plain text would not have."""
    return bool(
        FRONT_MATTER.match(text) or _MARKS.search(text) or CITATION_IN_BRACKETS.search(text) or DATED_KEY.search(text)
    )


def read_markdown(text: str, name: str, folder: Folder, path: str) -> Draft:
    """`text` is the file at `path` in `folder`, where its bibliography is too."""
    from cca_toolkit._papers.markdown.reader import read_document

    return read_document(text, name, folder, path)
