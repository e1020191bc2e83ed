"""What an evaluation reports."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec


class Scores(msgspec.Struct, kw_only=True):
    rows: int
    macro_f1: float
    micro_f1: float
    weak: float
    strict: float


class ClassScores(msgspec.Struct, kw_only=True):
    precision: float
    recall: float
    f1: float
    support: int
    f1_interval: tuple[float, float]


class Confusion(msgspec.Struct, kw_only=True):
    """`counts[gold][predicted]`, both in the order of `labels`."""

    labels: list[str]
    counts: list[list[int]]


class Evaluation(Scores, kw_only=True):
    """A model's scores on labelled records. Intervals are 95% bootstrap intervals."""

    scheme: str
    model: str | None = None
    split: str | None = None
    intervals: dict[str, tuple[float, float]]
    per_class: dict[str, ClassScores]
    by_context_length: dict[str, Scores]
    majority_label: str
    majority: Scores
    unseen: Scores | None
    """On the rows whose sentence is not in the training data; None if there are none."""
    training_rows: int
    confusion: Confusion
    notes: list[str] = []

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def plot_confusion(self, path: str | PathLike[str]) -> None:
        """Draws the confusion matrix, as PNG, SVG or PDF by the suffix."""
        from cca_toolkit._evaluation.plot import plot_confusion

        plot_confusion(self, Path(path))
