"""Which sentences around a citance are about the cited work.

Each neighbour collects points for the signs that it continues the citance, and is context if it has enough.
"""

from collections.abc import Mapping

from cca_toolkit.rules._coreference import Mention, Referent, cites_a_rival
from cca_toolkit.rules._tokens import MaskedSentence

_CONNECTIVES = {
    "turn": ("however", "but", "unfortunately", "yet", "nevertheless", "although", "while", "despite", "instead"),
    "sequel": ("therefore", "thus", "hence", "specifically", "namely", "here", "where", "as a result", "to this end"),
    "reply": ("in this paper", "in this work", "in contrast", "by contrast", "in particular", "to address", "unlike"),
    "pointer": ("this", "these", "it", "they", "their", "such", "both", "that"),
    "we": ("we", "our", "in our"),
    "example": ("for example", "for instance", "the first", "the second", "one", "another"),
}
_OPENERS = {tuple(phrase.split()): kind for kind, phrases in _CONNECTIVES.items() for phrase in phrases}

_ENOUGH = 4
_FOR_A_MENTION = {"pronoun": 6, "order": 6, "author": 6, "demonstrative": 4, "name": 4, "it": 4, "marker": 1}
_FOR_CONTINUING = {"turn": 4, "sequel": 4, "reply": 4, "we": 3, "pointer": 2, "example": 2}
_FOR_BEING_CONTINUED = {"pointer": 4, "example": 4, "sequel": 3, "reply": 2, "turn": 2}
_FOR_A_SHORT_CITANCE, _SHORT = 2, 20
_FOR_A_RIVAL = -3
_FOR_A_CITANCE_THAT_SAYS_WE = -2
"""Such a citance states its own reason for citing, and needs its neighbours less."""
_FOR_EACH_STEP_AWAY = -2
_FOR_A_GAP = -2
_OURSELVES = frozenset({"we", "our"})


def context_sentences(referent: Referent, chain: list[Mention], sentences: Mapping[int, MaskedSentence]) -> list[int]:
    citance = sentences[0]
    base = _FOR_A_SHORT_CITANCE * (len(citance.words) < _SHORT)
    base += _FOR_A_CITANCE_THAT_SAYS_WE * (not _OURSELVES.isdisjoint(citance.words))
    context = [0]
    # A sentence before that cites the work itself is a context of its own.
    is_free = -1 in sentences and not any(each.sentence == -1 and each.kind == "marker" for each in chain)
    if is_free and base + _FOR_BEING_CONTINUED.get(connective_of(citance), 0) >= _ENOUGH:
        context.insert(0, -1)
    for offset in sorted(offset for offset in sentences if offset > 0):
        mention = max((_FOR_A_MENTION[each.kind] for each in chain if each.sentence == offset), default=0)
        points = base + mention + _FOR_CONTINUING.get(connective_of(sentences[offset]), 0)
        points += _FOR_EACH_STEP_AWAY * (offset - 1) + _FOR_A_GAP * (offset - 1 not in context)
        if points + _FOR_A_RIVAL * cites_a_rival(referent, sentences[offset]) >= _ENOUGH:
            context.append(offset)
    return context


def connective_of(sentence: MaskedSentence) -> str:
    """The kind of link that the sentence makes to the one before it, if any."""
    words = sentence.words
    if "however" in words[:8]:
        return "turn"
    return _OPENERS.get(words[:3]) or _OPENERS.get(words[:2]) or _OPENERS.get(words[:1], "")
