"""Reads Markdown that cites by key."""

import re
from dataclasses import replace

from cca_toolkit._papers.bibliographies.bibliography import Bibliography, Listed, warn_of_unresolved
from cca_toolkit._papers.bibliographies.files import Databases, PaperFiles
from cca_toolkit._papers.bibliographies.keyed_text import Form, Paragraph, citations_in, keys_in, words_of
from cca_toolkit._papers.bibliographies.markers import MarkerPrinter
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.latex.typesetter import Typesetter
from cca_toolkit._papers.markdown.front_matter import FrontMatter
from cca_toolkit._papers.markdown.pandoc_text import PandocText
from cca_toolkit._papers.markdown.syntax import DATED_KEY
from cca_toolkit._papers.outline import is_customary

# Manubot's short names for long keys.
_ALIAS = re.compile(r"(?m)^\[@(\S+)\]: +(\S+)[ \t]*$")


def read_keyed(front: FrontMatter, body: str, name: str, folder: Folder, path: str) -> Draft | None:
    """None if whatever looks like a key proves to be part of an address or someone's handle."""
    typesetter = Typesetter(name)
    paragraphs = PandocText(name, typesetter).read(_ALIAS.sub("", body), front.abstract)
    aliases = dict(_ALIAS.findall(body))
    citations = citations_in(paragraphs)
    for citation in citations:
        for cited in citation.cited:
            cited.key = aliases.get(cited.key, cited.key)
    keys = keys_in(paragraphs)

    databases = Databases(PaperFiles(name, folder, path), typesetter.text_of)
    databases.bibliography.add(front.references)
    databases.read_named(front.databases, keys)
    databases.read_nearby(keys, ".bib", ".bibtex", ".json", ".yaml", ".yml")
    bibliography = databases.bibliography
    works = _cited_works(bibliography, keys)
    plainly_cites = any(c.form is not Form.NARRATIVE or DATED_KEY.match(f"@{c.cited[0].key}") for c in citations)
    if not (works or plainly_cites or (keys and front.databases)):
        return None
    warn_of_unresolved(name, bibliography.lacking(keys), databases.missing_files)
    if front.work.title is None:
        front.work.title, paragraphs = _split_title(paragraphs)
    return MarkerPrinter(bibliography, works, {}).draft(front.work, paragraphs)


def _cited_works(bibliography: Bibliography, keys: list[str]) -> list[Listed]:
    """A work that is cited by its DOI or the like has that for its key in the paper."""
    works: dict[int, Listed] = {}
    for key in keys:
        if (work := bibliography.find(key)) and id(work) not in works:
            works[id(work)] = work
            if key.casefold() != str(work.reference.id).casefold():
                work.reference.id = key
    return list(works.values())


def _split_title(paragraphs: list[Paragraph]) -> tuple[str | None, list[Paragraph]]:
    """An opening heading is the title, unless it is one that opens a section."""
    if not paragraphs or paragraphs[0].setting.place != "heading":
        return None, paragraphs
    title = words_of(paragraphs[0].pieces)
    if is_customary(title) or title[:1].isdigit() or citations_in(paragraphs[:1]):
        return None, paragraphs
    for paragraph in paragraphs:
        if paragraph.setting.section[:1] == (title.rstrip(".: "),):
            section = paragraph.setting.section[1:]
            is_abstract = section[:1] == ("Abstract",) and paragraph.setting.place == "body"
            paragraph.setting = replace(
                paragraph.setting, section=section, place="abstract" if is_abstract else paragraph.setting.place
            )
    return title, paragraphs[1:]
