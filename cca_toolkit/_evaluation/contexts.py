"""How well contexts are found, sentence by sentence."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean
from typing import Any

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import ratio
from cca_toolkit._records import Citation

_RESAMPLES = 1000


class ContextScores(msgspec.Struct, kw_only=True):
    """The first four leave the citance out, since it is always context and would drown the rest."""

    precision: float
    recall: float
    f1: float
    f1_interval: tuple[float, float]
    """95%, from resampling papers."""
    per_paper_f1: float
    """The mean over the papers that have such a sentence, in their gold contexts or in those found."""
    all_f1: float
    all_per_paper_f1: float


class ContextEvaluation(msgspec.Struct, kw_only=True):
    """A model's contexts against the gold ones, beside two baselines on the same rows."""

    model: str
    split: str
    rows: int
    scores: ContextScores
    rules: ContextScores
    citance_alone: ContextScores

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


def score_contexts(records: Sequence[Citation], contexts: Sequence[Sequence[int]]) -> ContextScores:
    """Gold sentences beyond a model's reach count as missed."""
    papers: dict[object, list[list[int]]] = defaultdict(list)
    for number, (record, context) in enumerate(zip(records, contexts, strict=True)):
        found, gold = set(context) - {0}, set(record.gold_context or ()) - {0}
        papers[record.paper or number].append([len(found & gold), len(found), len(gold), 1])
    hits, found_sizes, gold_sizes, citances = np.array([np.sum(rows, axis=0) for rows in papers.values()]).T
    sizes = found_sizes + gold_sizes

    draws = np.random.default_rng(0).multinomial(len(hits), np.full(len(hits), 1 / len(hits)), _RESAMPLES)
    low, high = np.percentile(ratio(2 * draws @ hits, draws @ sizes), [2.5, 97.5]).tolist()
    return ContextScores(
        precision=float(ratio(hits.sum(), found_sizes.sum())),
        recall=float(ratio(hits.sum(), gold_sizes.sum())),
        f1=float(ratio(2 * hits.sum(), sizes.sum())),
        f1_interval=(low, high),
        per_paper_f1=mean(ratio(2 * hits, sizes)[sizes > 0].tolist() or [0.0]),
        all_f1=float(2 * (hits + citances).sum() / (sizes + 2 * citances).sum()),
        all_per_paper_f1=float((2 * (hits + citances) / (sizes + 2 * citances)).mean()),
    )
