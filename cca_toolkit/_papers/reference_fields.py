"""The fields of a reference, from its printed text."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from cca_toolkit._papers.draft import Entry
from cca_toolkit._records import Reference
from cca_toolkit._text.patterns import CAPITAL, ET_AL, NAME_WORD, PARTICLE, UNDATED, YEAR

_LABEL = re.compile(
    r"""(?:\[\s?(?P<bracketed>\d{1,4}|[A-Z][^\W\d_]{0,7}\s?[+⁺]?\s?\d\d[a-z]?)\s?\][.:]?\s*
    |\((?P<parenthesised>\d{1,3})\)\s*
    |(?P<bare>\d{1,3}|1[0-4]\d\d)(?:\s?[.)](?!\d)\s*|\s+(?=[^\W\d]|[“"(])|(?=[A-Z][a-z])))""",
    re.VERBOSE,
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_PMID = re.compile(r"(?:PMID|PubMed)\s?:?\s?(\d{1,9})\b")
_ADDRESS = re.compile(r"https?://\S+|\b10\.\d{4,9}/\S+|arXiv:\s?\S+|abs/\S+|(?i:accessed|retrieved|cited)[^\])]{0,26}")
_DATE = re.compile(rf"(?<!\d)(?P<year>{YEAR})(?:(?P<letter>[a-z])\b|(?!\d))")
_PAGE_RANGE = re.compile(r"\d+\s?[-–]+\s?\d+")
_BRACKETED_DATE = re.compile(rf"\((?P<year>{YEAR})(?P<letter>[a-z])?[),]")
_DATE_AFTER_AUTHORS = re.compile(
    rf"[\s.,:]*(?:\(?[Ee]d(?:itor)?s?\b\.?\)?[\s.,]*)?\(?(?:(?P<year>{YEAR})(?P<letter>[a-z])?\b|{UNDATED})(?:,[^)]{{0,20}}\))?\)?"
)
_PART = re.compile(r"(?:^|(?<=[;.] ))\(?([a-z])\)\s")

_FAMILY = rf"(?P<family>(?:{PARTICLE}\s){{0,3}}{NAME_WORD}(?:\s(?:{PARTICLE}\s){{0,2}}(?={CAPITAL}[^\W\dA-Z]){NAME_WORD}){{0,2}})"
_DOTTED_INITIALS = rf"(?:{CAPITAL}[a-z]?\.|{CAPITAL}(?=-))(?:\s?-?(?:{CAPITAL}\.|(?<=-)[a-z]\.)){{0,4}}"
_BARE_INITIALS = rf"{CAPITAL}(?:[-‐ ]?{CAPITAL}){{0,3}}(?![^\W\d])"
_JUNIOR = r"(?:,?\s(?:Jr|Sr|II|III|2nd|3rd)\b\.?)?"
_GIVEN_NAMES = rf"(?:{NAME_WORD}\s)(?:(?:{CAPITAL}\.\s?|(?!{PARTICLE}\s){NAME_WORD}\s)){{0,3}}"
_SINGLE_FAMILY = rf"(?P<family>(?:{PARTICLE}\s){{0,3}}(?!{CAPITAL}\b){NAME_WORD})"
_NAME_ENDS = r"(?=\s?(?:[,.:;(&]|and\s|et\sal|\d{4}|\Z))"

_INITIALS_AFTER = re.compile(
    rf"(?!{CAPITAL}\b(?!['’])){_FAMILY}\s?,?\s(?:{_DOTTED_INITIALS}|{_BARE_INITIALS}){_JUNIOR}"
)
_INITIALS_FIRST = re.compile(rf"(?:{_DOTTED_INITIALS}\s?|{_BARE_INITIALS}\s){_FAMILY}{_JUNIOR}{_NAME_ENDS}")
_GIVEN_FIRST = re.compile(rf"{_GIVEN_NAMES}{_SINGLE_FAMILY}{_JUNIOR}{_NAME_ENDS}")
_GIVEN_AFTER = re.compile(rf"{_SINGLE_FAMILY},\s{NAME_WORD}(?:\s{CAPITAL}\.|\s{NAME_WORD}){{0,2}}{_NAME_ENDS}")
# For each way of writing the first author, the ways in which the others may follow.
_NAME_FORMS = (
    (_INITIALS_AFTER, (_INITIALS_AFTER, _INITIALS_FIRST)),
    (_INITIALS_FIRST, (_INITIALS_FIRST, _GIVEN_FIRST)),
    (_GIVEN_FIRST, (_GIVEN_FIRST, _INITIALS_FIRST)),
    (_GIVEN_AFTER, (_GIVEN_FIRST, _GIVEN_AFTER, _INITIALS_FIRST)),
)
_BETWEEN_NAMES = re.compile(r"\s?[,;]?\s(?:and|&)\s|\s?[,;]\s?(?:(?:\.\s?\.\s?\.|…)\s?&?\s?)?|\s")
_ET_AL = re.compile(rf"[\s,;]*{ET_AL}")
_ORGANISATION = re.compile(
    r"""\b(?:Organi[sz]ation|Team|Group|Institute|Committee|Council|Association|Society|Consortium|Agency|Department
    |Ministry|Commission|Nations|Bank|Office|Bureau|Cent(?:re|er)s?|University|Foundation|Service|Survey|Union)\b""",
    re.VERBOSE,
)
_CORPORATE_AUTHOR = re.compile(r"[^\W\d_][^.(:,\d]{1,120}?(?=\s?[.(:,]|\s\d{4}|\Z)")
_QUOTED_TITLE = re.compile(r"[“\"‘](.{4,400}?)[,.]?[”\"’](?!\w)")
_TITLE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bvs)(?<!\bsp)\.(?:\s(?![a-z]+\s)|\Z)|(?<=[?!])\s(?=[A-Z])|,\s(?:[A-Z][a-z]*\.|in:)"
)
_JOURNAL_AND_VOLUME = re.compile(r"(?:[A-Z][\w&]*\.?\s){1,7}\(?\d|[A-Z][a-z]{0,7}\.\s[A-Z][a-z]{0,7}\.|https?:|doi")


def find_doi(text: str) -> str | None:
    found = _DOI.search(unquote(text))
    if not found:
        return None
    doi = found[0].rstrip(".,;>]")
    return doi[:-1] if doi.endswith(")") and doi.count(")") > doi.count("(") else doi


def dated(text: str) -> tuple[int | None, str]:
    """The first year in a text, and its letter."""
    return _year_and_letter(_DATE.search(text))


def split_label(text: str) -> tuple[str | None, str]:
    """The label that an entry begins with, if any, and the rest."""
    label = _LABEL.match(text)
    return (label[label.lastgroup or 0], text[label.end() :]) if label else (None, text)


def starts_with_authors(text: str) -> bool:
    """Whether the text opens as an entry does: with initials beside a name, or with names and a year."""
    authors, end = _people(text)
    if authors and (len(authors) > 1 or _INITIALS_AFTER.match(text) or _INITIALS_FIRST.match(text)):
        return True
    corporate = _CORPORATE_AUTHOR.match(text)
    end = end or (corporate.end() if corporate and corporate.end() < 70 and text[0].isupper() else 0)
    date = _DATE_AFTER_AUTHORS.match(text, end) if end else None
    return date is not None and text[date.end() : date.end() + 1] in (".", " ", ":", ",") and date.end() < len(text) - 5


def entries_from_text(raw: str, key: str, label: str | None) -> list[Entry]:
    """One entry, or one for each of its parts `a) ...; b) ...`."""
    _, *pieces = _PART.split(raw)
    letters, texts = pieces[::2], pieces[1::2]
    if len(letters) < 2 or not _PART.match(raw) or not ascii_lowercase.startswith("".join(letters)):
        letters, texts = [""], [raw]
    entries = [parse_entry(text.rstrip("; ")) for text in texts]
    for entry, part in zip(entries, letters, strict=True):
        entry.reference.id, entry.label, entry.part = key + part, label, part
    return entries


def parse_entry(raw: str, with_names: bool = True) -> Entry:
    """An entry without key or label. `with_names=False` spares the search for authors and title."""
    pmid = _PMID.search(raw)
    reference = Reference(doi=find_doi(raw), pmid=pmid[1] if pmid else None, raw=raw or None)
    end = 0
    if with_names:
        reference.authors, end = _people(raw)
        corporate = _CORPORATE_AUTHOR.match(raw)
        if corporate and (not end or (len(reference.authors) == 1 and _ORGANISATION.search(corporate[0]))):
            reference.authors, end = [corporate[0].strip()], corporate.end()
    date = _DATE_AFTER_AUTHORS.match(raw, end) if end else None
    reference.year, letter = _year_and_letter(date or _likeliest_date(raw))
    if with_names:
        reference.title = _title(raw[date.end() if date else end :].lstrip(" .,:;"))
    return Entry(reference, letter=letter)


def _year_and_letter(date: re.Match[str] | None) -> tuple[int | None, str]:
    return (int(date["year"]), date["letter"] or "") if date and date["year"] else (None, "")


def _likeliest_date(raw: str) -> re.Match[str] | None:
    """Titles, page numbers and addresses hold years too. The date is in brackets, or before the volume, or last."""
    text = _ADDRESS.sub(" ", raw)
    if bracketed := _BRACKETED_DATE.search(text):
        return bracketed
    dates = list(_DATE.finditer(_PAGE_RANGE.sub(" ", text))) or list(_DATE.finditer(text))
    set_apart = [date for date in dates if date["letter"] or date.string[date.end() : date.end() + 1] == ";"]
    return next(iter(set_apart), None) or (dates[-1] if dates else None)


def _people(raw: str) -> tuple[list[str], int]:
    """The family names that the text opens with, and where they end."""
    best: tuple[list[str], int] = ([], 0)
    for first, others in _NAME_FORMS:
        families, end = [], 0
        name = first.match(raw)
        while name:
            families.append(name["family"])
            end = name.end()
            gap = _BETWEEN_NAMES.match(raw, end)
            if not gap or (gap[0] == " " and (raw[end - 1] == "." or first is not _INITIALS_AFTER)):
                break
            name = next(filter(None, (form.match(raw, gap.end()) for form in others)), None)
        if end and (et_al := _ET_AL.match(raw, end)):
            end = et_al.end()
        # `Jo K. Ames, Pat Roy` also opens like `Jo K.`, but that reading stops short.
        if end > best[1] and (not best[0] or len(families) > 1 or _DATE_AFTER_AUTHORS.match(raw, end)):
            best = (families, end)
        if len(best[0]) > 1:
            break
    return best


def _title(rest: str) -> str | None:
    if quoted := _QUOTED_TITLE.match(rest):
        return quoted[1]
    if _JOURNAL_AND_VOLUME.match(rest):
        return None
    end = _TITLE_END.search(rest)
    title = rest[: end.start() if end else None].strip(" .,")
    return title if len(title) > 3 and any(map(str.isalpha, title)) else None
