"""Calibration: a label given with a score of 0.8 should be right about 80% of the time."""

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit.ensembles._arithmetic import log_loss_of_odds, sigmoid, softmax
from cca_toolkit.ensembles._shrinkage import Prior, most_probable

# Stored models rely on both floors. Held-out scores have four decimals, so nothing is known of smaller differences.
_FLOOR, _FLOOR_FOR_RIVALS = 1e-4, 0.1
_USUAL_RIVALRY = 0.3
_BINS = 10


class Temperatures(msgspec.Struct, frozen=True, tag="temperatures"):
    """For one label a row. The order within a row is kept, and so is its label."""

    sharpness: list[float]
    """The inverse temperature, by the row's best label: class weights make a model too sure of rare ones."""
    doubt: float
    """The share of a row's score that is spread evenly, since even a unanimous vote can be wrong."""

    def apply(self, scores: Floats) -> Floats:
        sharpened = softmax(np.log(scores + _FLOOR) * np.array(self.sharpness)[scores.argmax(axis=1), None])
        return np.asarray(((1 - self.doubt) * sharpened + self.doubt / scores.shape[1]) * _answered(scores)[:, None])


class BetaCurves(msgspec.Struct, frozen=True, tag="beta"):
    """For several labels a row: a rising curve for each label, with a slope for either end."""

    low_slopes: list[float]
    high_slopes: list[float]
    rivalry: list[float]
    """The slope for the other labels' summed scores: every row has a label, and few have two."""
    intercepts: list[float]

    def apply(self, scores: Floats) -> Floats:
        slopes = np.array([self.low_slopes, self.high_slopes, self.rivalry])[:, None, :]
        logits = (_curve_terms(scores) * slopes).sum(axis=0) + np.array(self.intercepts)
        return np.asarray(sigmoid(logits) * _answered(scores)[:, None])


Calibration = Temperatures | BetaCurves


def fit_calibration(scores: Floats, gold: Indicators, multi_label: bool, *, rivalry: bool = True) -> Calibration:
    """`scores` are for rows that the model was not fitted to. With few rows the result changes scores little.

    Without `rivalry` each of several labels keeps the order of its rows, so that a threshold can be carried over.
    """
    answered = _answered(scores)
    if multi_label:
        return _fit_curves(scores[answered], gold[answered], rivalry)
    return _fit_temperatures(scores[answered], gold[answered])


def calibration_error(scores: Floats, gold: Indicators, counted: Indicators) -> float:
    """The expected calibration error of the `counted` scores, such as those of the labels given, in equal bins."""
    claimed, right = scores[counted], gold[counted]
    bins = np.minimum((claimed * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, weights=claimed - right)).sum() / max(len(claimed), 1))


def _answered(scores: Floats) -> Indicators:
    return np.asarray(scores.any(axis=1))


def _curve_terms(scores: Floats) -> Floats:
    others = scores.sum(axis=1, keepdims=True) - scores
    return np.stack([np.log(scores + _FLOOR), -np.log(1 - scores + _FLOOR), -np.log(others + _FLOOR_FOR_RIVALS)])


def _fit_temperatures(scores: Floats, gold: Indicators) -> Temperatures:
    """Fitted to whether the best label is right, since that is the score that people act on."""
    labels = scores.shape[1]
    logs, best = np.log(scores + _FLOOR), scores.argmax(axis=1)
    right = gold[np.arange(len(gold)), best]

    def loss(shared: Floats, own: Floats, doubt_odds: Floats) -> tuple[float, list[Floats]]:
        sharpness, doubt = np.exp(shared + own)[best], sigmoid(doubt_odds)
        sharpened = softmax(logs * sharpness[:, None])
        top = sharpened.max(axis=1)
        claimed = np.clip((1 - doubt) * top + doubt / labels, 1e-12, 1 - 1e-12)
        by_claim = (claimed - right) / (claimed * (1 - claimed))
        by_row = by_claim * (1 - doubt) * top * (logs.max(axis=1) - (sharpened * logs).sum(axis=1)) * sharpness
        by_doubt = (by_claim * (1 / labels - top)).sum() * doubt * (1 - doubt)
        value = -np.log(np.where(right, claimed, 1 - claimed)).sum()
        return value, [by_row.sum(), np.bincount(best, weights=by_row, minlength=labels).astype(float), by_doubt]

    shared, own, doubt_odds = most_probable(loss, [Prior((), 0.7), Prior((labels,), 0.2), Prior((), 1.5, centre=-4)])
    return Temperatures(np.exp(shared + own).tolist(), float(sigmoid(doubt_odds)))


def _fit_curves(scores: Floats, gold: Indicators, rivalry: bool) -> BetaCurves:
    labels = scores.shape[1]
    terms, truth = _curve_terms(scores), gold.astype(float)
    # Slopes are these times a fitted factor, and so never change their sign.
    usual = np.array([[1.0], [1.0], [_USUAL_RIVALRY * rivalry]])

    def loss(shared: Floats, own: Floats, intercepts: Floats) -> tuple[float, list[Floats]]:
        parts = terms * (usual * np.exp(shared + own))[:, None, :]
        logits = parts.sum(axis=0) + intercepts
        errors = sigmoid(logits) - truth
        by_slope = (parts * errors).sum(axis=1)
        return log_loss_of_odds(logits, truth), [by_slope.sum(axis=1), by_slope, errors.sum(axis=0)]

    shared, own, intercepts = most_probable(loss, [Prior((3, 1), 0.7), Prior((3, labels), 0.3), Prior((labels,), 1.0)])
    low, high, rivals = (usual * np.exp(shared + own)).tolist()
    return BetaCurves(low, high, rivals, intercepts.tolist())
