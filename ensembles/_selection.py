"""Ranking runs by their held-out predictions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cca_toolkit._evaluation.metrics import Indicators, measures, ratio


@dataclass(frozen=True)
class Judge:
    """Scores predictions as a whole, or for the label in the column `target`."""

    gold: Indicators
    multi_label: bool
    target: int | None = None

    def quality(self, predicted: Indicators) -> float:
        if self.target is not None:
            gold, given = self.gold[:, self.target], predicted[:, self.target]
            return float(ratio(2 * (gold & given).sum(), gold.sum() + given.sum()))
        reached = measures(self.gold, predicted)
        return (reached["macro_f1"] + reached["strict"]) / 2 if self.multi_label else reached["macro_f1"]

    def mistakes(self, predicted: Indicators) -> Indicators:
        wrong = predicted != self.gold
        return np.asarray(wrong.any(axis=1) if self.target is None else wrong[:, self.target])


def ranked(votes: Indicators, judge: Judge) -> list[int]:
    """The runs' numbers, best first."""
    return sorted(range(len(votes)), key=lambda run: -judge.quality(votes[run]))


def without_duplicates(order: Sequence[int], predictions: Sequence[bytes]) -> list[int]:
    first_with: dict[bytes, int] = {}
    for run in order:
        first_with.setdefault(predictions[run], run)
    return list(first_with.values())


def by_diversity(order: Sequence[int], votes: Indicators, judge: Judge) -> list[int]:
    """After the best run, each next has the highest sum of its quality and the share it avoids of earlier mistakes."""
    quality = {run: judge.quality(votes[run]) for run in order}
    mistakes = {run: judge.mistakes(votes[run]) for run in order}
    taken, left = [order[0]], list(order[1:])
    while left:
        earlier = np.sum([mistakes[run] for run in taken], axis=0)
        merits = [quality[run] + ratio(earlier[~mistakes[run]].sum(), earlier.sum()) for run in left]
        taken.append(left.pop(int(np.argmax(merits))))
    return taken
