"""Parts of regular expressions that markers and reference lists share. All are safe under `re.VERBOSE`."""

DASH = r"[-‐‑‒–—−]"
# `re` has no class for capitals. This is any letter but the common small ones.
CAPITAL = r"[^\W\d_a-zß-ÿα-ωа-яµ]"
PARTICLE = r"(?:[Vv][ao]n|[Dd](?:e[lnr]?|ell[ae]|[aiu]|[ao]s)|[Ll][ae]|[Tt]e[nr]|[Ee]l|zur?|bin|St\.)"
_LETTERS = r"[^\W\d_]{0,30}+"
# A hyphen, an accent that came loose from its letter, or an apostrophe that is no possessive.
_INSIDE_NAME = r"(?:[-‐‑´¨`\u0300-\u036f]|['’](?!s\b))"
NAME_WORD = rf"(?:[dl]['’]|[ae]l-)?{CAPITAL}{_LETTERS}(?:{_INSIDE_NAME}{_LETTERS}){{0,3}}+"
ET_AL = r"(?:et\.?\s{0,2}al\b(?:\s?\.)?|(?:and|&)\s(?:colleagues|co-?workers|others))"
YEAR = r"(?:1[6-9]|20)\d\d"
UNDATED = r"(?:[Ii]n\s[Pp]ress|n\.\s?d\.|[Ff]orthcoming|[Tt]o\sappear|[Ss]ubmitted|[Uu]nder\sreview)"

_PAGE = r"(?:[A-Z]?\d{1,5}(?:\.\d{1,2}){0,3}[a-z]{0,2}|[ivxIVX]{1,6}\b)"
_PAGES = rf"{_PAGE}(?:\s?(?:{DASH}|,)\s?{_PAGE}){{0,3}}(?:\s?ff?\.)?"
_DIVISION = r"(?i:pp?|pages?|ch(?:ap(?:ter)?)?|sec(?:t(?:ion)?)?|§|fig(?:ure)?s?|table|theorem|thm|lemma|eq|appendix)"
LOCATOR = rf"(?:\s?[,;]?\s?{_DIVISION}\s?\.?\s?{_PAGES}|\s?:\s?{_PAGES})"

# Words that may stand inside a citation's brackets and say nothing of their own.
SIGNAL = r"""(?i:e\.?\s?g\b\.?|i\.?\s?e\b\.?|c\.?f\b\.?|see\b|also\b|for\s(?:example|instance|details)\b
    |(?:for\s)?(?:an?\s)?(?:recent\s)?(?:review|overview|survey)(?:s|ed)?(?:\s(?:in|by))?\b
    |among(?:st)?\sothers\b|inter\salia\b|etc\b\.?|refs?\b\.?|references\stherein\b|and\b|or\b|respectively\b)"""


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())
