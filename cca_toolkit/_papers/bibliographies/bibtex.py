"""BibTeX and biblatex databases."""

import logging
import re
from collections.abc import Callable, Iterator

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from cca_toolkit._errors import warn
from cca_toolkit._papers.bibliographies.bibliography import Listed
from cca_toolkit._papers.bibliographies.printing import printed
from cca_toolkit._papers.reference_fields import dated, find_doi
from cca_toolkit._records import Reference

Fields = dict[str, str]
TexToText = Callable[[str], str]

_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+%.*")
_BEFORE_BLOCK = re.compile(r"(?m)^(?=[ \t]*+@)")
_HEAD = re.compile(r"\s*+@\s*+(?P<type>\w++)\s*+[{(]\s*+(?P<key>[^\s,]*+)")
_VALUE_MARK = re.compile(r'\\.|[{}"#]')
_ESCAPE_IN_ADDRESS = re.compile(r"\\(?:url|textunderscore)\s?|[\\{}]")
_VENUES = ("journal", "journaltitle", "booktitle", "publisher", "school", "institution", "howpublished")
_LARGEST_CHECKED_WHOLE = 2_000_000
_LONGEST_ABBREVIATED = 1000

# The parser would print its own lines on stderr for the entries that are warned of here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def read_bibtex(text: str, name: str, keys: list[str], to_text: TexToText) -> list[Listed]:
    """The entries that `keys` cite."""
    wanted = {key.casefold() for key in keys}
    text = _COMMENT_LINE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if len(text) > _LARGEST_CHECKED_WHOLE:
        text = _without_uncited(text, wanted)
    entries = _entries(text, name)
    folded = {key.casefold(): fields for key, fields in entries.items()}
    works = []
    for key, own in entries.items():
        other_keys = tuple(own.get("ids", "").replace(",", " ").split())
        if wanted.intersection(map(str.casefold, (key, *other_keys))):
            parent = folded.get(own.get("crossref", "").casefold(), {})
            inherited = {field: parent[field] for field in ("year", "date", "editor", *_VENUES) if field in parent}
            works.append(listed_from_fields(key, inherited | own, to_text))
            works[-1].other_keys = other_keys
    return works


def listed_from_fields(key: str, fields: Fields, to_text: TexToText) -> Listed:
    people = split_multiple_persons_names(" ".join((fields.get("author") or fields.get("editor", "")).split()))
    address = _ESCAPE_IN_ADDRESS.sub("", fields.get("url", ""))
    doi = find_doi(_ESCAPE_IN_ADDRESS.sub("", fields.get("doi", "")))
    reference = Reference(
        id=key,
        title=to_text(fields.get("title", "")) or None,
        authors=list(filter(None, (to_text(_family_name(person)) for person in people if person != "others"))),
        year=dated(fields.get("year", ""))[0] or dated(fields.get("date", ""))[0],
        doi=doi or (find_doi(address) if "doi.org/" in address else None),
        pmid=fields.get("pmid") or (fields.get("eprint") if fields.get("eprinttype") == "pubmed" else None),
    )
    venue = to_text(next(filter(None, map(fields.get, _VENUES)), ""))
    reference.raw = printed(reference, venue, f"https://doi.org/{reference.doi}" if reference.doi else address)
    return Listed(reference, names=f"{reference.authors[0]} et al." if "others" in people and reference.authors else "")


def _family_name(person: str) -> str:
    parts = parse_single_name_into_parts(person, strict=False)
    return " ".join(parts.von + parts.last)


def _without_uncited(text: str, wanted: set[str]) -> str:
    """A whole field's database is mostly uncited. Line numbers and the entries that others inherit from are kept."""

    def is_needed(block: str) -> bool:
        head = _HEAD.match(block)
        return head is None or head["type"].lower() in ("string", "proceedings") or head["key"].casefold() in wanted

    return "".join(block if is_needed(block) else "\n" * block.count("\n") for block in _BEFORE_BLOCK.split(text))


def _entries(text: str, name: str) -> dict[str, Fields]:
    abbreviations: Fields = {}
    entries: dict[str, Fields] = {}
    broken: list[model.Block] = []
    for parsed in parse_string(text, parse_stack=[]).blocks:
        # A repeated key or field is no reason to lose an entry.
        block = parsed.ignore_error_block if isinstance(parsed, model.ParsingFailedBlock) else parsed
        if block is None:
            broken.append(parsed)
        elif isinstance(block, model.String):
            abbreviations[block.key.lower()] = _value(block.value, abbreviations)[:_LONGEST_ABBREVIATED]
        elif isinstance(block, model.Entry):
            # A comment at the end of a line is parsed as part of the next field's name.
            fields = {
                field.key.lower().rpartition("\n")[2].strip(): _value(field.value, abbreviations)
                for field in reversed(block.fields)
            }
            entries.setdefault(block.key, fields)
    if broken:
        head = _HEAD.match(broken[0].raw or "")
        which = (head["key"][:60] if head else "") + (f" and {len(broken) - 1} more" if broken[1:] else "")
        line = (broken[0].start_line or 0) + 1
        warn(f"{name}, line {line}: skipped the broken entry {which}. Check its braces, quotes and commas.")
    return entries


def _value(source: str, abbreviations: Fields) -> str:
    """`"Proc. of " # acl # { 2011}` joins quoted text, abbreviations and text in braces."""
    return "".join(
        part[1:-1] if part[:1] in ('"', "{") else abbreviations.get(part.lower(), part) for part in _parts(source)
    )


def _parts(source: str) -> Iterator[str]:
    start, depth, is_quoted = 0, 0, False
    for mark in _VALUE_MARK.finditer(source):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0] == '"' and not depth:
            is_quoted = not is_quoted
        elif mark[0] == "#" and not depth and not is_quoted:
            yield source[start : mark.start()].strip()
            start = mark.end()
    yield source[start:].strip()
