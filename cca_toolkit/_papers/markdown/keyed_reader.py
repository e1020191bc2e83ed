"""Reads Markdown that cites by key."""

import re
from dataclasses import replace

from cca_toolkit._papers.bibliographies.bibliography import Bibliography, Listed, warn_of_unresolved
from cca_toolkit._papers.bibliographies.files import Databases, PaperFiles
from cca_toolkit._papers.bibliographies.keyed_text import (
    Form,
    KeyedCitation,
    Paragraph,
    citations_in,
    keys_in,
    words_of,
)
from cca_toolkit._papers.bibliographies.markers import MarkerPrinter
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.latex.typesetter import Typesetter
from cca_toolkit._papers.markdown.front_matter import FrontMatter
from cca_toolkit._papers.markdown.pandoc_text import PandocText
from cca_toolkit._papers.markdown.syntax import DATED_KEY
from cca_toolkit._papers.outline import is_customary
from cca_toolkit._papers.plain_text import read_plain_text

# Manubot's short names for long keys.
_ALIAS = re.compile(r"(?m)^\[@(\S+)\]: +(\S+)[ \t]*$")


def read_keyed(front: FrontMatter, body: str, name: str, folder: Folder, path: str) -> Draft | None:
    """None if whatever looks like a key proves to be part of an address or someone's handle."""
    typesetter = Typesetter(name)
    paragraphs = PandocText(name, typesetter).read(_ALIAS.sub("", body), front.abstract)
    aliases = dict(_ALIAS.findall(body))
    citations = citations_in(paragraphs)
    _rename(citations, aliases)
    keys = keys_in(paragraphs)

    # `@uses_method_in:ames` gives the reason for a citation before its key, as Pandoc Scholar allows.
    bare_keys = {key: key.partition(":")[2] for key in keys if ":" in key}
    databases = Databases(PaperFiles(name, folder, path), typesetter.text_of, [*keys, *bare_keys.values()])
    bibliography = databases.bibliography
    bibliography.add(front.references)
    databases.read_named(front.databases)
    _drop_reasons(citations, bare_keys, bibliography)
    databases.read_nearby(keys_in(paragraphs), ".bib", ".bibtex", ".json", ".yaml", ".yml")
    _drop_reasons(citations, bare_keys, bibliography)
    keys = keys_in(paragraphs)
    works = _cited_works(bibliography, keys)
    if not works and not (keys and front.databases) and not _plainly_cites_by_key(citations, body):
        return None
    warn_of_unresolved(name, bibliography.lacking(keys), databases.missing_files)
    if front.work.title is None:
        front.work.title, paragraphs = _split_title(paragraphs)
    return MarkerPrinter(bibliography, works, {}).draft(front.work, paragraphs)


def _plainly_cites_by_key(citations: list[KeyedCitation], body: str) -> bool:
    """`Workshop @Sand2019` has a key's shape, but a paper that cites by key has no printed reference list."""
    has_keys = any(c.form is not Form.NARRATIVE or DATED_KEY.match(f"@{c.cited[0].key}") for c in citations)
    return has_keys and not read_plain_text(body).entries


def _rename(citations: list[KeyedCitation], new_keys: dict[str, str]) -> None:
    for citation in citations:
        for cited in citation.cited:
            cited.key = new_keys.get(cited.key, cited.key)


def _drop_reasons(citations: list[KeyedCitation], bare_keys: dict[str, str], bibliography: Bibliography) -> None:
    lacking = bibliography.lacking(list(bare_keys))
    _rename(citations, {key: bare_keys[key] for key in lacking if bibliography.find(bare_keys[key])})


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
