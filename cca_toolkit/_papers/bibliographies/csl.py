"""CSL-JSON, as Zotero, Pandoc and Manubot write it. Programs bend its types, so no field's type is relied on."""

import html
import re
from typing import Any

from cca_toolkit._papers.bibliographies.bibliography import Listed
from cca_toolkit._papers.bibliographies.printing import printed
from cca_toolkit._papers.reference_fields import dated, find_doi, identified
from cca_toolkit._records import Reference

_FORMATTING = re.compile(r"</?(?:i|b|em|strong|sub|sup|sc|scp|span)(?:\s[^<>]{0,100})?>")
_MANUBOT_KEY = re.compile(r"\b(?:standard|original)_id: (\S+)")
_NAME_PARTS = ("non-dropping-particle", "family")


def reference_from_csl(item: dict[str, Any]) -> Reference:
    """The reference's `id` is the item's, and its `raw` is put together from the fields."""
    address = _text(item.get("URL"))
    noted = identified(_text(item.get("note")))
    reference = Reference(
        id=_text(item.get("id")) or _text(item.get("citation-key")) or None,
        title=_text(item.get("title")) or None,
        authors=_family_names(item.get("author")) or _family_names(item.get("editor")),
        year=_year(item.get("issued")),
        doi=find_doi(_text(item.get("DOI") or item.get("doi")))
        or (find_doi(address) if "doi.org/" in address else None),
        pmid=_text(item.get("PMID")) or noted.pmid,
    )
    venue = _text(item.get("container-title")) or _text(item.get("publisher"))
    reference.raw = printed(reference, venue, f"https://doi.org/{reference.doi}" if reference.doi else address)
    return reference


def read_csl(content: object) -> list[Listed]:
    """The items of a parsed file: a list, or a mapping that holds one. A work may be cited by its identifiers too."""
    if isinstance(content, dict):
        content = content.get("references") or content.get("items")
    works = []
    for item in content if isinstance(content, list) else []:
        if isinstance(item, dict) and (reference := reference_from_csl(item)).id:
            identifiers = {"doi": reference.doi, "pmid": reference.pmid, "url": _text(item.get("URL"))}
            other_keys = [_text(item.get("citation-key")), *_MANUBOT_KEY.findall(_text(item.get("note")))]
            other_keys += (f"{kind}:{value}" for kind, value in identifiers.items() if value)
            works.append(Listed(reference, tuple(other_keys)))
    return works


def _text(value: object) -> str:
    if isinstance(value, list) and value:
        value = value[0]
    if not isinstance(value, str | int):
        return ""
    return " ".join(html.unescape(_FORMATTING.sub("", str(value))).split())


def _family_names(people: object) -> list[str]:
    return list(filter(None, map(_family_name, people if isinstance(people, list) else [people])))


def _family_name(person: object) -> str:
    if not isinstance(person, dict):
        return _text(person).partition(",")[0]
    particle, family = (_text(person.get(part)) for part in _NAME_PARTS)
    if family:
        return f"{particle} {family}" if particle[-1:].isalpha() else particle + family
    return _text(person.get("literal") or person.get("name") or person.get("given"))


def _year(date: object) -> int | None:
    """A date is text, a mapping with `date-parts`, `year`, `raw` or `literal`, or a list of such."""
    while isinstance(date, list | dict) and date:
        if isinstance(date, list):
            date = date[0]
        else:
            date = next(filter(None, map(date.get, ("date-parts", "year", "raw", "literal"))), None)
    text = _text(date)
    return int(text) if text.isdecimal() and len(text) <= 4 else dated(text)[0]
