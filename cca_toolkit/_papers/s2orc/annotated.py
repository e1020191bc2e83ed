"""S2ORC as one text with annotations, as the bulk datasets of Semantic Scholar have it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from cca_toolkit._papers.draft import Block, Draft, Entry
from cca_toolkit._papers.outline import Outline, split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.reference_fields import find_doi, parse_entry, split_label
from cca_toolkit._papers.s2orc.spans import CitationSpan, block_of
from cca_toolkit._records import Work

_PLACES = {"abstract": "abstract", "sectionheader": "heading", "figurecaption": "caption", "table": "table"}
_KINDS_OF_TEXT = (*_PLACES, "paragraph")
_FIELDS_OF_ENTRY = ("bibtitle", "bibauthor", "bibvenue")
_MARK_OF_NOTE = re.compile(r"\s*\d{1,3}\s*(?=[A-Z])")


class _Annotation(Struct):
    start: int
    end: int
    attributes: dict[str, Any] | None = None

    def attribute(self, name: str) -> str | None:
        value = (self.attributes or {}).get(name)
        return None if value is None else str(value)


class _Content(Struct):
    text: str | None = None
    annotations: dict[str, list[_Annotation] | str | None] | None = None


class _Paper(Struct):
    """The second version has `body`, `bibliography` and `title` in place of `content`."""

    content: _Content | None = None
    body: _Content | None = None
    bibliography: _Content | None = None
    title: str | None = None
    externalids: dict[str, Any] | None = None
    openaccessinfo: dict[str, Any] | None = None


class _AnnotatedText:
    def __init__(self, content: _Content | None) -> None:
        self.text = (content and content.text) or ""
        self._stored = {kind.replace("_", ""): each for kind, each in ((content and content.annotations) or {}).items()}
        self._decoded: dict[str, list[_Annotation]] = {}

    def all(self, kind: str) -> list[_Annotation]:
        """In order, and each once."""
        if kind not in self._decoded:
            stored = self._stored.get(kind) or []
            if isinstance(stored, str):
                stored = msgspec.json.decode(stored, type=list[_Annotation] | None, strict=False) or []
            distinct = {(each.start, each.end, each.attribute("ref_id")): each for each in stored}
            inside = (each for each in distinct.values() if 0 <= each.start < each.end <= len(self.text))
            self._decoded[kind] = sorted(inside, key=lambda each: each.start)
        return self._decoded[kind]

    def within(self, kind: str, start: int, end: int) -> list[_Annotation]:
        found = self.all(kind)
        first, last = (bisect_left(found, edge, key=lambda each: each.start) for edge in (start, end))
        return found[first:last]

    def words(self, annotations: list[_Annotation]) -> list[str]:
        return [" ".join(self.text[each.start : each.end].split()) for each in annotations]

    def block(self, start: int, end: int, setting: Setting) -> Block:
        spans = (
            CitationSpan(each.start - start, min(each.end, end) - start, each.attribute("ref_id"))
            for each in self.within("bibref", start, end)
        )
        return block_of(self.text[start:end], spans, setting)


def read_annotated(fields: dict[str, Any]) -> Draft:
    paper = msgspec.convert(fields, _Paper, strict=False)
    body = _AnnotatedText(paper.content or paper.body)
    bibliography = _AnnotatedText(paper.bibliography) if paper.bibliography else body
    given = paper.externalids or (paper.openaccessinfo or {}).get("externalids")
    identifiers = {kind.lower(): str(each) for kind, each in given.items() if each} if isinstance(given, dict) else {}
    work = Work(
        title=paper.title or next(iter(body.words(body.all("title"))), None),
        authors=list(dict.fromkeys(body.words(body.all("authorlastname")))),
        doi=find_doi(identifiers.get("doi", "")),
        pmid=identifiers.get("pubmed"),
    )
    entries = [_entry(bibliography, each, place) for place, each in enumerate(bibliography.all("bibentry"))]
    return Draft(work, [block for block in _blocks(body) if block.text], entries)


def _blocks(body: _AnnotatedText) -> Iterator[Block]:
    outline = Outline()
    done = 0
    parts = sorted(((each, kind) for kind in _KINDS_OF_TEXT for each in body.all(kind)), key=lambda part: part[0].start)
    for part, kind in parts:
        if part.end <= done:
            continue
        yield from _unannotated_notes(body, done, part.start)
        start, done = max(done, part.start), part.end
        if kind == "sectionheader":
            number, title = split_number(body.words([part])[0])
            outline.enter(title, part.attribute("n") or number)
            setting = Setting(outline.path[:-1], "heading", part.end)
        elif kind == "abstract":
            setting = Setting(("Abstract",), "abstract")
        else:
            setting = Setting(outline.path) if kind == "paragraph" else Setting((), _PLACES[kind], part.end)
        yield body.block(start, part.end, setting)
    yield from _unannotated_notes(body, done, len(body.text))


def _unannotated_notes(body: _AnnotatedText, start: int, end: int) -> Iterator[Block]:
    """Footnotes have no annotation, but the citations in them do."""
    for citation in body.within("bibref", start, end):
        if citation.start >= start:
            line_start = max(start, body.text.rfind("\n", start, citation.start))
            line_end = body.text.find("\n", citation.end, end)
            start = end if line_end < 0 else line_end
            mark = _MARK_OF_NOTE.match(body.text, line_start, citation.start + 1)
            yield body.block(mark.end() if mark else line_start, start, Setting((), "footnote", start))


def _entry(bibliography: _AnnotatedText, annotation: _Annotation, place: int) -> Entry:
    def words(kind: str) -> list[str]:
        return bibliography.words(bibliography.within(kind, annotation.start, annotation.end))

    authors = words("bibauthorlastname")
    entry = parse_entry(_as_printed(bibliography, annotation, next(iter(authors), "")))
    reference = entry.reference
    reference.id = annotation.attribute("id") or f"b{place}"
    reference.authors = authors or reference.authors
    reference.title = next(iter(words("bibtitle")), reference.title)
    reference.doi = find_doi(annotation.attribute("doi") or "") or reference.doi
    entry.anchors = (reference.id,)
    return entry


def _as_printed(bibliography: _AnnotatedText, entry: _Annotation, first_author: str) -> str:
    """An entry is its parsed fields run together, and then its printed text, in which the first author recurs."""
    fields = (each for kind in _FIELDS_OF_ENTRY for each in bibliography.within(kind, entry.start, entry.end))
    fields_end = max((each.end for each in fields), default=entry.end)
    rest = bibliography.text[fields_end : entry.end]
    if not first_author or first_author not in rest:
        return split_label(bibliography.words([entry])[0])[1]
    start = rest.index(first_author)
    # Given names and initials may stand before the family name.
    while start and (rest[start - 1].isalpha() or rest[start - 1] in " .-") and not _is_seam(rest, start):
        start -= 1
    return " ".join(rest[start:].lstrip(" .-").split())


def _is_seam(text: str, offset: int) -> bool:
    return text[offset - 1].islower() and text[offset].isupper()
