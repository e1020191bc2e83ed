"""From a LaTeX paper, with its parts and its bibliography, to a draft."""

import posixpath
from collections.abc import Iterator

import msgspec

from cca_toolkit._errors import warn
from cca_toolkit._papers.bibliographies.bibliography import Bibliography, Listed, warn_of_unresolved
from cca_toolkit._papers.bibliographies.files import Databases, PaperFiles
from cca_toolkit._papers.bibliographies.keyed_text import Form, citations_in, keys_in
from cca_toolkit._papers.bibliographies.markers import MarkerPrinter
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.latex.reference_lists import read_bbl, read_items
from cca_toolkit._papers.latex.style import is_numbered, plain_cite_is_narrative
from cca_toolkit._papers.latex.typesetter import Typesetter


def read_document(text: str, name: str, folder: Folder, path: str) -> Draft:
    files = PaperFiles(name, folder, path)
    typesetter = Typesetter(name, files)
    typesetter.expander.stream.insert_file(path, name, text)
    typesetter.run()
    if typesetter.is_in_document:
        warn(f"{name}: there is no \\end{{document}}. Check that the file is whole.")
    # Entries may have notes, and those are not the paper's text.
    paragraphs, declared = list(typesetter.page.paragraphs), typesetter.declarations
    keys = keys_in(paragraphs)

    typeset = [work for tokens in list(typesetter.reference_lists) for work in read_items(tokens, typesetter)]
    typeset = typeset or _read_bbl(f"{posixpath.splitext(path)[0]}.bbl", files, typesetter)
    databases = Databases(files, typesetter.text_of, keys)
    databases.read_named(declared.databases)
    bibliography = _merged(typeset, databases.bibliography, keys)
    if bibliography.lacking(keys):
        databases.read_nearby(bibliography.lacking(keys), ".bib")
        bibliography = _merged(typeset, databases.bibliography, keys)
    if not typeset and bibliography.lacking(keys):
        typeset = max(_other_bbls(files, typesetter), key=lambda works: _count_cited(works, keys), default=[])
        typeset = typeset if _count_cited(typeset, keys) else []
        bibliography = _merged(typeset, databases.bibliography, keys)
    warn_of_unresolved(name, bibliography.lacking(keys), databases.missing_files)

    by_number = is_numbered(declared.settings, typeset, citations_in(paragraphs))
    if not is_numbered(declared.settings, typeset, []) and plain_cite_is_narrative(declared.settings):
        for citation in typesetter.plain_citations:
            has_note = any(cited.prefix or cited.suffix for cited in citation.cited)
            citation.form = citation.form if has_note else Form.NARRATIVE
    works = [*typeset, *filter(None, map(bibliography.find, keys))]
    return MarkerPrinter(bibliography, works, typesetter.numbering.numbers, by_number).draft(declared.work, paragraphs)


def _read_bbl(path: str, files: PaperFiles, typesetter: Typesetter) -> list[Listed]:
    return read_bbl(files.text_or_warning(path) or "", path, files.name_of(path), typesetter)


def _other_bbls(files: PaperFiles, typesetter: Typesetter) -> Iterator[list[Listed]]:
    """The main file may have been renamed since BibTeX ran."""
    return (_read_bbl(path, files, typesetter) for path in files.nearby(".bbl"))


def _count_cited(works: list[Listed], keys: list[str]) -> int:
    return len({work.reference.id for work in works}.intersection(keys))


def _merged(typeset: list[Listed], database: Bibliography, keys: list[str]) -> Bibliography:
    """The typeset list has the order and the text that readers saw. A database has the surer fields."""
    for work in typeset:
        if stored := database.find(str(work.reference.id)):
            fields = {name: getattr(stored.reference, name) for name in ("title", "authors", "year", "doi", "pmid")}
            work.reference = msgspec.structs.replace(work.reference, **{n: v for n, v in fields.items() if v})
    bibliography = Bibliography()
    bibliography.add([*typeset, *filter(None, map(database.find, keys))])
    return bibliography
