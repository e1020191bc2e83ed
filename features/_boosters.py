"""One LightGBM booster for one label, over the features that bear on that label.

`cross_entropy` takes soft targets and several labels a row, which LightGBM's multiclass objective does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from cca_toolkit._evaluation.metrics import Floats

_FEATURES_PER_LABEL = 3000
_SMALLEST_SCORE = 1e-6
_PARAMETERS: dict[str, Any] = {
    "objective": "cross_entropy",
    "learning_rate": 0.06,
    "num_leaves": 15,
    "min_data_in_leaf": 4,
    "min_data_in_bin": 1,
    "feature_fraction": 0.15,
    "extra_trees": True,
    "lambda_l2": 1.0,
    "max_bin": 31,
    # Labels are trained side by side on a thread each, so that the number of cores cannot change a model.
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


@dataclass(frozen=True)
class LabelBooster:
    """`columns` are the booster's features among all the model's. With none, `constant` is the score."""

    columns: list[int]
    booster: lightgbm.Booster | None
    constant: float = 0.0

    @cached_property
    def _column_array(self) -> NDArray[np.int32]:
        """SciPy would convert the list anew for each paper."""
        return np.array(self.columns, dtype=np.int32)

    def score(self, matrix: csr_matrix) -> Floats:
        if self.booster is None:
            scores = np.full(matrix.shape[0], self.constant)
        else:
            scores = np.asarray(self.booster.predict(matrix[:, self._column_array], num_threads=1))
        return np.maximum(scores, _SMALLEST_SCORE)

    def contributions(self, row: csr_matrix) -> dict[int, float]:
        """What each column adds to one row's log-odds (its SHAP value)."""
        if self.booster is None:
            return {}
        values = np.asarray(self.booster.predict(row[:, self.columns].toarray(), pred_contrib=True, num_threads=1))
        return {column: value for column, value in zip(self.columns, values[0, :-1].tolist(), strict=True) if value}

    def gains(self, vocabulary: Sequence[str]) -> dict[str, float]:
        """Each feature's share of the gain, largest first."""
        if self.booster is None:
            return {}
        gains = self.booster.feature_importance("gain")
        order = np.argsort(-gains, kind="stable")
        return {vocabulary[self.columns[i]]: float(gains[i] / gains.sum()) for i in order if gains[i] > 0}


def train_booster(
    matrix: csr_matrix, target: Floats, weights: Floats, always: NDArray[np.bool_], rounds: int, seed: int
) -> LabelBooster:
    """Columns marked in `always` are not put through selection. Rows whose target is NaN are left out."""
    known = ~np.isnan(target)
    matrix, target = matrix[known], target[known]
    if np.ptp(target) == 0 or matrix.shape[1] == 0:
        return LabelBooster([], None, float(target.mean()))
    relevance = np.where(always, np.inf, _chi_squared(matrix, target))
    columns = np.sort(np.argsort(-relevance, kind="stable")[:_FEATURES_PER_LABEL]).tolist()
    parameters = {**_PARAMETERS, "seed": seed}
    dataset = lightgbm.Dataset(matrix[:, columns], target, weight=weights[known], params=parameters)
    return LabelBooster(columns, lightgbm.train(parameters, dataset, rounds))


def _chi_squared(matrix: csr_matrix, target: Floats) -> Floats:
    """Up to a constant factor. Unlike scikit-learn's, it takes soft targets."""
    present = (matrix != 0).astype(np.float64)
    rows = np.asarray(present.sum(axis=0)).ravel()
    return np.asarray((present.T @ target - rows * target.mean()) ** 2 / np.maximum(rows, 1))
