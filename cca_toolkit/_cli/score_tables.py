"""Evaluations as tables."""

from collections.abc import Mapping
from typing import Any

from cca_toolkit._cli.tables import print_line, print_table
from cca_toolkit._evaluation.metrics import MEASURES


def print_scores(scores: Mapping[str, Any]) -> None:
    """`scores` is shaped like `Evaluation.to_dict()`."""
    overall = [
        _row("All rows", scores),
        ["  95% interval", "", *(_interval(scores["intervals"][measure]) for measure in MEASURES)],
    ]
    if scores.get("unseen"):
        overall.append(_row("Sentences unseen in training", scores["unseen"]))
    overall += [_row(f"Context length {length}", each) for length, each in scores["by_context_length"].items()]
    overall.append(_row(f"Always {scores['majority_label']}", scores["majority"]))
    print_table(["", "Rows", "Macro-F1", "Micro-F1", "Weak", "Strict"], overall, numbers_from=1)
    print_line()

    by_class = (
        [
            label,
            str(each["support"]),
            *(f"{each[measure]:.3f}" for measure in ("precision", "recall", "f1")),
            _interval(each["f1_interval"]),
        ]
        for label, each in scores["per_class"].items()
    )
    print_table(["Label", "Rows", "Precision", "Recall", "F1", "95% interval"], by_class, numbers_from=1)


def print_confusion(confusion: Mapping[str, Any]) -> None:
    """Columns are numbered, since eleven names do not fit across a terminal."""
    numbered = list(enumerate(zip(confusion["labels"], confusion["counts"], strict=True), 1))
    rows = ([f"{number} {label}", *map(str, counts)] for number, (label, counts) in numbered)
    print_table(["Gold \\ predicted", *(str(number) for number, _ in numbered)], rows, numbers_from=1)


def _row(title: str, scores: Mapping[str, Any]) -> list[str]:
    return [title, str(scores["rows"]), *(f"{scores[measure]:.3f}" for measure in MEASURES)]


def _interval(bounds: tuple[float, float]) -> str:
    return f"{bounds[0]:.2f}-{bounds[1]:.2f}"
