"""What a work is recognised by, freed of the ways in which lists print it."""

import html
import re
import unicodedata

import msgspec

from cca_toolkit._papers.reference_fields import find_doi
from cca_toolkit._records import Reference
from cca_toolkit._text.patterns import DASH

# In letters. A shorter title, such as "Introduction", does not name a work by itself.
DISTINCTIVE_TITLE = 30
_AUTHORS_KEPT = 3

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f\u02c6-\u02dd]")
# Letters that have no decomposition, and Greek ones, which some lists spell out.
_RESPELLED = str.maketrans(
    dict(zip("øłđıæœαβγδκμ", "o l d i ae oe alpha beta gamma delta kappa mu".split(), strict=True))
    | dict.fromkeys("´¨`'’", "")
    | {"&": " and "}
)
_INLINE_TAG = re.compile(r"</?(?:i|b|em|sub|sup|italic|bold|scp?)>", re.IGNORECASE)
_NUMERAL = re.compile(r"\d+|i{1,3}|iv|vi{0,3}|ix|[b-z]")
# What is left of a DOI that broke at the end of a line is common to a whole journal.
_DOI_STUB = re.compile(
    r".*[-/_(]|10\.\d+/(?:(?:j|journal|annurev|pnas|science)(?:[.-][a-z]+)*|s\d{5}|\d{4}-\d{3}[\dx])"
)
_NOT_A_LOCATOR = re.compile(
    r"""(?:https?://|www\.|\b10\.\d{4,9}/|arxiv:|abs/|pmc(?=\d))\S+
    | \b(?:accessed|retrieved|epub|isbn)\b.*
    | (?<![\w:–-])\d{7,8}\b(?![–-])                                 # a PMID
    | (?<=[\d,]\s)(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sept?|oct|nov|dec)\b\.?(?:\s\d\d?(?=\s?;))?
    | (?<=\d)\s?\((?:suppl\.?\s?|pt\.?\s?)?[\d\s–/-]{1,7}\)         # an issue
    | \b(?:vol(?:ume)?|no|issue|pp?|pages?|article|suppl)\b""",
    re.VERBOSE,
)
_NUMBER = re.compile(rf"\b[a-z]?(\d+)[a-z]?\b(\s?{DASH}+\s?[a-z]?\d+)?")
_RUN_OF_NUMBERS = re.compile(r"(?:\b[a-z]?\d++[a-z]?\b\W*+)++")


class Traits(msgspec.Struct, frozen=True, gc=False, kw_only=True):
    """What is not known is empty, or 0. Titles and texts have no spaces, so that a broken word does no harm."""

    doi: str = ""
    pmid: str = ""
    title: str = ""
    numerals: str = ""
    """Those of the title, and its lone letters, which tell part I from part II and hepatitis B from C."""
    author: str = ""
    """The last word of the first author's name."""
    authors: str = ""
    year: int = 0
    volume: str = ""
    page: str = ""
    text: str = ""
    """The whole entry, where there is too little else to go by."""
    is_entry: bool = False
    """False for a paper's description of itself."""


def traits_of(reference: Reference) -> Traits:
    title_words = words_of(_INLINE_TAG.sub("", html.unescape(reference.title or "")))
    title = "".join(title_words)
    names = [word for word in words_of("".join(reference.authors[:1])) if word[1:] and word not in ("jr", "sr")]
    volume, page = volume_and_page(reference.raw or "", reference.year)
    doi = find_doi((reference.doi or "").lower()) or ""
    pmid = "".join(filter(str.isdecimal, reference.pmid or "")).lstrip("0")
    return Traits(
        doi="" if _DOI_STUB.fullmatch(doi) else doi,
        pmid=pmid,
        title=title,
        numerals=" ".join(filter(_NUMERAL.fullmatch, title_words)),
        author=names[-1] if names else "",
        authors="".join(words_of(" ".join(reference.authors[:_AUTHORS_KEPT]))),
        year=reference.year or 0,
        is_entry=bool(reference.raw),
        volume=volume,
        page=page,
        text="" if reference.year and len(title) >= DISTINCTIVE_TITLE else "".join(words_of(reference.raw or "")),
    )


def words_of(text: str) -> list[str]:
    folded = text.casefold().translate(_RESPELLED)
    return _WORD.findall(folded if folded.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", folded)).lower())


def volume_and_page(raw: str, year: int | None) -> tuple[str, str]:
    """From the entry's last run of numbers, whatever its style: `22(4): 322-7`, `22, 4, 322`, `vol. 22, p. 322`."""
    text = raw.lower()
    if year:
        text = re.sub(rf"(?<![\w./–-]){year}[a-z]?\b(?![–-]|\.\d)", "0000", text, count=1)
    for run in reversed(_RUN_OF_NUMBERS.findall(_NOT_A_LOCATOR.sub(" ", text))):
        numbers = [(number.lstrip("0"), to) for number, to in _NUMBER.findall(run) if number.strip("0")]
        if len(numbers) > 1:
            ranges = [number for number, to in numbers[1:3] if to]
            return numbers[0][0], ranges[-1] if ranges else numbers[:3][-1][0]
    return "", ""
