"""From votes to a score for each label: by majority, or by a fitted label model, which needs only numpy."""

import math
from collections import defaultdict
from collections.abc import Sequence

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._schemes import Scheme
from cca_toolkit.rules._votes import Vote


class LabelModel(msgspec.Struct):
    """`likelihoods[function][label][c]` is the chance of that vote when the true class is `c`.

    In a multi-label scheme each label has a model of its own, whose classes are "without" and "with".
    """

    priors: list[float]
    likelihoods: dict[str, dict[str, list[float]]]


def tally(votes: Sequence[Vote]) -> dict[str, float]:
    """Each label's votes, weighed so that they add up like independent chances of being right."""
    weights: dict[str, float] = defaultdict(float)
    for vote in votes:
        weights[vote.label] -= math.log(1 - vote.confidence)
    return weights


def scores_of(votes: Sequence[Vote], scheme: Scheme, model: LabelModel | None = None) -> Floats:
    """Only a label that got a vote can win, whatever a fit says. Without votes all scores are zero."""
    scores = np.zeros(len(scheme.names))
    if not votes:
        return scores
    weights = tally(votes)
    voted = [scheme.names.index(label) for label in weights]
    certainty = 1 - np.exp(-np.array(list(weights.values())))
    if model is not None and not all(vote.label in model.likelihoods.get(vote.cue.rule, ()) for vote in votes):
        model = None  # The fit never saw one of these votes.

    if scheme.multi_label:
        scores[voted] = certainty if model is None else [_posterior_of_one(votes, n, scheme, model) for n in weights]
        return scores
    shares = np.array(list(weights.values())) if model is None else _posterior(votes, model)[voted]
    # What the rules leave in doubt is spread over all labels, so that soft labels are not overconfident.
    scores += (1 - certainty.max()) / len(scores)
    scores[voted] += certainty.max() * shares / shares.sum()
    return scores


def _posterior(votes: Sequence[Vote], model: LabelModel) -> Floats:
    logs = np.log([model.priors, *(model.likelihoods[vote.cue.rule][vote.label] for vote in votes)]).sum(axis=0)
    return np.asarray(np.exp(logs - logs.max()) + np.finfo(float).tiny)


def _posterior_of_one(votes: Sequence[Vote], label: str, scheme: Scheme, model: LabelModel) -> float:
    prior = model.priors[scheme.names.index(label)]
    rows = [[1 - prior, prior], *(model.likelihoods[vote.cue.rule][label] for vote in votes if vote.label == label)]
    without, with_label = np.log(rows).sum(axis=0)
    return 1 / (1 + math.exp(min(without - with_label, 30)))
