"""Author-year markers: `(Ames, 2011a,b)`, `Roy et al. (2010)`, `Okafor et al. 2019`.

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
    MONTHS,
    NAME_WORD,
    PARTICLE,
    SIGNAL,
    UNDATED,
    YEAR,
)

_LOOK_BACK = 140

_DATE = rf"(?:{YEAR}(?:/{YEAR})?(?:[a-z]{{1,3}})?(?!\w|[.,]\d{{1,3}}\b|\s?%)|{UNDATED})"
_FURTHER_LETTER = r"(?<=[a-z])\s?[,;]\s?[a-h](?=\s?[,;)\]]|$)"
_DATES = re.compile(
    rf"(?=[12IiFfTtSsUun])(?<![\w/–-]){_DATE}(?:{_FURTHER_LETTER}|\s?(?:[,;]|,?\s?(?:and|&))\s?{_DATE}){{0,12}}"
)
_ONE_DATE = re.compile(rf"(?P<year>{YEAR}|{UNDATED})(?:/{YEAR})?(?P<letters>[a-z]*)|\b(?P<further>[a-h])\b")

_NAME = rf"(?:{PARTICLE}\s){{0,3}}{NAME_WORD}(?:\s(?:(?:{PARTICLE}|of|for|on|the)\s){{0,2}}{NAME_WORD}){{0,4}}"
_INITIALS = rf"(?:,?\s(?:{CAPITAL}\.\s?){{1,3}}|,?\sJr\b\.?)"
_AND = r"(?:\s?,)?\s{1,2}(?:and|&|und|et|y)\s{1,2}|\s?&\s?"
_AUTHORS_BEFORE_DATE = re.compile(
    rf"""(?<![\w'’-])
    (?P<names>{_NAME}{_INITIALS}?(?:\s?,\s{{1,2}}{_NAME}){{0,6}}(?:(?:{_AND}){_NAME})?)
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
_OPENS_ITEM = re.compile(rf"(?:[(\[;,:]|\b(?:{SIGNAL}|in|by|from|after|following))\s{{0,2}}\Z", re.VERBOSE)
_CLOSES_ITEM = re.compile(r"\s{0,2}(?:[)\];,]|\Z|and\b|for\b)")
_CLOSES_BRACKET = re.compile(r"(?:,\s?\d{1,4}(?:[-–]\d{1,4})?)?\s{0,2}[)\]]")

# Capitalised words that come before a name or a year without being a name.
_NOT_NAMES = frozenset(
    """A About According Accordingly Additionally After Again Also Alternatively Although An And Around As At Because
    Before Besides Between Both But By Cf Circa Compare Consequently Conversely Copyright During Earlier Early Eq
    Equation Even Fig Figure Finally First Following For From Further Furthermore Hence Here However If Importantly In
    Indeed Initially Instead Interestingly It Last Lastly Late Later Like Likewise Meanwhile Moreover Nevertheless Next
    Nonetheless Notably Of On Only Originally Our Overall Previously Recently Second Section See Similarly Since
    Specifically Subsequently Table That The Then Therefore These Third This Though Through Thus To Unfortunately Unlike
    Until Using Version We When Where Whereas While Whilst With Within Year Yet""".split()  # noqa: SIM905
)
# Some of these are family names too, so the reference list has the last word.
_TIMES_OF_YEAR = frozenset(
    [*MONTHS, *(month[:3] for month in MONTHS), "Sept", "Spring", "Summer", "Autumn", "Fall", "Winter"]
)


def find_author_year(text: str, brackets: Brackets) -> Iterator[Marker]:
    """A marker for each run of years with its authors. Brackets around the authors are left to the segment."""
    floor = 0
    for dates in _DATES.finditer(text):
        authors = _AUTHORS_BEFORE_DATE.search(text, max(floor, dates.start() - _LOOK_BACK), dates.start())
        floor = dates.end()
        marker = authors and _marker(text, authors, dates, brackets)
        if marker:
            floor = marker.end
            yield marker


def _marker(text: str, authors: re.Match[str], dates: re.Match[str], brackets: Brackets) -> Marker | None:
    listed = _names(text, authors)
    if not listed:
        return None
    enclosed = not authors["opener"] and brackets.around(dates.start()) is not None
    end = locator.end() if (locator := _LOCATOR.match(text, dates.end())) else dates.end()
    closes_item = _CLOSES_ITEM.match(text, end) is not None
    # An excerpt may begin inside a bracket, and then only the punctuation shows it.
    parenthetical = enclosed or (not authors["opener"] and text[end : end + 2].lstrip()[:1] in (";", ")"))
    whole_item = parenthetical and _OPENS_ITEM.search(text, max(0, listed[0][0] - 24), listed[0][0]) is not None
    paired = len(listed) > 1 and _HAS_AND.search(text, listed[0][0], authors.end("names")) is not None
    names = listed if whole_item and (paired or len(listed) == 1) else _likely_authors(listed, paired, whole_item)

    several = bool(authors["et_al"]) or paired
    last_name = names[-1][1]
    if authors["opener"]:
        closer = _CLOSES_BRACKET.match(text, end)
        certain = several or (closes_item and not last_name.isupper())
        end = closer.end() if closer else end
    elif parenthetical:
        plain_name = len(listed) == 1 and (bool(authors["comma"]) or not last_name[-1].isupper())
        certain = bool(authors["et_al"]) or (closes_item and (paired or (whole_item and plain_name)))
    else:
        certain = bool(authors["et_al"]) or (paired and bool(authors["comma"]))
    if last_name.rpartition(" ")[2] in _TIMES_OF_YEAR and not authors["et_al"]:
        certain = False
    if not (certain or parenthetical or several or authors["opener"] or authors["comma"]):
        return None
    keys = _keys(dates, tuple(listed), bool(authors["et_al"]))
    return Marker(names[0][0], end, Style.AUTHOR_YEAR, keys, narrative=not parenthetical, certain=certain)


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


def _likely_authors(names: list[tuple[int, str]], paired: bool, whole_item: bool) -> list[tuple[int, str]]:
    """In running text, `In Kenya, Ames` and `Penn Treebank Ames` end in the one author."""
    if not paired:
        names = names[-1:]
    start, first = names[0]
    surname = None if whole_item else _LAST_SURNAME.search(first)
    return [(start + surname.start(), surname[0]), *names[1:]] if surname else names


def _keys(dates: re.Match[str], names: tuple[tuple[int, str], ...], et_al: bool) -> list[Key]:
    keys: list[Key] = []
    year = ""
    for date in _ONE_DATE.finditer(dates.string, *dates.span()):
        year = date["year"] or year
        letters = date["letters"] or date["further"] or ""
        keys += [NameKey(date.start(), names, et_al, year, letter) for letter in list(letters) or [""]]
    return keys
