"""All labelling functions at once, voting in the labels of one scheme."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme
from cca_toolkit.rules._functions import LabellingFunction
from cca_toolkit.rules._lexicon import Lexicon, known_label, label_in
from cca_toolkit.rules._matcher import CueMatcher
from cca_toolkit.rules._votes import Vote, rule_votes
from cca_toolkit.rules._window import Window, window_of


class Ballot(NamedTuple):
    """`standing` are the votes that no stronger class overwrites."""

    window: Window
    votes: list[Vote]
    standing: list[Vote]


class Poll(NamedTuple):
    """A ballot without its window."""

    context: list[int]
    votes: list[Vote]
    standing: list[Vote]


class Voters:
    def __init__(
        self, lexicon: Lexicon, scheme: Scheme, functions: Sequence[LabellingFunction] = (), *, mapped: bool = True
    ) -> None:
        """Unless `mapped`, rules vote for their labels as written, which keeps the finest distinctions."""
        self.scheme, self.functions = scheme, functions
        self.matcher = CueMatcher(lexicon)
        voting = [rule for rule in lexicon.rules if rule.label]
        labels = {rule.id: label_in(scheme, rule.label, rule.scheme) if mapped else rule.label for rule in voting}
        self.rule_labels = {rule: label for rule, label in labels.items() if label}
        self._weaker = _overwritten_labels(lexicon, scheme)

    @property
    def names(self) -> list[str]:
        return [*self.rule_labels, *(function.name for function in self.functions)]

    def ballot(self, record: Citation) -> Ballot:
        """`record` has text and a target."""
        window = window_of(record, self.matcher)
        votes = [
            Vote(self.rule_labels[rule.id], rule.confidence, cue)
            for rule, cue in rule_votes(window, self.matcher)
            if rule.id in self.rule_labels
        ]
        if self.functions:
            unlabelled = replace(record, labels=None, gold_context=None, context=window.context)
            votes += [vote for function in self.functions for vote in function.votes(unlabelled, self.scheme)]
        overwritten = {label for vote in votes for label in self._weaker.get(vote.label, ())}
        # Labels that overwrite one another in a ring all stand.
        return Ballot(window, votes, [vote for vote in votes if vote.label not in overwritten] or votes)


def _overwritten_labels(lexicon: Lexicon, scheme: Scheme) -> dict[str, set[str]]:
    """Where a citation may have several labels, only the neutral one gives way."""
    neutral = scheme.neutral
    weaker = {name: {neutral} if neutral and name != neutral else set() for name in scheme.names}
    for stronger, others in {} if scheme.multi_label else lexicon.overwrites.items():
        label, *beaten = (known_label(scheme, name) for name in (stronger, *others))
        if label and label != neutral:
            weaker[label] |= {each for each in beaten if each and each != label}
    return weaker
