"""Measures over indicator matrices: a row for each citation, a column for each label."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indicators = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

MEASURES = ("macro_f1", "micro_f1", "weak", "strict")
_RESAMPLES = 1000


def indicators(label_lists: Sequence[Sequence[str]], names: Sequence[str]) -> Indicators:
    rows = [[name in labels for name in names] for labels in label_lists]
    return np.array(rows, dtype=bool).reshape(len(label_lists), len(names))


def ratio(part: Any, whole: Any) -> Floats:
    return np.asarray(part / np.maximum(whole, 1))


def measures(gold: Indicators, predicted: Indicators) -> dict[str, float]:
    values = _measures_of_counts(_counts(gold, predicted).sum(axis=0))
    return {name: float(value) for name, value in zip(MEASURES, values, strict=True)}


def bootstrap_intervals(
    gold: Indicators, predicted: Indicators, groups: Sequence[Sequence[int]]
) -> tuple[dict[str, tuple[float, float]], list[tuple[float, float]]]:
    """95% intervals of each measure, and of each label's F1. Whole groups of rows are resampled."""
    row_counts = _counts(gold, predicted)
    group_counts = np.array([row_counts[list(rows)].sum(axis=0) for rows in groups])
    random = np.random.default_rng(0)
    samples = np.array(
        [group_counts[random.integers(len(groups), size=len(groups))].sum(axis=0) for _ in range(_RESAMPLES)]
    )
    overall = {name: _interval(values) for name, values in zip(MEASURES, _measures_of_counts(samples), strict=True)}
    f1, occurs = _f1_by_label(samples)
    return overall, [_interval(f1[occurs[:, label], label]) for label in range(gold.shape[1])]


def confusion(gold: Indicators, predicted: Indicators) -> list[list[int]]:
    """Gold labels by predicted ones, and a last row and column for no label.

    With several labels a row, each missed label is paired with each wrong one.
    """
    missed, wrong = gold & ~predicted, predicted & ~gold
    missed, wrong = (
        np.column_stack([these, others.any(axis=1) & ~these.any(axis=1)]).astype(int)
        for these, others in ((missed, wrong), (wrong, missed))
    )
    matrix: list[list[int]] = (missed.T @ wrong + np.diag([*(gold & predicted).sum(axis=0), 0])).tolist()
    return matrix


def _counts(gold: Indicators, predicted: Indicators) -> Floats:
    """Columns that add up over rows: hits by label, gold plus predicted by label, weak, strict, and one."""
    hits = gold & predicted
    occurrences = gold.astype(float) + predicted
    return np.column_stack([hits, occurrences, hits.any(axis=1), (gold == predicted).all(axis=1), np.ones(len(gold))])


def _f1_by_label(counts: Floats) -> tuple[Floats, Indicators]:
    hits, occurrences = np.split(counts[..., :-3], 2, axis=-1)
    return ratio(2 * hits, occurrences), occurrences > 0


def _measures_of_counts(counts: Floats) -> list[Floats]:
    """A label that is neither present nor predicted has no F1, and stays out of the macro average."""
    hits, occurrences = np.split(counts[..., :-3], 2, axis=-1)
    f1, occurs = _f1_by_label(counts)
    return [
        ratio(f1.sum(axis=-1), occurs.sum(axis=-1)),
        ratio(2 * hits.sum(axis=-1), occurrences.sum(axis=-1)),
        ratio(counts[..., -3], counts[..., -1]),
        ratio(counts[..., -2], counts[..., -1]),
    ]


def _interval(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]) if len(values) else (0.0, 0.0)
    return float(low), float(high)
