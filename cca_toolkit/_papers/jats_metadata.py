"""The works that a JATS article describes: itself, and those in its reference lists."""

from string import ascii_lowercase

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.reference_fields import (
    dated,
    entries_from_text,
    find_doi,
    identified,
    parse_entry,
    split_label,
)
from cca_toolkit._papers.xml_parsing import Element, text_of
from cca_toolkit._records import Work
from cca_toolkit._text.patterns import word_set

_CITATIONS = ("mixed-citation", "element-citation", "nlm-citation", "citation")
_TITLES = ("article-title", "chapter-title", "data-title", "part-title")
_NAMES = ("name", "string-name", "collab")
_NAME_PARTS = word_set("surname given-names suffix prefix etal taxon-name-part")
_NUMBERS = word_set("volume issue fpage elocation-id")
_STYLING = word_set("italic bold sup sub sc underline named-content styled-content")


def citing_work(article: Element) -> Work:
    meta = article.find("front/article-meta")
    if meta is None:
        return Work()
    identifiers = {element.get("pub-id-type"): text_of(element) for element in reversed(meta.findall("article-id"))}
    authors = [
        _family_name(name)
        for contributor in meta.iterfind("contrib-group/contrib")
        if contributor.get("contrib-type", "author") == "author"
        and (name := next(contributor.iter(*_NAMES), None)) is not None
    ]
    years = [dated(text_of(year))[0] for year in meta.iterfind("pub-date/year")]
    return Work(
        title=text_of(meta.find("title-group/article-title")) or None,
        authors=[author for author in authors if author],
        year=min(filter(None, years), default=None),
        doi=find_doi(identifiers.get("doi", "")),
        pmid=identifiers.get("pmid"),
    )


def entries_of(article: Element) -> list[Entry]:
    targeted = {target for xref in article.iter("xref") for target in xref.get("rid", "").split()}
    entries: list[Entry] = []
    for position, ref in enumerate(article.iter("ref")):
        citations = _distinct_citations(ref)
        printed_label, raw = split_label(_printed(citations[0]))
        label = text_of(ref.find("label")).strip("[]() .") or printed_label
        key = ref.get("id") or label or f"b{position}"
        if len(citations) == 1 and next(citations[0].iter(*_NAMES, *_TITLES, "year"), None) is None:
            parts = entries_from_text(raw, key, label)
            parts[0].reference.id = key
            _add_identifiers(parts[0], citations[0])
            for entry in parts:
                entry.anchors = _anchors(ref, citations[0])
            entries += parts
            continue
        for index, citation in enumerate(citations):
            entry = _structured_entry(citation, _printed(citation) if index else raw)
            entry.label, entry.anchors = label, _anchors(ref, citation)
            entry.part = ascii_lowercase[index % 26] if len(citations) > 1 else ""
            # Whichever id the text points to must be some reference's id.
            own_key = citation.get("id")
            goes_by_own_key = own_key and (index or (own_key in targeted and key not in targeted))
            entry.reference.id = own_key if goes_by_own_key else key + (entry.part if index else "")
            entries.append(entry)
    return entries


def _anchors(ref: Element, citation: Element) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (ref.get("id"), citation.get("id")))))


def _distinct_citations(ref: Element) -> list[Element]:
    """Several citations of one kind are several works; of different kinds, one work written out twice."""
    alternatives = ref.find("citation-alternatives")
    holder = ref if alternatives is None else alternatives
    by_kind = [found for kind in _CITATIONS if (found := holder.findall(kind))]
    if not by_kind:
        return [ref]
    best = max(by_kind, key=lambda found: next(found[0].iter(*_NAMES), None) is not None)
    return best if alternatives is None else best[:1]


def _structured_entry(citation: Element, raw: str) -> Entry:
    """The tagged fields, and from the printed text those that are not tagged."""
    authors = _authors(citation)
    year, letter = dated(text_of(next(citation.iter("year"), None)))
    title = text_of(next(citation.iter(*_TITLES), None))
    if not title and citation.get("publication-type", citation.get("citation-type")) != "journal":
        title = text_of(citation.find("source"))
    entry = Entry(identified(raw)) if authors and title and year else parse_entry(raw)
    reference = entry.reference
    reference.authors = authors or reference.authors
    is_untitled = citation.tag != "mixed-citation" and citation.find("source") is not None
    reference.title = title.rstrip(" .,") or (None if is_untitled else reference.title)
    if year:
        # The letter of `2012b` is sometimes left outside the tag.
        reference.year, entry.letter = year, letter or dated(raw[max(0, raw.find(str(year))) :])[1]
    _add_identifiers(entry, citation)
    return entry


def _add_identifiers(entry: Entry, citation: Element) -> None:
    for element in citation.iter("pub-id", "ext-link", "object-id"):
        kind = (element.get("pub-id-type") or element.get("ext-link-type") or "").lower()
        address = element.get("{http://www.w3.org/1999/xlink}href", "")
        if kind in ("pmid", "pubmed"):
            entry.reference.pmid = next(filter(str.isdigit, (text_of(element), address)), entry.reference.pmid)
        elif kind == "doi" or not entry.reference.doi:
            entry.reference.doi = find_doi(text_of(element)) or find_doi(address) or entry.reference.doi


def _authors(citation: Element) -> list[str]:
    """Editors stand in only where there are no authors."""
    authors: list[str] = []
    editors: list[str] = []
    for child in citation:
        if child.tag in _NAMES:
            authors.append(_family_name(child))
        elif child.tag == "person-group":
            names = authors if child.get("person-group-type", "author") in ("author", "allauthors") else editors
            names += (_family_name(name) for name in child if name.tag in _NAMES)
    return list(filter(None, authors or editors))


def _family_name(name: Element) -> str:
    if name.tag == "collab":
        return " ".join((name.text or "").split()) or text_of(name)
    for part in name:
        if part.tag == "surname":
            return text_of(part)
    return next(iter(parse_entry(text_of(name)).reference.authors), text_of(name))


def _printed(citation: Element) -> str:
    """The citation as a reader would see it. Where the file leaves the punctuation to a stylesheet, some is added."""
    return " ".join(_punctuated(citation).split())


def _punctuated(parent: Element) -> str:
    text = parent.text or ""
    previous = None
    for child in parent:
        tag = child.tag
        if tag != "label":
            if previous and tag not in _STYLING and previous not in _STYLING:
                text = text.rstrip() + _separator(previous, tag, text)
            text += _punctuated(child) if len(child) else child.text or ("et al." if tag == "etal" else "")
        tail = child.tail or ""
        text += tail
        previous = None if tail.strip() or tag == "label" else tag
    return text


def _separator(previous: str, tag: str, text: str) -> str:
    if (previous, tag) == ("fpage", "lpage"):
        return "–"
    if (
        tag in _NAME_PARTS
        or previous == "given-names"
        or "x" in (previous, tag)
        or text.rstrip().endswith((",", ":", ";"))
    ):
        return " "
    if tag in _NAMES or tag in _NUMBERS:
        return ", "
    return " " if text.rstrip().endswith((".", "?", "!")) else ". "
