"""Aiming at one label: a threshold on its score, for its F1 or for a precision or recall."""

import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators, ratio
from cca_toolkit._models.decision import Decision
from cca_toolkit.ensembles._arithmetic import log_loss_of_odds, log_odds, sigmoid
from cca_toolkit.ensembles._shrinkage import Prior, most_probable

_FLOOR = 1e-4
_THRESHOLD_WITHOUT_EVIDENCE = 0.5
# A precision measured on fewer predictions than this says nothing.
_FEWEST_PREDICTIONS = 5


class TargetDecision(Decision, kw_only=True, frozen=True):
    """The label in the column `target` is given exactly when its score reaches `target_threshold`."""

    target: int | None = None
    target_threshold: float = 0.5

    def labels(self, scores: Floats) -> Indicators:
        if self.target is None:
            return super().labels(scores)
        given = scores[:, self.target] >= self.target_threshold
        settled = scores.copy()
        settled[:, self.target] = np.where(given, np.inf, -np.inf)
        return super().labels(settled)


def threshold_for_f1(scores: Floats, gold: Indicators) -> float:
    """F1 is best if the label is given wherever its chance is over half that F1.

    Chances come from a curve with two parameters: trying thresholds on a few dozen examples would find a lucky one.
    """
    if not gold.any():
        return _THRESHOLD_WITHOUT_EVIDENCE
    odds, truth = log_odds(scores, _FLOOR), gold.astype(float)

    def loss(slope: Floats, intercept: Floats) -> tuple[float, list[Floats]]:
        errors = sigmoid(slope * odds + intercept) - truth
        return log_loss_of_odds(slope * odds + intercept, truth), [errors @ odds, errors.sum()]

    slope, intercept = most_probable(loss, [Prior((), 0.3, centre=1, lowest=0.1), Prior((), 0.5)])
    hits = np.cumsum(np.sort(sigmoid(slope * odds + intercept))[::-1])
    best_f1 = (2 * hits / (np.arange(1, len(hits) + 1) + hits[-1])).max()
    return max(float(sigmoid((log_odds(best_f1 / 2, _FLOOR) - intercept) / slope)), _FLOOR)


def threshold_for_goal(
    scores: Floats, gold: Indicators, min_precision: float | None, min_recall: float | None
) -> tuple[float, bool]:
    """The threshold that meets the goal at the least cost, else the one that comes nearest; and whether it meets it."""
    levels = np.unique(scores[scores > 0])
    if not len(levels):
        return _THRESHOLD_WITHOUT_EVIDENCE, False
    given, hits = (len(each) - np.searchsorted(np.sort(each), levels) for each in (scores, scores[gold]))
    precision, recall = ratio(hits, given), ratio(hits, gold.sum())
    shortfall = np.maximum((min_precision or 0) - precision, 0) + np.maximum((min_recall or 0) - recall, 0)
    if min_precision is not None:
        shortfall[given < min(_FEWEST_PREDICTIONS, given[0])] = np.inf
    f1 = ratio(2 * hits, given + gold.sum())
    merit = recall if min_recall is None else precision if min_precision is None else f1
    best = np.lexsort((-f1, -merit, shortfall))[0]
    next_lower = levels[best - 1] if best else 0
    return float(levels[best] + next_lower) / 2, bool(shortfall[best] == 0)
