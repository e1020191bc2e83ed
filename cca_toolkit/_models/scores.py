"""Between labels and matrices that have a column for each label of a scheme."""

from collections.abc import Sequence

import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators, indicators
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme


def gold_of(records: Sequence[Citation], scheme: Scheme) -> Indicators:
    return indicators([record.labels or [] for record in records], scheme.names)


def label_lists(scores: Floats, chosen: Indicators, scheme: Scheme) -> list[list[str]]:
    order = np.argsort(-scores, axis=1, kind="stable").tolist()
    given = (chosen & (scores > 0)).tolist()
    return [[scheme.names[c] for c in columns if flags[c]] for columns, flags in zip(order, given, strict=True)]


def rounded_scores(row: Floats, scheme: Scheme) -> dict[str, float]:
    return dict(zip(scheme.names, row.round(4).tolist(), strict=True))


def add_up(scores: Floats, finer: Scheme, coarser: Scheme) -> Floats:
    """The share of a label that the mapping drops is spread over the others."""
    summed = np.zeros((len(scores), len(coarser.names)))
    for column, name in enumerate(finer.names):
        for label in finer.convert([name], coarser):
            summed[:, coarser.names.index(label)] += scores[:, column]
    return np.asarray(summed / np.maximum(summed.sum(axis=1, keepdims=True), np.finfo(float).tiny))
