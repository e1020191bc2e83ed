"""Markers that print an entry's label: `[3-6]`, `(20,31)`, `[Lam94]` and superscripts."""

import re
from collections.abc import Iterable, Iterator

from cca_toolkit._text.markers import Key, LabelKey, Marker, Span, Style
from cca_toolkit._text.patterns import DASH, LOCATOR, SIGNAL

_LONGEST_RANGE = 100
_LOOK_BACK = 24


def _list_of(number: str, space: str) -> str:
    item = rf"{number}(?:{space}{DASH}{{1,2}}{space}{number})?"
    return rf"{item}(?:(?:{space}[,;]{space}(?:and\s)?|\sand\s){item}){{0,99}}"


_PARTS = rf"[a-h](?:(?:,\s?|{DASH})[a-h]\b){{0,7}}"
_NUMBERS = _list_of(rf"\d{{1,4}}+(?:{_PARTS})?", r"\s{0,2}")
_SIGNALS = rf"(?:{SIGNAL}[\s,]{{0,3}}){{0,3}}"
_BRACKETED = re.compile(rf"\[\s?{_SIGNALS}(?P<numbers>{_NUMBERS}){LOCATOR}?,?\s?\]", re.VERBOSE)
_PARENTHESISED = re.compile(rf"\(\s?{_SIGNALS}(?P<numbers>{_NUMBERS})\s?\)", re.VERBOSE)
_RANGE = re.compile(rf"(?P<first>\d+)(?P<parts>{_PARTS})?(?:\s*(?P<dash>{DASH}+)\s*(?P<last>\d+)[a-h]?)?")
_ONLY_NUMBERS = re.compile(rf"[\s,(\[]{{0,3}}(?P<numbers>{_NUMBERS})[\s,.;)\]]{{0,3}}")
_ONLY_DASH = re.compile(rf"\s?{DASH}{{1,2}}\s?")

_ALPHABETIC_KEY = r"[A-Z][^\W\d_]{0,7}\s?[+⁺]?\s?\d\d[a-z]?"
_ALPHABETIC = re.compile(rf"\[(?P<keys>{_ALPHABETIC_KEY}(?:\s?[,;]\s?{_ALPHABETIC_KEY}){{0,40}}){LOCATOR}?\]")
_ONE_ALPHABETIC_KEY = re.compile(_ALPHABETIC_KEY)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWER = str.maketrans(f"{_RAISED}⁻˒", "0123456789-,")
_RAISED_RUN = re.compile(rf"[{_RAISED}][{_RAISED}]{{0,2}}(?:[,˒⁻–-]\s?[{_RAISED}]{{1,3}}){{0,40}}")
# What is left of a superscript once the formatting is gone: `move.3,8 Grass`, `as shown12,13.`
_DIGIT_AFTER_TEXT = re.compile(r"\d(?<=[^\s\d]\d)")
_FLATTENED_NUMBERS = _list_of(r"\d{1,3}+", "")
_FLATTENED = re.compile(
    rf"""(?:(?<=[a-z]{{3}})|(?P<after_stop>(?<=[^\W\d]{{2}}[.,;])|(?<=[)\]”%][.,;]))|(?<=[)”]))
    {_FLATTENED_NUMBERS}(?=[.,;:)]?(?:\s|\Z))""",
    re.VERBOSE,
)

_NUMBERED_THING = r"(?i:eqs?|eqns?|equations?|formulae?|figs?|figures?|tables?|sect?|sections?|steps?|examples?|no|vol)"
_BEFORE_INTERVAL = re.compile(r"(?:[∈=×±]|\b(?:interval|(?:the|a)\srange|vector|array|shape)(?:\sof)?)\s?\Z")
_BEFORE_INDEX = re.compile(r"(?<![\w'’.])[a-zA-Zα-ω]\Z")
_BEFORE_SPREAD = re.compile(r"(?<![\w-])\d+\.\d+%?\s?\Z")
_BEFORE_ENUMERATION = re.compile(
    rf"""(?:\A|[:;,=×±∈]|[.?!]\s|\b(?:and|or|{_NUMBERED_THING}\.?)|(?<![\w-])\d+(?:\.\d+)?%?|\s[a-z])\s?\Z
    |[^\s.,)\]]\Z""",
    re.VERBOSE,
)
_UNIT = r"(?:[kcdmµμn]?m|ft|in|mi|[mµμn]?s|sec|min|ha|Hz|kg|sin|cos|tan|log|chi|eta|sp)"
_BEFORE_EXPONENT = re.compile(
    rf"""(?:\A|[(\[/=+−-]|(?<![\w.,-])(?!(?:19|20)\d\d)[\d.]*\d|(?<![^\W\d_])(?:[^\W\d_]\s?|{_UNIT})
    |\b{_NUMBERED_THING}\.)\Z""",
    re.VERBOSE,
)


def find_labelled(text: str, superscripts: Iterable[Span] | None = None) -> list[Marker]:
    """Candidates in every style. `superscripts` is what the format says is raised, or None if it cannot say."""
    markers: list[Marker] = []
    if "[" in text:
        markers += _join_ranges(text, _bracketed(text))
        markers += _alphabetic(text)
    if "(" in text:
        markers += _join_ranges(text, _parenthesised(text))
    if not text.isascii():
        markers += _superscript(text, (run.span() for run in _RAISED_RUN.finditer(text)))
    markers += _flattened(text) if superscripts is None else _superscript(text, superscripts)
    return markers


def number_keys(text: str, start: int, end: int) -> list[Key]:
    """The keys in a stretch that holds a list of numbers and nothing else; otherwise none."""
    listed = _ONLY_NUMBERS.fullmatch(text[start:end].translate(_LOWER))
    if not listed:
        return []
    keys: list[Key] = []
    for item in _RANGE.finditer(listed.string, *listed.span("numbers")):
        first = int(item["first"])
        keys += [LabelKey(start + item.start(), str(first), part) for part in _letters(item["parts"] or "")]
        if item["last"]:
            # `112-5` is 112 to 115.
            last = int(item["first"][: -len(item["last"])] + item["last"])
            if not first < last <= first + _LONGEST_RANGE:
                return []
            keys += [LabelKey(start + item.start("dash"), str(inner)) for inner in range(first + 1, last)]
            keys.append(LabelKey(start + item.start("last"), str(last)))
        if first == 0:
            return []
    return keys


def keys_between(text: str, left: Marker, right: Marker) -> list[Key] | None:
    """The inner keys if the two markers are the ends of a range, as in `[3]–[6]`."""
    if not (left.keys and right.keys and _ONLY_DASH.fullmatch(text, left.end, right.start)):
        return None
    first, last = left.keys[-1], right.keys[0]
    if not (isinstance(first, LabelKey) and isinstance(last, LabelKey)):
        return None
    if not 0 < int(last.label) - int(first.label) <= _LONGEST_RANGE:
        return None
    return [LabelKey(left.end, str(inner)) for inner in range(int(first.label) + 1, int(last.label))]


def _letters(parts: str) -> list[str]:
    if len(parts) == 3 and parts[1] != "," and parts[0] < parts[2]:
        return [chr(code) for code in range(ord(parts[0]), ord(parts[2]) + 1)]
    return [letter for letter in parts if letter.isalpha()] or [""]


def _follows(pattern: re.Pattern[str], text: str, offset: int) -> bool:
    return pattern.search(text, max(0, offset - _LOOK_BACK), offset) is not None


def _has_year(keys: list[Key]) -> bool:
    return any(isinstance(key, LabelKey) and int(key.label) >= 1500 for key in keys)


def _bracketed(text: str) -> Iterator[Marker]:
    for match in _BRACKETED.finditer(text):
        keys = number_keys(text, *match.span("numbers"))
        if keys and not _has_year(keys):
            # `x in the range [1, 5]`, `t[1]`, `a median of 4.5 [2-9]`
            doubts = (_BEFORE_INDEX, _BEFORE_INTERVAL, _BEFORE_SPREAD) if len(keys) > 1 else (_BEFORE_INDEX,)
            certain = not any(_follows(doubt, text, match.start()) for doubt in doubts)
            yield Marker(*match.span(), Style.BRACKETS, keys, certain=certain)


def _parenthesised(text: str) -> Iterator[Marker]:
    for match in _PARENTHESISED.finditer(text):
        keys = number_keys(text, *match.span("numbers"))
        if keys and not _has_year(keys):
            certain = not _follows(_BEFORE_ENUMERATION, text, match.start())
            yield Marker(*match.span(), Style.PARENTHESES, keys, certain=certain)


def _join_ranges(text: str, markers: Iterable[Marker]) -> list[Marker]:
    joined: list[Marker] = []
    for marker in markers:
        inner = keys_between(text, joined[-1], marker) if joined else None
        if inner is None:
            if joined and marker.start - joined[-1].end <= 2 and not text[joined[-1].end : marker.start].strip(", "):
                marker.certain = joined[-1].certain
            joined.append(marker)
        else:
            joined[-1].keys += inner + marker.keys
            joined[-1].end = marker.end
    return joined


def _alphabetic(text: str) -> Iterator[Marker]:
    for match in _ALPHABETIC.finditer(text):
        found = _ONE_ALPHABETIC_KEY.finditer(text, *match.span("keys"))
        keys: list[Key] = [LabelKey(key.start(), key[0]) for key in found]
        # One letter and two digits is more often a catalogue number, or an isotope.
        yield Marker(*match.span(), Style.ALPHABETIC, keys, certain=not match["keys"][1].isdigit())


def _superscript(text: str, spans: Iterable[Span]) -> Iterator[Marker]:
    for start, end in spans:
        is_isotope = text[end : end + 1].isalnum() and text[start - 1 : start] != "."
        keys = [] if is_isotope else number_keys(text, start, end)
        if keys and start and (len(keys) > 1 or not _follows(_BEFORE_EXPONENT, text, start)):
            yield Marker(start, end, Style.SUPERSCRIPT, keys)


def _flattened(text: str) -> Iterator[Marker]:
    for digit in _DIGIT_AFTER_TEXT.finditer(text):
        match = _FLATTENED.match(text, digit.start())
        if match and (keys := number_keys(text, *match.span())) and not _follows(_BEFORE_EXPONENT, text, match.start()):
            # `cyclin2` may be a name, but `move.2` and `move2,5` are not.
            certain = match["after_stop"] is not None or len(keys) > 1
            yield Marker(*match.span(), Style.SUPERSCRIPT, keys, certain=certain)
