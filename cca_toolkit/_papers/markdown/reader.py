"""From a Markdown paper, with its bibliography if it cites by key, to a draft."""

import re

from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.markdown.front_matter import split_front_matter
from cca_toolkit._papers.markdown.syntax import KEY
from cca_toolkit._papers.plain_text import read_plain_text

_TEX_CITATION = re.compile(r"\\cite[a-z]{0,6}[{\[]")


def read_document(text: str, name: str, folder: Folder, path: str) -> Draft:
    front, body = split_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"), name)
    if any(KEY.search(part) or _TEX_CITATION.search(part) for part in (front.abstract, body)):
        from cca_toolkit._papers.markdown.keyed_reader import read_keyed

        if draft := read_keyed(front, body, name, folder, path):
            return draft
    abstract = f"Abstract: {' '.join(front.abstract.split())}\n\n" if front.abstract else ""
    draft = read_plain_text(abstract + body, has_title=front.work.title is None)
    if any(block.formulas for block in draft.blocks):
        from cca_toolkit._papers.markdown.formulas import with_printed_formulas

        draft.blocks = with_printed_formulas(draft.blocks, name)
    front.work.title, front.work.doi = front.work.title or draft.work.title, front.work.doi or draft.work.doi
    draft.work = front.work
    return draft
