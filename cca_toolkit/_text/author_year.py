"""Author-year markers: `(Ames, 2011a,b)`, `Roy et al. (2010)`, `Tembo et al. 2017`.

Years are rare and capitals common, so the search starts from each year and looks back a bounded way for its authors.
"""

import re
from collections.abc import Iterator

from cca_toolkit._text.brackets import Brackets
from cca_toolkit._text.markers import Key, Marker, NameKey, Style
from cca_toolkit._text.patterns import (
    CAPITAL,
    ET_AL,
    LOCATOR,
    NAME_WORD,
    PARTICLE,
    SIGNAL,
    UNDATED,
    YEAR,
    word_set,
)

_LOOK_BACK = 140

_DATE = rf"(?:{YEAR}(?:/{YEAR})?(?:[a-r]{{1,3}})?(?!\w|[.,]\d{{1,3}}\b|\s?%)|{UNDATED})"
_FURTHER_LETTER = r"(?<=[a-z])\s?[,;]\s?[a-h](?=\s?[,;)\]]|$)"
_DATES = re.compile(rf"(?<![\w/–-]){_DATE}(?:{_FURTHER_LETTER}|\s?(?:[,;]|,?\s?(?:and|&))\s?{_DATE}){{0,12}}")
# `re` skips ahead to a plain first character many times faster than it tries `_DATES` at every offset.
_YEAR_START = re.compile(r"[12]\d\d\d")
_DATE_START = re.compile(rf"[12]\d\d\d|{UNDATED}")
_HINTS_OF_UNDATED = ("n press", "n Press", "n\npress", "n.d", "n. d", "orthcoming", "o appear", "ubmitted", "r review")
_ONE_DATE = re.compile(rf"(?P<year>{YEAR}|{UNDATED})(?:/{YEAR})?(?P<letters>[a-z]*)|\b(?P<further>[a-h])\b")

_NAME = rf"(?:{PARTICLE}\s){{0,3}}{NAME_WORD}(?:\s(?:(?:{PARTICLE}|of|for|on|the)\s){{0,2}}{NAME_WORD}){{0,4}}"
_INITIALS = rf"(?:,?\s(?:{CAPITAL}\.\s?){{1,3}}|,?\sJr\b\.?)"
_AND = r"(?:\s?,)?\s{1,2}(?:and|&|und|et|y)\s{1,2}|\s?&\s?"
_AUTHORS_BEFORE_DATE = re.compile(
    rf"""(?<![\w'’-])
    (?P<names>{_NAME}{_INITIALS}?(?:\s?,\s{{1,2}}{_NAME}){{0,6}}+(?:(?:{_AND}){_NAME})?+)
    (?P<et_al>(?:\s?,)?\s{{0,2}}{ET_AL})?
    (?P<possessive>\s?['’]s?)?
    (?:(?:\s?,)?\s{{0,2}}(?P<opener>[(\[])\s?(?:{SIGNAL}[\s,]{{0,3}}){{0,2}}|\s?(?P<comma>,)?\s{{0,2}})
    \Z""",
    re.VERBOSE,
)
_NAME_IN_LIST = re.compile(_NAME)
_FIRST_WORD = re.compile(r"\S+\s*")
_LAST_SURNAME = re.compile(rf"(?<!\S)(?:{PARTICLE}\s){{0,3}}\S+\Z")
_HAS_AND = re.compile(_AND)
_LOCATOR = re.compile(LOCATOR)
_OPENS_ITEM = re.compile(
    rf"(?:[(\[;,:]|\b(?:{SIGNAL}|in|by|from|after|following))\s{{0,2}}(?:[Tt]he\s|(?:[A-Z]\.\s?){{1,3}})?\Z", re.VERBOSE
)
_CLOSES_ITEM = re.compile(r"\s{0,2}(?:\.?\s?[)\];,]|\Z|and\b|for\b)")
_CLOSES_BRACKET = re.compile(r"(?:,\s?\d{1,4}(?:[-–]\d{1,4})?)?\s{0,2}[)\]]")

# Capitalised words that come before a name or a year without being a name.
_NOT_NAMES = word_set(
    """A About According Accordingly Additionally After Again Also Alternatively Although An And Around As At Because
    Before Besides Between Both But By Cf Circa Compare Consequently Conversely Copyright During Earlier Early Eq
    Equation Even Fig Figure Finally First Following For From Further Furthermore Hence Here However If Importantly In
    Indeed Initially Instead Interestingly It Last Lastly Late Later Like Likewise Meanwhile Moreover Nevertheless Next
    Nonetheless Notably Of On Only Originally Our Overall Previously Recently Second Section See Similarly Since
    Specifically Subsequently Table That The Then Therefore These Third This Though Through Thus To Unfortunately Unlike
    Until Using Version We When Where Whereas While Whilst With Within Year Yet"""
)
# Some of these are family names too, so the reference list has the last word.
_TIMES_OF_YEAR = word_set(
    """January February March April May June July August September October November December Jan Feb Mar Apr Jun Jul
    Aug Sep Sept Oct Nov Dec Spring Summer Autumn Fall Winter"""
)


def find_author_year(text: str, brackets: Brackets) -> Iterator[Marker]:
    """A marker for each run of years with its authors. Brackets around the authors are left to the segment."""
    floor = 0
    for start in (_DATE_START if any(hint in text for hint in _HINTS_OF_UNDATED) else _YEAR_START).finditer(text):
        dates = _DATES.match(text, start.start()) if start.start() >= floor else None
        if dates:
            authors = _authors_before(text, max(floor, dates.start() - _LOOK_BACK), dates.start())
            # `in Press et al. (1992)` was no date after all.
            floor = dates.end() if dates[0][0].isdigit() else floor
            if marker := authors and _marker(text, authors, dates, brackets):
                floor = marker.end
                yield marker


def _authors_before(text: str, floor: int, end: int) -> re.Match[str] | None:
    """No list of authors holds a semicolon or, but for the last, a bracket. Starting there saves most of the search."""
    floor = max(floor, text.rfind(";", floor, end) + 1, text.rfind(")", floor, end) + 1)
    return _AUTHORS_BEFORE_DATE.search(text, floor, end)


def _marker(text: str, authors: re.Match[str], dates: re.Match[str], brackets: Brackets) -> Marker | None:
    listed = _names(text, authors)
    if not listed:
        return None
    first, last_name = listed[0][0], listed[-1][1]
    end = locator.end() if (locator := _LOCATOR.match(text, dates.end())) else dates.end()
    opening = _OPENS_ITEM.search(text, max(0, first - 24), first)
    # An excerpt may begin or end inside a bracket, and then only the punctuation shows it.
    enclosed = brackets.around(dates.start()) is not None
    is_cut_off = not enclosed and bool(authors["opener"] or (opening and "(" in opening[0] and authors["comma"]))
    closes_item = is_cut_off or _CLOSES_ITEM.match(text, end) is not None
    parenthetical = not authors["opener"] and (enclosed or is_cut_off or text[end : end + 2].lstrip()[:1] in (";", ")"))
    whole_item = parenthetical and opening is not None
    paired = len(listed) > 1 and _HAS_AND.search(text, first, authors.end("names")) is not None
    is_acronym = last_name[-1].isupper()

    if authors["et_al"]:
        certain = True
    elif last_name.rpartition(" ")[2] in _TIMES_OF_YEAR:
        certain = False
    elif paired:
        certain = not is_acronym or bool(authors["opener"] or authors["comma"])
    elif authors["opener"]:
        certain = closes_item and not is_acronym
    elif parenthetical:
        certain = closes_item and whole_item and (not is_acronym or (bool(authors["comma"]) and len(listed) == 1))
    else:
        certain = dates[0][-1].islower() and dates[0][-2].isdigit()
    if not (certain or parenthetical or paired or authors["opener"] or authors["comma"]):
        return None

    if authors["opener"] and (closer := _CLOSES_BRACKET.match(text, end)):
        end = closer.end()
    start = _likely_start(listed if paired else listed[-1:], whole_item)
    keys = _keys(dates, tuple(listed), bool(authors["et_al"]))
    return Marker(start, end, Style.AUTHOR_YEAR, keys, narrative=not parenthetical, certain=certain)


def _names(text: str, authors: re.Match[str]) -> list[tuple[int, str]]:
    """The names with their offsets, less ordinary words and initials."""
    names = []
    for match in _NAME_IN_LIST.finditer(text, *authors.span("names")):
        start, name = match.start(), match[0]
        is_last = match.end() == authors.end("names")
        while (word := _FIRST_WORD.match(name)) and word[0].rstrip() in _NOT_NAMES:
            if is_last and word.end() == len(name) and authors["et_al"]:
                break
            start, name = start + word.end(), name[word.end() :]
        if len(name) > 1 and name != "Jr":
            names.append((start, name))
    return names


def _likely_start(names: list[tuple[int, str]], whole_item: bool) -> int:
    """In running text, capitalised words before a surname are seldom part of it: `the Dune Atlas Ames (2011)`."""
    start, first = names[0]
    surname = None if whole_item else _LAST_SURNAME.search(first)
    return start + surname.start() if surname else start


def _keys(dates: re.Match[str], names: tuple[tuple[int, str], ...], et_al: bool) -> list[Key]:
    keys: list[Key] = []
    year = ""
    for date in _ONE_DATE.finditer(dates.string, *dates.span()):
        year = date["year"] or year
        letters = date["letters"] or date["further"] or ""
        keys += [NameKey(date.start(), names, et_al, year, letter) for letter in list(letters) or [""]]
    return keys
