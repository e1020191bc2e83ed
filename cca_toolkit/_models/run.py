"""What a model remembers of the run that made it."""

from typing import Any

import msgspec


class HeldOutRow(msgspec.Struct, kw_only=True):
    """A prediction for a row that the model was not fitted to, kept for building ensembles."""

    id: str | None
    key: str
    paper: str | None
    labels: list[str]
    scores: dict[str, float]


class TrainingData(msgspec.Struct, kw_only=True):
    name: str
    sha256: str
    rows: dict[str, int]
    credit: str = ""
    terms: str = ""


class Run(msgspec.Struct, kw_only=True):
    data: list[TrainingData] = []
    folds: int | None = None
    dev_scores: dict[str, Any] | None = None
    """An `Evaluation` as a dictionary: on dev, or out of fold."""
    test_scores: dict[str, dict[str, float]] = {}
    """By dataset. Only bundled models have them."""
    split: dict[str, list[str]] = {}
    """Row keys by split."""
    held_out: list[HeldOutRow] = []
