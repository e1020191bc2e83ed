"""Names and acronyms that a paper ties to a reference, so that later sentences can mention it without a marker."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from cca_toolkit._records import Citation
from cca_toolkit.rules._names import names_at_target

_MOST_WORKS_FOR_A_NAME = 2
_CAPITALISED = re.compile(r"[A-Z]\w+")

WorkKey = tuple[str | None, ...]


def work_key(citation: Citation) -> WorkKey:
    return tuple(reference.id or reference.raw for reference in citation.references) or (citation.segment,)


def names_introduced(citations: Sequence[Citation], synonyms: Mapping[str, Iterable[str]]) -> list[list[str]]:
    """For each citation, the names that it is the first to tie to its references.

    A name before a marker is tied if the wording or the reference's title calls it a method, or if the two stand
    together twice, first where the name is new. A gene or a gas stands before many different works, or is in use
    before any is cited: it is a topic, and is tied to none.
    """
    found = [_names_before(citation) for citation in citations]
    keys = list(map(work_key, citations))
    together = Counter((name, key) for key, (names, _) in zip(keys, found, strict=True) for name in names)
    works_named = Counter(name for name, _ in together)
    taken: dict[WorkKey, set[str]] = defaultdict(set)
    introduced = []
    words_so_far: set[str] = set()
    sentence, scanned = "", 0
    for citation, key, (names, is_method) in zip(citations, keys, found, strict=True):
        names = [name for name in names if works_named[name] <= _MOST_WORKS_FOR_A_NAME]
        # Each stretch of text is scanned once, however many segments its sentence has.
        if citation.sentence != sentence:
            sentence, scanned = citation.sentence, 0
            words_so_far.update(*map(_CAPITALISED.findall, citation.before))
        recurs = any(together[name, key] > 1 and _is_coined(name, words_so_far) for name in names)
        words_so_far.update(_CAPITALISED.findall(sentence, scanned, citation.start or 0))
        scanned = citation.start or 0
        if not (is_method or recurs or any(_heads_a_title(name, citation) for name in names)):
            names = []
        names = [each for name in names for each in (name, *synonyms.get(name.lower(), ())) if each not in taken[key]]
        taken[key].update(names)
        introduced.append(list(dict.fromkeys(names)))
    return introduced


def _names_before(citation: Citation) -> tuple[list[str], bool]:
    if citation.place == "table" or len(citation.references) > _MOST_WORKS_FOR_A_NAME:
        return [], False
    return names_at_target(citation.sentence, citation.start or 0)


def _is_coined(name: str, words_so_far: set[str]) -> bool:
    """Short names and those with digits are mostly formulas and genes."""
    return len(name) > 2 and not any(map(str.isdigit, name)) and not words_so_far.issuperset(_CAPITALISED.findall(name))


def _heads_a_title(name: str, citation: Citation) -> bool:
    return any((reference.title or "").lower().startswith(f"{name.lower()}:") for reference in citation.references)
