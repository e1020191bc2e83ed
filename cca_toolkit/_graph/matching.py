"""The rules by which two descriptions are of one work, the surest first."""

from collections.abc import Callable, Hashable
from difflib import SequenceMatcher
from typing import NamedTuple

from cca_toolkit._graph.traits import DISTINCTIVE_TITLE, Traits

_TITLE_OPENING = 12
_SHORTEST_TEXT = 20
_LONGEST_COMPARED = 300
_RELATED = 0.6


class Rule(NamedTuple):
    """Only descriptions with the same key are compared, which keeps the work linear. A false key takes no part."""

    key: Callable[[Traits], Hashable]
    agree: Callable[[Traits, Traits], bool] = lambda *_: True


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _stand_apart(one: Traits, other: Traits) -> bool:
    return _differ(one.page, other.page) or _differ(one.volume, other.volume)


def _share_a_page(one: Traits, other: Traits) -> bool:
    return bool(one.page) and (one.volume, one.page) == (other.volume, other.page)


def _title_suffices(one: Traits, other: Traits) -> bool:
    if len(one.title) >= DISTINCTIVE_TITLE:
        # A letter and its reply share a title.
        return one.author in other.authors or other.author in one.authors or _share_a_page(one, other)
    return one.author == other.author and not _stand_apart(one, other) and bool(one.author or one.text == other.text)


def _likeness(one: Traits, other: Traits) -> float:
    return SequenceMatcher(None, one.title[:_LONGEST_COMPARED], other.title[:_LONGEST_COMPARED], autojunk=False).ratio()


def _titles_allow(one: Traits, other: Traits) -> bool:
    """One author may have two abstracts on a page."""
    shorter, longer = sorted((one.title, other.title), key=len)
    return len(shorter) < DISTINCTIVE_TITLE or shorter in longer or _likeness(one, other) >= _RELATED


def _titles_nearly_equal(one: Traits, other: Traits) -> bool:
    """A subtitle was dropped, the title ran on into the venue, or a letter was misread."""
    shorter, longer = sorted((one.title, other.title), key=len)
    if _stand_apart(one, other) or one.numerals != other.numerals or len(shorter) < DISTINCTIVE_TITLE:
        return False
    return longer.startswith(shorter) or _has_a_typo(shorter, longer)


def _has_a_typo(shorter: str, longer: str) -> bool:
    """One letter, and no more: "in men" and "in women" are two works."""
    at = next((index for index, (a, b) in enumerate(zip(shorter, longer, strict=False)) if a != b), len(shorter))
    return longer[at + 1 :] in (shorter[at:], shorter[at + 1 :])


def _years_are_close(one: Traits, other: Traits) -> bool:
    """A paper is often online a year before it is in print, and a PDF may not give its year at all.

    Two entries need more than a title to be a year apart, since manuals and reports come out anew each year.
    """
    if one.year and other.year:
        may_differ = _share_a_page(one, other) or not (one.is_entry and other.is_entry)
        is_close = abs(one.year - other.year) <= may_differ and len(one.title) >= DISTINCTIVE_TITLE
    else:
        is_close = len(one.title) >= _TITLE_OPENING
    return is_close and not _stand_apart(one, other)


def _all(*parts: Hashable) -> Hashable:
    return parts if all(parts) else None


IDENTIFIERS = (Rule(lambda traits: traits.doi), Rule(lambda traits: traits.pmid))
DESCRIPTIONS = (
    Rule(lambda traits: _all(traits.author, traits.year, traits.volume, traits.page), _titles_allow),
    Rule(lambda traits: _all(traits.title, traits.year), _title_suffices),
    Rule(lambda traits: len(traits.text) >= _SHORTEST_TEXT and traits.text),
    Rule(lambda traits: _all(traits.author, traits.year, traits.title[:_TITLE_OPENING]), _titles_nearly_equal),
    Rule(lambda traits: _all(traits.author, traits.title), _years_are_close),
    Rule(
        lambda traits: len(traits.title) >= DISTINCTIVE_TITLE and traits.title,
        lambda one, other: not (one.author and other.author) and _years_are_close(one, other),
    ),
)
