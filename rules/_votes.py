"""The lexicon's rules as labelling functions: each votes for its label, with its evidence, or abstains."""

from collections.abc import Iterator
from typing import NamedTuple

from cca_toolkit._records import Cue
from cca_toolkit.rules._coreference import cites_a_rival
from cca_toolkit.rules._lexicon import Rule
from cca_toolkit.rules._matcher import CueMatch, CueMatcher
from cca_toolkit.rules._scope import governs
from cca_toolkit.rules._window import Window

_FURTHEST_VERDICT = 2


class Vote(NamedTuple):
    """`cue.rule` names the function that voted."""

    label: str
    confidence: float
    cue: Cue


def rule_votes(window: Window, matcher: CueMatcher) -> list[tuple[Rule, Cue]]:
    """The rules that vote, each once, with the words that made it."""
    voted: dict[str, tuple[Rule, Cue]] = {}
    for offset, where in _places(window):
        for match in window.matches[offset]:
            rule = match.rule
            if rule.label and rule.where == where and not match.denied and rule.id not in voted:
                in_reach = offset != 0 or governs(match, window.citance, matcher.terminators)
                if in_reach and _conditions_hold(rule, window, offset):
                    voted[rule.id] = rule, cue_of(match, window, offset)
    return list(voted.values())


def cue_of(match: CueMatch, window: Window, offset: int) -> Cue:
    sentence = window.sentences[offset]
    start, end = sentence.spans[match.start][0], sentence.spans[match.end - 1][1]
    return Cue(rule=match.rule.id, text=sentence.text[start:end], sentence=offset, start=start, end=end)


def _places(window: Window) -> Iterator[tuple[int, str]]:
    """The sentences in which cues can be about the target, and as what."""
    yield 0, "citance"
    mentioned = {mention.sentence for mention in window.chain}
    for offset in range(1, _FURTHEST_VERDICT + 1):
        if offset not in window.sentences or cites_a_rival(window.referent, window.sentences[offset]):
            break
        if offset == 1 or not mentioned.isdisjoint((1, offset)):
            yield offset, "following"
    # A statement at the head of a paragraph governs all of it, and one just before the citance governs that.
    leads = {-1, -2} if window.opening is None else {-1, window.opening}
    for offset in sorted(leads, reverse=True):
        if (window.opening is None or window.opening <= offset < 0) and offset in window.sentences:
            yield offset, "lead"


def _conditions_hold(rule: Rule, window: Window, offset: int) -> bool:
    if rule.sections and not set(rule.sections) & set(window.sections):
        return False
    if not (rule.requires or rule.unless):
        return True
    here = {match.rule.id for match in window.matches[offset]}
    in_citance = {match.rule.id for match in window.matches[0]}
    return here.issuperset(rule.requires) and (here | in_citance).isdisjoint(rule.unless)
