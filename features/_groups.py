"""The named feature groups. A feature's name is `group:detail`.

Saved models hold these names, so a feature keeps its meaning; a new idea gets a new name.
"""

from collections.abc import Callable, Sequence

from cca_toolkit.features._rule_groups import chain_features, context_features, cue_features, vote_features
from cca_toolkit.features._text_groups import form_features, neighbour_features, ngram_features, section_features
from cca_toolkit.rules._ballot import Ballot

Features = dict[str, dict[str, float]]
"""Values by group and detail."""

GROUPS: dict[str, Callable[[Ballot], dict[str, float]]] = {
    "ngrams": ngram_features,
    "cues": cue_features,
    "section": section_features,
    "form": form_features,
    "neighbours": neighbour_features,
    "votes": vote_features,
    "chains": chain_features,
    "context": context_features,
}


def features_of(ballot: Ballot, groups: Sequence[str]) -> Features:
    return {group: GROUPS[group](ballot) for group in groups}
