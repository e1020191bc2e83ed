"""Finds the entry that authors and a year stand for."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import lru_cache

from cca_toolkit._papers.draft import Entry
from cca_toolkit._text.markers import NameKey
from cca_toolkit._text.patterns import YEAR, word_set

_WORD = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(rf"(?<!\d){YEAR}(?!\d)")
_ACRONYM = re.compile(r"[(\[]([A-Z]{2,10})[)\]]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", **dict.fromkeys("'’´¨`", "")})
_MINOR_WORDS = word_set("and da de del den der di du el for la le of on the van von")
_MOST_NAMES_COMPARED = 300
_MOST_NAMESAKES = 40


class NameIndex:
    def __init__(self, entries: list[Entry]) -> None:
        self._by_year: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for entry in entries:
            reference = entry.reference
            # A reprint has two years, and the one taken for the date may be the wrong one.
            years = {str(reference.year or ""), *_YEAR.findall(reference.raw or "")}
            for handle in _handles(entry):
                for year in years:
                    self._by_year[year][handle].append(entry)

    def find(self, key: NameKey) -> tuple[Entry, int] | None:
        """The entry, and the offset of the name that proved to be its first author."""
        by_name = self._by_year.get(key.year if key.year.isdigit() else "", {})
        for skipped, (offset, name) in enumerate(key.names):
            names = [name for _, name in key.names[skipped:]]
            words = _words(name)
            handles = ["".join(words), *reversed(words)]
            candidates = next(filter(None, map(by_name.get, handles)), [])
            candidates = candidates[:_MOST_NAMESAKES]
            if skipped:
                # `In Kenya, Ames (2011)` may drop a name, but `Roy and Ames (2011)` is not Ames alone.
                candidates = [entry for entry in candidates if _has_as_many_authors(entry, names, key.et_al)]
            if candidates:
                return _best(candidates, names, key), offset
        return self._find_misspelt(key, by_name)

    def _find_misspelt(self, key: NameKey, by_name: dict[str, list[Entry]]) -> tuple[Entry, int] | None:
        names = [name for _, name in key.names]
        if len(by_name) > _MOST_NAMES_COMPARED:
            return None
        for handle in get_close_matches("".join(_words(names[0])), by_name, cutoff=0.82):
            if alike := [entry for entry in by_name[handle] if _has_as_many_authors(entry, names, key.et_al)]:
                return _best(alike, names, key), key.names[0][0]
        return None


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """A name's words, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", name.casefold().translate(_UNACCENTED))
    return tuple(_WORD.findall("".join(letter for letter in decomposed if not unicodedata.combining(letter))))


def _handles(entry: Entry) -> set[str]:
    """What the first author may be called: the whole name, a word of it, or an organisation's initials."""
    raw = entry.reference.raw or ""
    first = next(iter(entry.reference.authors), None) or " ".join(raw.split()[:2])
    words = [word for word in _words(first) if word not in _MINOR_WORDS]
    handles = {"".join(_words(first)), *words[:1], *words[-1:]}
    if len(words) > 2:
        handles.add("".join(word[0] for word in words))
    if acronym := _ACRONYM.search(raw, 0, len(first) + 15):
        handles.add(acronym[1].lower())
    return handles


def _has_as_many_authors(entry: Entry, names: list[str], et_al: bool) -> bool:
    count = len(entry.reference.authors)
    if "et al" in (entry.reference.raw or ""):
        return et_al or len(names) > 2
    return count > max(2, len(names)) if et_al else count == len(names)


def _has_date(entry: Entry, date: str) -> bool:
    """`date` is a year, or words such as `in press`."""
    return str(entry.reference.year) == date if date.isdigit() else date.lower() in (entry.reference.raw or "").lower()


def _best(candidates: list[Entry], names: list[str], key: NameKey) -> Entry:
    if len(candidates) == 1:
        return candidates[0]

    def fit(entry: Entry) -> tuple[bool, int, bool, bool]:
        listed = zip(names, entry.reference.authors, strict=False)
        return (
            _has_date(entry, key.year),
            sum(_words(cited)[-1:] == _words(author)[-1:] for cited, author in listed),
            entry.letter == key.letter,
            _has_as_many_authors(entry, names, key.et_al),
        )

    fits = [fit(entry) for entry in candidates]
    best_fit = max(fits)
    tied = [entry for entry, its_fit in zip(candidates, fits, strict=True) if its_fit == best_fit]
    # Where the list prints no letters, 2012b is the second of that year.
    rank = ord(key.letter) - ord("a") if key.letter and not tied[0].letter else 0
    return tied[min(rank, len(tied) - 1)]
