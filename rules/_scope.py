"""Which of a sentence's segments a cue is about."""

from collections.abc import Collection, Sequence

from cca_toolkit.rules._matcher import CueMatch
from cca_toolkit.rules._tokens import CITED, MaskedSentence

_JOINING_WORDS = frozenset({",", "and", "or", "as", "&", ")", "nor"})
_STARTS_A_CLAUSE = frozenset("which who whose where when that we they it is are was were has have had".split())
_LONGEST_LIST_ITEM = 12


def governs(match: CueMatch, citance: MaskedSentence, terminators: Collection[str]) -> bool:
    """A cue reaches the target unless a terminator or a rival segment stands between them.

    Segments in one list ("the tagger of [3] and the parser of [5]") are no rivals.
    """
    target, scope = citance.target, match.rule.scope
    if target is None or scope == "sentence" or match.names_target:
        return True
    if match.start <= target < match.end:
        # In "our model [3] beats that of [5]", the cue is about what follows its last word.
        return scope != "after"
    if match.start < target:
        if scope == "before":
            return False
        between = citance.words[match.end : target]
        items = _split_at_segments(between if scope == "after" else citance.words[match.start : target])[1:]
    else:
        if scope == "after":
            return False
        between = citance.words[target + 1 : match.start]
        items = _split_at_segments(between)[:-1]
    return all(word not in terminators for word in between) and all(map(_is_list_item, items))


def _split_at_segments(words: Sequence[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == CITED:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def _is_list_item(words: list[str]) -> bool:
    """`words` stand between two segments."""
    return not words or (
        len(words) <= _LONGEST_LIST_ITEM and not _JOINING_WORDS.isdisjoint(words) and _STARTS_A_CLAUSE.isdisjoint(words)
    )
