"""From a model's raw scores to its final scores and labels, tuned on held-out rows."""

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators, measures

_PRIOR_POWERS = np.linspace(0, 1, 11)
_THRESHOLDS = np.linspace(0.2, 0.7, 11)
# With fewer held-out examples than this, tuning would fit noise.
_FEWEST_ROWS_TO_TUNE = 30
_FEWEST_EXAMPLES_FOR_A_THRESHOLD = 15


class Decision(msgspec.Struct, kw_only=True, frozen=True):
    """A single-label scheme has a weight for each class, a multi-label one a threshold."""

    class_weights: list[float] | None = None
    thresholds: list[float] | None = None

    @classmethod
    def untuned(cls, labels: int, multi_label: bool) -> "Decision":
        return cls(thresholds=[0.5] * labels) if multi_label else cls(class_weights=[1.0] * labels)

    def scores(self, raw: Floats) -> Floats:
        if self.class_weights is None:
            return raw
        weighted = raw * np.array(self.class_weights)
        return np.asarray(weighted / np.maximum(weighted.sum(axis=1, keepdims=True), np.finfo(float).tiny))

    def labels(self, scores: Floats) -> Indicators:
        """The best label is given even if it does not reach its threshold."""
        if self.thresholds is None:
            return best_labels(scores)
        margins = scores / np.array(self.thresholds)
        return np.asarray(best_labels(margins) | (margins >= 1))


def best_labels(scores: Floats) -> Indicators:
    return np.asarray(np.eye(scores.shape[1], dtype=bool)[scores.argmax(axis=1)])


def tune_decision(raw: Floats, gold: Indicators, priors: Floats, multi_label: bool) -> Decision:
    """`priors` are the labels' shares of the training rows."""
    return _tune_thresholds(raw, gold) if multi_label else _tune_class_weights(raw, gold, priors)


def _tune_class_weights(raw: Floats, gold: Indicators, priors: Floats) -> Decision:
    """The weights are one power of the inverse priors: a free weight for each class overfits a small dev split."""
    candidates = [Decision(class_weights=(np.where(priors > 0, priors, 1) ** -p).tolist()) for p in _PRIOR_POWERS]
    if len(gold) < _FEWEST_ROWS_TO_TUNE:
        return candidates[len(candidates) // 2]
    quality = [measures(gold, each.labels(each.scores(raw)))["macro_f1"] for each in candidates]
    return candidates[_smoothed_best(quality)]


def _tune_thresholds(raw: Floats, gold: Indicators) -> Decision:
    """One threshold at a time, for the sum of strict accuracy and macro-F1."""
    thresholds = [0.5] * gold.shape[1]
    for column in np.flatnonzero(gold.sum(axis=0) >= _FEWEST_EXAMPLES_FOR_A_THRESHOLD).tolist() * 2:
        quality = []
        for threshold in _THRESHOLDS:
            thresholds[column] = threshold
            reached = measures(gold, Decision(thresholds=thresholds).labels(raw))
            quality.append(reached["strict"] + reached["macro_f1"])
        thresholds[column] = round(float(_THRESHOLDS[_smoothed_best(quality)]), 2)
    return Decision(thresholds=thresholds)


def _smoothed_best(quality: list[float]) -> int:
    """Prefers a broad peak to a lucky point, and among equals the middle of the range."""
    smoothed = np.convolve(np.pad(quality, 1, mode="edge"), [1, 2, 1], mode="valid").round(9).tolist()
    return max(range(len(quality)), key=lambda index: (smoothed[index], -abs(index - len(quality) // 2)))
