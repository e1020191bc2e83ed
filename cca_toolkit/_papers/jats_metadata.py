"""The works that a JATS article describes: itself, and those in its reference lists."""

from string import ascii_lowercase

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.reference_fields import dated, entries_from_text, find_doi, parse_entry, split_label
from cca_toolkit._papers.xml_parsing import Element, text_of
from cca_toolkit._records import Work

_CITATIONS = ("mixed-citation", "element-citation", "nlm-citation", "citation")
_TITLES = ("article-title", "chapter-title", "data-title", "part-title")
_NAMES = ("name", "string-name", "collab")
_STYLING = frozenset(("italic", "bold", "sup", "sub", "sc", "underline", "named-content", "styled-content"))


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
    for position, ref in enumerate(article.iter("ref"), 1):
        key = ref.get("id")
        label = text_of(ref.find("label")).strip("[]() .") or None
        citations = _distinct_citations(ref)
        if len(citations) == 1 and next(citations[0].iter(*_NAMES, *_TITLES, "year"), None) is None:
            printed_label, raw = split_label(_printed(citations[0]))
            found = entries_from_text(raw, key or label or printed_label or f"b{position - 1}", label or printed_label)
            found[0].reference.id = key or found[0].reference.id
            _add_identifiers(found[0], citations[0])
            for entry in found:
                entry.anchors = _anchors(ref, citations[0])
        else:
            found = []
            for index, citation in enumerate(citations):
                part = ascii_lowercase[index % 26] if len(citations) > 1 else ""
                entry = _structured_entry(citation)
                entry.label, entry.part, entry.anchors = label or entry.label, part, _anchors(ref, citation)
                own_key, ref_key = citation.get("id"), key or entry.label or f"b{position - 1}"
                goes_by_own_key = own_key and (index or (own_key in targeted and key not in targeted))
                entry.reference.id = own_key if goes_by_own_key else ref_key + (part if index else "")
                found.append(entry)
        entries += found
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


def _structured_entry(citation: Element) -> Entry:
    """The tagged fields, and from the printed text those that are not tagged."""
    label, raw = split_label(_printed(citation))
    authors = _authors(citation)
    year, letter = dated(text_of(next(citation.iter("year"), None)))
    title = text_of(next(citation.iter(*_TITLES), None))
    if not title and citation.get("publication-type", citation.get("citation-type")) != "journal":
        title = text_of(citation.find("source"))
    entry = parse_entry(raw, with_names=not (authors and title))
    reference = entry.reference
    reference.authors = authors or reference.authors
    is_untitled = citation.tag != "mixed-citation" and citation.find("source") is not None
    reference.title = title.rstrip(" .,") or (None if is_untitled else reference.title)
    if year:
        entry.letter = letter or (entry.letter if reference.year == year else "")
        reference.year = year
    entry.label = label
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
    """Fields that have no punctuation between them get a space."""
    pieces = [citation.text or ""]
    for child in citation:
        if child.tag != "label":
            text = _printed(child) if len(child) else child.text or ""
            touches = child.tag not in _STYLING and not pieces[-1].endswith(("(", "[", "-", "–", ":", ";", "/"))
            pieces.append(f" {text}" if touches else text)
        if child.tail:
            pieces.append(child.tail)
    return " ".join("".join(pieces).split())
