"""The works that a reference manager has stored in a field's code."""

import base64
import json
import re
from typing import Any

from cca_toolkit._errors import InputError
from cca_toolkit._papers.bibliographies.csl import reference_from_csl
from cca_toolkit._papers.xml_parsing import Element, parse_xml, text_of
from cca_toolkit._reading import decode_text
from cca_toolkit._records import Reference

# Mendeley Cite keeps its data in a content control's tag.
_MENDELEY_TAG = re.compile(r"MENDELEY_CITATION_v\d_")
_CITATION = re.compile(r"\s*(?:ADDIN\s+(?:ZOTERO_ITEM|CSL_CITATION|EN\.CITE)|MENDELEY_CITATION)")
_BIBLIOGRAPHY = re.compile(
    r"\s*(?:ADDIN\s+(?:ZOTERO_BIBL|EN\.(?:SECTION\.)?REFLIST|Mendeley\sBibliography)|(?:MENDELEY_)?BIBLIOGRAPHY\b)"
)
_TABLE_OF_CONTENTS = re.compile(r"\s*(?:TOC|INDEX)\b")
_DECODER = json.JSONDecoder(strict=False)
_ENDNOTE_FIELDS = {
    "title": "titles/title",
    "container-title": "titles/secondary-title",
    "DOI": "electronic-resource-num",
}


def is_citation(code: str) -> bool:
    return _CITATION.match(code) is not None


def is_bibliography(code: str) -> bool:
    return _BIBLIOGRAPHY.match(code) is not None


def is_table_of_contents(code: str) -> bool:
    return _TABLE_OF_CONTENTS.match(code) is not None


def works_cited(code: str, data: str) -> list[Reference]:
    """`data` is the Base64 in which EndNote keeps long codes. A spoilt code gives no works: its text still links."""
    try:
        if mendeley := _MENDELEY_TAG.match(code):
            items = _csl_items(_from_base64(code[mendeley.end() :]))
        elif "EN.CITE" in code[:40]:
            items = _endnote_items(code if "<EndNote>" in code else _from_base64(data))
        else:
            items = _csl_items(code)
        works = [reference_from_csl(item) for item in items if isinstance(item, dict)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError):
        return []
    return [work for work in works if work.title or work.authors]


def _from_base64(text: str) -> str:
    return decode_text(base64.b64decode(text).rstrip(b"\0"), "field")


def _csl_items(code: str) -> list[Any]:
    citation = _DECODER.raw_decode(code, code.index("{"))[0]
    return [item.get("itemData") for item in citation["citationItems"]]


def _endnote_items(code: str) -> list[Any]:
    root = parse_xml(code[code.index("<EndNote>") : code.rindex(">") + 1], "field")
    return [_as_csl(cite) for cite in root.iter("Cite") if cite.get("Hidden") != "1"]


def _as_csl(cite: Element) -> dict[str, Any]:
    """A citation without its record still has the first author and the year."""
    item: dict[str, Any] = {key: text_of(cite.find(f"record/{path}")) for key, path in _ENDNOTE_FIELDS.items()}
    authors = cite.findall("record/contributors/authors/author") or cite.findall("Author")
    item["author"] = [{"family": _family_name(name)} for name in map(text_of, authors) if name]
    item["issued"] = {"raw": text_of(cite.find("record/dates/year")) or text_of(cite.find("Year"))}
    accession = text_of(cite.find("record/accession-num"))
    if accession.isdecimal() and "pubmed" in text_of(cite.find("record/urls")).lower():
        item["PMID"] = accession
    return item


def _family_name(name: str) -> str:
    """EndNote reads `Ames, Jo` and `Jo Ames` alike, and an organisation's name ends in a comma."""
    return name.partition(",")[0] if "," in name else name.rpartition(" ")[2]
