"""Scoring paper-level answers and their evidence, after section 7 of Lauscher et al. (2022)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats, indicators, ratio
from cca_toolkit._references.assessment import witnesses
from cca_toolkit._references.mention import Mention, sentence_at
from cca_toolkit._references.pooling import Pooling
from cca_toolkit._schemes import Scheme

_RESAMPLES = 1000


class Answers(msgspec.Struct, kw_only=True):
    """For one function: the share of right answers, and the scores of the answer yes."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    support: int


class ReferenceEvaluation(msgspec.Struct, kw_only=True):
    """There is a question for each citing-cited pair and each function."""

    model: str = ""
    split: str = "all"
    scheme: str
    pairs: int
    questions: int
    answer_f1: float
    """The share of questions answered rightly. Token F1 comes to that when every answer is yes or no."""
    evidence_f1: float
    """1 for a right no, 0 for a wrong answer, else the sentence F1 of the first passage and the best gold context."""
    intervals: dict[str, tuple[float, float]]
    baselines: dict[str, float]
    """The answer F1 of each function's commoner answer, and the evidence F1 of giving none."""
    per_class: dict[str, Answers]
    notes: list[str] = []

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


class Gold(NamedTuple):
    labels: list[str]
    context: frozenset[str | int]
    """Its sentences. A number stands for one that the record does not hold."""


# The predicted mentions of one work in one paper, each with what people said of it.
Pair = list[tuple[Mention, Gold]]


def score_pairs(pairs: Sequence[Pair], scheme: Scheme, pooling: Pooling) -> ReferenceEvaluation:
    answers = [pooling.assess([mention for mention, _ in pair], multi_label=scheme.multi_label)[0] for pair in pairs]
    given = indicators(answers, scheme.names)
    gold = indicators([[label for _, each in pair for label in each.labels] for pair in pairs], scheme.names)
    right = given == gold
    evidence = (right & ~gold).astype(float)
    for row, column in zip(*np.nonzero(right & gold), strict=True):
        evidence[row, column] = _evidence_overlap(pairs[row], scheme.names[column])

    hits, said, support = (each.sum(axis=0) for each in (given & gold, given, gold))
    by_class = np.array([right.mean(axis=0), ratio(hits, said), ratio(hits, support), ratio(2 * hits, said + support)])
    return ReferenceEvaluation(
        scheme=scheme.name,
        pairs=len(pairs),
        questions=gold.size,
        answer_f1=float(right.mean()),
        evidence_f1=float(evidence.mean()),
        intervals={"answer_f1": _interval(right.mean(axis=1)), "evidence_f1": _interval(evidence.mean(axis=1))},
        baselines={
            "answer_f1": float(np.maximum(support, len(pairs) - support).sum() / gold.size),
            "evidence_f1": float(1 - gold.mean()),
        },
        per_class={
            name: Answers(accuracy=accuracy, precision=precision, recall=recall, f1=f1, support=count)
            for name, (accuracy, precision, recall, f1), count in zip(
                scheme.names, by_class.T.tolist(), support.tolist(), strict=True
            )
        },
    )


def _evidence_overlap(pair: Pair, label: str) -> float:
    best = witnesses(label, [mention for mention, _ in pair])[0]
    given = {sentence_at(best.record, position) for position in best.context}
    contexts = [gold.context for _, gold in pair if label in gold.labels]
    return max(2 * len(context & given) / (len(given) + len(context)) for context in contexts)


def _interval(by_pair: Floats) -> tuple[float, float]:
    """95%, resampling whole pairs."""
    random = np.random.default_rng(0)
    low, high = np.percentile([random.choice(by_pair, len(by_pair)).mean() for _ in range(_RESAMPLES)], [2.5, 97.5])
    return float(low), float(high)
