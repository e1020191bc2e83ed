"""The fields of a reference, from its printed text."""

import re
from string import ascii_lowercase
from urllib.parse import unquote

from cca_toolkit._papers.draft import Entry
from cca_toolkit._records import Reference
from cca_toolkit._text.patterns import CAPITAL, ET_AL, NAME_WORD, PARTICLE, UNDATED, YEAR, word_set

_LABEL = re.compile(
    r"""(?:\[\s?(?P<bracketed>\d{1,4}|[A-Z][^\W\d_]{0,7}\s?[+⁺]?\s?\d\d[a-z]?)\s?\][.:]?\s*
    |\((?P<parenthesised>\d{1,3})\)\s*
    |(?P<bare>\d{1,3}|1[0-4]\d\d)(?:\s?[.)](?!\d)\s*|\s+(?=[^\W\d]|[“"(])|(?=[A-Z][a-z])))""",
    re.VERBOSE,
)
_DOI = re.compile(r"10\.\d{4,9}/[^\s\"]+")
_PMID = re.compile(r"(?:PMID|PubMed)\s?:?\s?(\d{1,9})\b")
_ADDRESS = re.compile(r"https?://\S+|\b10\.\d{4,9}/\S+|arXiv:\s?\S+|abs/\S+|(?i:accessed|retrieved|cited)[^\])]{0,26}")
_DATE = re.compile(rf"(?<!\d)(?P<year>{YEAR})(?:(?P<letter>[a-z])\b|(?!\d))")
_PAGE_RANGE = re.compile(r"\d{1,6}\s?[-–]{1,2}\s?\d{1,6}")
_BRACKETED_DATE = re.compile(rf"\((?P<year>{YEAR})(?P<letter>[a-z])?[),]")
_EDITORS = r"\(?[Ee]d(?:itor)?s?\b\.?\)?[\s.,]{0,3}"
_MONTH_AND_DAY = r",[^)]{0,20}\)"
_DATE_AFTER_AUTHORS = re.compile(
    rf"""[\s.,:]{{0,4}}(?:{_EDITORS})?
    \(?(?:(?P<year>{YEAR})(?P<letter>[a-z])?\b|{UNDATED})(?:{_MONTH_AND_DAY})?\)?""",
    re.VERBOSE,
)
# Some lists head each entry with its marker: `Ames & Roy (2011) Ames J, Roy P. 2011.`
_MARKER_AS_HEAD = re.compile(rf"([^\W\d_]{{2,30}})\b[^()\d]{{0,80}}\({YEAR}[a-z]?\)\s(?=\1\b)")
_PART = re.compile(r"(?:^|(?<=[;.] ))\(?([a-z])\)\s")

_PARTICLES = rf"(?:(?:{PARTICLE}|[Vv]om|op|af)\s){{0,3}}"
_FURTHER_FAMILY_WORD = rf"\s{_PARTICLES}(?={CAPITAL}[^\W\dA-Z]){NAME_WORD}"
_FAMILY = rf"(?P<family>{_PARTICLES}{NAME_WORD}(?:{_FURTHER_FAMILY_WORD}){{0,2}})"
_DOTTED_INITIALS = rf"(?:{CAPITAL}[a-z]?\.|{CAPITAL}(?=-{CAPITAL}\.))(?:\s?[-‐]?(?:{CAPITAL}\.|(?<=-)[a-z]\.)){{0,4}}"
# The look-ahead leaves the `A` of `Roy P A study of` to the title.
_BARE_INITIALS = rf"{CAPITAL}(?:[-‐]?{CAPITAL}|\s{CAPITAL}(?!\w|\s[a-z]{{4}})){{0,3}}(?![^\W\d]|\d\b)"
_JUNIOR = r"(?:,?\s(?:Jr|Sr|II|III|2nd|3rd|4th)\b\.?)?"
_GIVEN_NAMES = rf"(?:{NAME_WORD}\s)(?:(?:{CAPITAL}\.\s?|(?!{PARTICLE}\s){NAME_WORD}\s)){{0,3}}"
_SINGLE_FAMILY = rf"(?P<family>{_PARTICLES}(?!{CAPITAL}{{1,3}}\b(?![-’'])){NAME_WORD})"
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
_BEFORE_YEARS = word_set("After Around Before By During From In Since Until")
_ORGANISATION = re.compile(
    r"""\b(?:Organi[sz]ation|Team|Group|Institute|Committee|Council|Association|Society|Consortium|Agency|Department
    |Ministry|Commission|Nations|Bank|Office|Bureau|Cent(?:re|er)s?|University|Foundation|Service|Survey|Union
    |Inc|Ltd|Corporation)\b""",
    re.VERBOSE,
)
_CORPORATE_AUTHOR = re.compile(r"[^\W\d_][^.(:,\d]{1,120}?(?=\s?[.(:,]|\s\d{4}|\Z)")
_SENTENCE_GOES_ON = re.compile(r"(?<!\.),?\s(?!and\s|et\s|ed)[a-z]+\s")
_TITLE_AFTER_DATE = re.compile(r"(?!,?\s[a-z]+\s)[.,:]?\s[“\"‘(\[]?(?:[^\W\d]|\d[^\W\d])")
_QUOTED_TITLE = re.compile(r"[“\"‘](.{4,400}?)(?:[,.][”\"’]|[”\"’][,.])")
_TITLE_END = re.compile(
    r"""(?<!\b[A-Z])(?<!\bvs)(?<!\bsp)\.(?:\s(?![a-z]+\s)|\Z)  # a full stop, but not that of `E. coli`
    |(?<=[?!])\s(?=[A-Z])
    |,\s(?:(?:[A-Z][a-z]+\s)?[A-Z][a-z]*\.\s?[A-Z,]|in:)                           # a comma before the journal or book
    |\s\d{4}[\s;]\d                                            # year and volume, where nothing is punctuated""",
    re.VERBOSE,
)
_JOURNAL_AND_VOLUME = re.compile(
    r"(?:[A-Z][A-Za-z&]{0,7}\.\s|[A-Z][A-Za-z&]{0,20},?\s){1,7}\(?[A-Z]?\d+[,(:\s]|https?:|doi"
)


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
    """Whether the text opens as an entry does."""
    return starts_with_people(text) or starts_with_authors_and_date(text)


def starts_with_people(text: str) -> bool:
    """Several names, or one with initials. Two capitalised words alone could be anything."""
    people, end = _people(text)
    if people and _SENTENCE_GOES_ON.match(text, end):
        return False
    return len(people) > 1 or any(form.match(text) for form in (_INITIALS_AFTER, _INITIALS_FIRST, _MARKER_AS_HEAD))


def starts_with_authors_and_date(text: str) -> bool:
    if _MARKER_AS_HEAD.match(text):
        return True
    authors, end = _authors(text)
    if not authors or len(authors[0]) > 70 or authors[0].islower() or authors[0] in _BEFORE_YEARS:
        return False
    date = _DATE_AFTER_AUTHORS.match(text, end)
    return date is not None and _TITLE_AFTER_DATE.match(text, date.end()) is not None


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


def parse_entry(raw: str) -> Entry:
    """An entry without key or label."""
    reference = identified(raw)
    text = raw[head.end() :] if (head := _MARKER_AS_HEAD.match(raw)) else raw
    reference.authors, end = _authors(text)
    date = _DATE_AFTER_AUTHORS.match(text, end) if end else None
    reference.year, letter = _year_and_letter(date or _likeliest_date(raw))
    reference.title = _title(text[date.end() if date else end :].lstrip(" .,:;"))
    return Entry(reference, letter=letter)


def identified(raw: str) -> Reference:
    """A reference with its text, and the DOI and PMID printed in it."""
    pmid = _PMID.search(raw)
    return Reference(doi=find_doi(raw), pmid=pmid[1] if pmid else None, raw=raw or None)


def _authors(text: str) -> tuple[list[str], int]:
    """People or an organisation, and where their names end."""
    people, end = _people(text)
    corporate = _CORPORATE_AUTHOR.match(text) if len(people) < 2 else None
    if corporate and (not people or _ORGANISATION.search(corporate[0])):
        return [corporate[0].strip()], corporate.end()
    return people, end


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
            if gap and gap[0] == " ":
                # Names with no punctuation between them are all written alike; `Roy P. Vitamin D in` is one.
                was_dotted = name[0].endswith(".")
                name = first.match(raw, gap.end()) if first is _INITIALS_AFTER and "," not in name[0] else None
                name = name if name and name[0].endswith(".") == was_dotted else None
            else:
                name = gap and next(filter(None, (form.match(raw, gap.end()) for form in others)), None)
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
    title = rest[: end.start() if end else None].partition(" http")[0].strip(" .,")
    return title if len(title) > 3 and any(map(str.isalpha, title)) else None
