"""A meta-learner small enough for a dev split: logistic regression on the members' scores for the same label."""

from collections.abc import Sequence

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit.ensembles._arithmetic import TINY, log_loss_of_odds, log_odds, sigmoid, softmax
from cca_toolkit.ensembles._opinions import Opinions
from cca_toolkit.ensembles._shrinkage import Prior, most_probable

_FLOOR = 0.01
_SPREAD_OF_WEIGHTS, _SPREAD_BY_LABEL, _SPREAD_OF_BIASES = 0.3, 0.05, 0.2


class Stack(msgspec.Struct, frozen=True, tag="stack"):
    weights: list[list[float]]
    """By member and label."""
    biases: list[float]
    floor: float
    """Added to scores before their logarithm, so that no single member can veto a label."""

    def combine(self, opinions: Opinions, multi_label: bool) -> Floats:
        features = _features(opinions.scores, self.floor, multi_label)
        logits = (features * np.array(self.weights)[:, None, :]).sum(axis=0) + np.array(self.biases)
        answered = opinions.scores.any(axis=(0, 2))
        return np.asarray((sigmoid(logits) if multi_label else softmax(logits)) * answered[:, None])


def fit_stack(opinions: Opinions, order: Sequence[int], gold: Indicators, multi_label: bool) -> tuple[list[int], Stack]:
    """A run whose weight falls to zero is left out, which saves running it."""
    shared, stack = _fit(_features(opinions.of(order).scores, _FLOOR, multi_label), gold.astype(float), multi_label)
    useful = [run for run, weight in zip(order, shared, strict=True) if weight > 0] or [order[0]]
    return (useful, stack) if len(useful) == len(order) else fit_stack(opinions, useful, gold, multi_label)


def _features(scores: Floats, floor: float, multi_label: bool) -> Floats:
    return log_odds(scores, floor) if multi_label else np.log1p(scores / floor)


def _fit(features: Floats, truth: Floats, multi_label: bool) -> tuple[Floats, Stack]:
    """A member has one weight, from which a label's may stray a little.

    Biases lean together by the labels' rarity, which undoes the members' class weights. Rows count alike: favouring
    rare labels lowered both macro-F1 and calibration on dev.
    """
    members, _, labels = features.shape
    counts = truth.sum(axis=0) + 1
    rarity = np.log(counts).mean() - np.log(counts)

    def loss(shared: Floats, own: Floats, lean: Floats, biases: Floats) -> tuple[float, list[Floats]]:
        logits = np.einsum("mrl,ml->rl", features, shared + own) + lean * rarity + biases
        if multi_label:
            value, errors = log_loss_of_odds(logits, truth), sigmoid(logits) - truth
        else:
            scores = softmax(logits)
            value, errors = -np.log((scores * truth).sum(axis=1) + TINY).sum(), scores - truth
        by_weight, by_bias = np.einsum("mrl,rl->ml", features, errors), errors.sum(axis=0)
        return value, [by_weight.sum(axis=1), by_weight, by_bias @ rarity, by_bias]

    priors = [
        Prior((members, 1), _SPREAD_OF_WEIGHTS / np.sqrt(members), centre=1 / members, lowest=0),
        Prior((members, labels), _SPREAD_BY_LABEL),
        Prior((), 0.5),
        # With several labels, a bias also has to undo the zeros of rules that do not fire.
        Prior((labels,), 1.0 if multi_label else _SPREAD_OF_BIASES),
    ]
    shared, own, lean, biases = most_probable(loss, priors)
    return shared.ravel(), Stack((shared + own).tolist(), (lean * rarity + biases).tolist(), _FLOOR)
