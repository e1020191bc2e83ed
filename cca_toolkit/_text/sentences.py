"""Sentence boundaries in scholarly prose."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from cca_toolkit._text.brackets import Brackets
from cca_toolkit._text.markers import Span
from cca_toolkit._text.patterns import word_set
from cca_toolkit._text.segments import find_segments

_LONGEST_ASIDE = 300
_STOP = re.compile(r"[.!?。][.!?]*+[\"'”’)\]]{0,3}")
_NEXT_WORD = re.compile(r"(?P<space>\s*+)[\"'“‘(\[]{0,2}(?P<word>[^\s,;:]{0,20})")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}[.-]{1,2})+[^\W\d_]")

_NEVER_LAST = word_set(
    """e.g i.e eg ie cf c.f vs v.s viz fig figs eq eqs eqn eqns ref refs dr drs prof mr mrs approx ca incl suppl supp
    sects w.r.t a.k.a et syn cv"""
)
# These end a sentence only before a word that often opens one.
_SELDOM_LAST = word_set(
    """al etc resp sp spp ssp subsp var gen nov st mt jr sr inc ltd co corp dept univ ed eds vol vols pp ch chap sect
    ph eur tab nos nr cat ver rev proc natl acad sci int jan feb apr aug sep sept oct dec wt"""
)
_BEFORE_NUMBERS = word_set("no p sec art min max exp ex pt mar jun jul v c n")
_OPENERS = word_set(
    """A Additionally After All Also Although An Another As At Because Both But By Each Finally First For From Further
    Furthermore Given He Hence Here However If In Indeed It Its Many More Moreover Most Note On One Other Our Second
    She Similarly Since Some Such That The Their Then There Therefore These They This Those Thus To Unlike Using We
    What When Where Whereas While With Yet"""
)
_BEFORE_INITIALS = word_set("and & by to with from of thank thanks dr. prof.")
_LETTERED_THINGS = word_set(
    "appendix class experiment factor figure group model panel part phase protein section study table type vitamin"
)


class _Cites(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def narrative(self) -> bool: ...


def split_sentences(text: str) -> list[Span]:
    """The sentences' spans, trimmed of white space. No boundary falls inside a segment."""
    return split_around(text, find_segments(text), Brackets(text))


def split_around(text: str, segments: Sequence[_Cites], brackets: Brackets) -> list[Span]:
    """As `split_sentences`, for a caller that knows the segments already. They are in order and do not overlap."""
    starts = [segment.start for segment in segments]
    cuts = [0]
    for stop in _STOP.finditer(text):
        end = stop.end()
        following = bisect_right(starts, stop.start())
        if following and segments[following - 1].end > end:
            continue
        aside = brackets.around(end)
        if stop.start() < cuts[-1] or (aside and aside[1] - aside[0] < _LONGEST_ASIDE):
            continue
        if following < len(segments):
            end = _past_trailing_segment(text, end, segments[following])
        if end and _ends_sentence(text, stop, end):
            cuts.append(end)
    return [span for span in map(_trimmed, [text] * len(cuts), cuts, [*cuts[1:], len(text)]) if span[0] < span[1]]


def _past_trailing_segment(text: str, end: int, segment: _Cites) -> int:
    """Where the sentence may end, or 0: after the segment in `moves.[6] Grass`, before it in `moves. [6] says`."""
    if segment.start < end:
        return segment.end
    if segment.narrative or segment.start > end + 1 or text[end : segment.start].strip():
        return end
    after = text[segment.end : segment.end + 3].lstrip()[:1]
    if after == ".":
        return 0
    return segment.end if segment.start == end or not after or after.isupper() else end


def _ends_sentence(text: str, stop: re.Match[str], end: int) -> bool:
    upcoming = _NEXT_WORD.match(text, end)
    if stop[0].startswith("。"):
        return True
    if upcoming is None or not upcoming["space"] or not _may_open_sentence(upcoming["word"]):
        return False
    if stop[0] != ".":
        return True
    *_, earlier, last = ["", "", *text[max(0, stop.start() - 40) : stop.start()].split()]
    word = last.lstrip("([\"'“‘")
    folded = word.lower()
    if folded in _NEVER_LAST:
        return False
    if upcoming["word"] in _OPENERS:
        return True
    if folded in _SELDOM_LAST or _DOTTED.fullmatch(word):
        return False
    if folded in _BEFORE_NUMBERS and upcoming["word"][0].isdigit():
        return False
    if len(word) == 1 and word.isupper():
        return not _is_initial(earlier, last, upcoming["word"])
    # The number of a heading or a list item.
    return not (word.replace(".", "").isdigit() and (not earlier or earlier.endswith(":")))


def _may_open_sentence(word: str) -> bool:
    """Small letters open a sentence in `mRNA`, `p53` and `β-actin`, but not in `coli`."""
    if not word or word[0] in ".)]":
        return False
    if not word[0].islower() or "α" <= word[0] <= "ω":
        return True
    return any(character.isupper() or character.isdigit() for character in word[1:4]) and word[1] != "."


def _is_initial(earlier: str, letter: str, upcoming: str) -> bool:
    """`by J. Ames` and `Jo F. Ames`, but not `needs cofactor Q. Rates`."""
    if earlier.lower() in _LETTERED_THINGS:
        return False
    if not earlier or len(letter) > 1 or upcoming[1:2] == ".":
        return True
    return earlier.lower() in _BEFORE_INITIALS or earlier[-1] in ",;.:" or earlier.istitle()


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
