"""S2ORC as lists of paragraphs: the releases of 2019 and 2020, CORD-19, and the output of s2orc-doc2json."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from cca_toolkit._papers.draft import Draft, Entry
from cca_toolkit._papers.outline import Outline, split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.reference_fields import dated, find_doi, parse_entry, split_label
from cca_toolkit._papers.s2orc.spans import CitationSpan, block_of, number_in
from cca_toolkit._records import Work

# Those that keep the markers as printed come first.
PARSES = ("jats_parse", "pdf_parse", "grobid_parse", "latex_parse")

_IMPLIED_TITLES = {"annex": "Appendix", "acknowledgement": "Acknowledgements"}
_PLACE_OF_ASIDE = {"figure": "caption", "table": "caption", "footnote": "footnote"}
_FURTHEST_SHIFT = 20


class _Span(Struct):
    start: int
    end: int
    ref_id: str | None = None
    text: str | None = None
    mention: str | None = None


class _Paragraph(Struct):
    text: str | None = None
    cite_spans: list[_Span] | None = None
    section: str | None = None
    sec_num: str | int | None = None
    type: str | None = None
    type_str: str | None = None


class _Author(Struct):
    last: str | None = None


class _Described(Struct):
    title: str | None = None
    authors: list[_Author | str] | str | None = None
    year: int | float | str | None = None
    venue: str | None = None
    doi: str | None = None
    pubmed_id: str | int | None = None
    other_ids: dict[str, Any] | None = None
    identifiers: dict[str, Any] | None = None
    raw_text: str | None = None


class _Parse(Struct):
    abstract: list[_Paragraph] | _Paragraph | str | None = None
    body_text: list[_Paragraph] | None = None
    back_matter: list[_Paragraph] | None = None
    bib_entries: dict[str, _Described | None] | None = None
    ref_entries: dict[str, _Paragraph | None] | None = None


def read_paragraphs(fields: dict[str, Any]) -> Draft:
    parses = [msgspec.convert(each, _Parse, strict=False) for each in (*map(fields.get, PARSES), fields) if each]
    parse = next((each for each in parses if each.body_text), parses[0])
    described = {key: each for key, each in (parse.bib_entries or {}).items() if each}
    keys = sorted(described, key=lambda key: number_in(key) or 0)
    work = _work(msgspec.convert(fields.get("metadata") or fields, _Described, strict=False))
    places = {key: place for place, key in enumerate(keys, 1)}
    blocks = [
        block_of(paragraph.text or "", _citation_spans(paragraph, places), setting)
        for paragraph, setting in _placed_paragraphs(parse)
    ]
    return Draft(work, [block for block in blocks if block.text], [_entry(key, described[key]) for key in keys])


def _placed_paragraphs(parse: _Parse) -> Iterator[tuple[_Paragraph, Setting]]:
    abstract = _Paragraph(parse.abstract) if isinstance(parse.abstract, str) else parse.abstract or []
    for paragraph in abstract if isinstance(abstract, list) else [abstract]:
        yield paragraph, Setting(("Abstract",), "abstract")
    for paragraphs in (parse.body_text, parse.back_matter):
        outline, heading = Outline(), None
        for paragraph in paragraphs or ():
            if heading != (paragraph.section, paragraph.sec_num):
                heading = (paragraph.section, paragraph.sec_num)
                _enter(outline, paragraph)
            yield paragraph, Setting(outline.path)
    asides = count(1)
    for aside in filter(None, (parse.ref_entries or {}).values()):
        if place := _PLACE_OF_ASIDE.get(aside.type or aside.type_str or ""):
            yield aside, Setting((), place, next(asides))


def _enter(outline: Outline, paragraph: _Paragraph) -> None:
    section = " ".join((paragraph.section or "").split())
    # CORD-19 puts the innermost heading first, and s2orc-doc2json the outermost.
    headings = section.split(":::")[::-1] if ":::" in section else section.split("::")
    if len(headings) == 1:
        number, title = split_number(_IMPLIED_TITLES.get(section, section))
        outline.enter(title, str(paragraph.sec_num or "") or number)
        return
    for level, heading in enumerate(headings, 1):
        outline.enter(split_number(heading.strip())[1], level=level)


def _citation_spans(paragraph: _Paragraph, places: dict[str, int]) -> Iterator[CitationSpan]:
    text = paragraph.text or ""
    for span in paragraph.cite_spans or ():
        start, end, printed = span.start, span.end, span.text or span.mention
        if printed and text[start:end] != printed:
            # Offsets were sometimes taken before the white space was tidied.
            found = text.find(printed, max(0, start - _FURTHEST_SHIFT), end + _FURTHEST_SHIFT)
            start, end = (found, found + len(printed)) if found >= 0 else (start, end)
        # Papers parsed from LaTeX print the entry's key in place of a marker.
        is_placeholder = span.ref_id and len(span.ref_id) > 5 and span.ref_id in text[start:end]
        shown = f"[{places.get(span.ref_id or '', '?')}]" if is_placeholder else None
        yield CitationSpan(start, end, span.ref_id, shown)


def _work(described: _Described) -> Work:
    identifiers = {
        kind.lower(): str(value[0] if isinstance(value, list) else value)
        for kind, value in (described.other_ids or described.identifiers or {}).items()
        if value
    }
    authors = described.authors if isinstance(described.authors, list) else []
    names = (author.rpartition(" ")[2] if isinstance(author, str) else author.last for author in authors)
    pmid = described.pubmed_id or next(filter(None, map(identifiers.get, ("pmid", "pubmed", "pubmed_id"))), None)
    return Work(
        title=" ".join((described.title or "").split()) or None,
        authors=list(filter(None, names)),
        year=dated(str(described.year))[0],
        doi=find_doi(described.doi or identifiers.get("doi", "")),
        pmid=str(pmid) if pmid else None,
    )


def _entry(key: str, described: _Described) -> Entry:
    entry = parse_entry(split_label(" ".join((described.raw_text or "").split()))[1])
    reference, work = entry.reference, _work(described)
    for field in Work.__struct_fields__:
        setattr(reference, field, getattr(work, field) or getattr(reference, field))
    parts = (", ".join(work.authors), str(work.year or ""), work.title, described.venue)
    reference.raw = reference.raw or ". ".join(filter(None, parts)) or None
    reference.id, entry.anchors = key, (key,)
    return entry
