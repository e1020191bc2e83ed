"""What a head learns from, and how its work on dev is judged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cca_toolkit._errors import InputError
from cca_toolkit._evaluation.metrics import Floats, measures
from cca_toolkit._models.decision import Decision, tune_decision
from cca_toolkit._models.gold import Gold
from cca_toolkit._models.run import Run
from cca_toolkit._models.scores import gold_of, label_lists
from cca_toolkit._records import Citation
from cca_toolkit._runs import describe_data, run_of
from cca_toolkit._schemes import Scheme

_CONTEXT_THRESHOLDS = np.linspace(0.1, 0.8, 29)


class Task(NamedTuple):
    """A target is a probability, or NaN where nothing is known of that label."""

    scheme: Scheme
    records: Sequence[Citation]
    targets: Floats
    weights: Floats
    dev: Sequence[Citation]

    def decision(self, raw: Floats, tuned: bool) -> Decision:
        """`raw` are the scores of `dev`."""
        if not tuned:
            return Decision.untuned(len(self.scheme.names), self.scheme.multi_label)
        priors = np.nanmean(self.targets, axis=0)
        return tune_decision(raw, gold_of(self.dev, self.scheme), priors, self.scheme.multi_label)

    def quality(self, raw: Floats, tuned: bool) -> float:
        """Macro-F1 on dev; with several labels a row, its mean with strict accuracy."""
        decision = self.decision(raw, tuned)
        reached = measures(gold_of(self.dev, self.scheme), decision.labels(decision.scores(raw)))
        return (reached["macro_f1"] + reached["strict"]) / 2 if self.scheme.multi_label else reached["macro_f1"]


def tasks_of(
    scheme: Scheme,
    records: Sequence[Citation],
    targets: Floats,
    weights: Floats,
    dev: Sequence[Citation],
    further: Sequence[Gold],
) -> list[Task]:
    """One for each scheme. Data sets that share a scheme share its head, which is tuned on the first one's dev."""
    tasks = {scheme.name: Task(scheme, records, targets, weights, dev)}
    for data in further:
        if data.scheme is not None:
            rows = data.part("train")
            task = Task(
                data.scheme, rows, gold_of(rows, data.scheme).astype(float), np.ones(len(rows)), data.part("dev")
            )
            if (first := tasks.get(data.scheme.name)) is not None:
                task = first._replace(
                    records=[*first.records, *rows],
                    targets=np.vstack([first.targets, task.targets]),
                    weights=np.append(first.weights, task.weights),
                )
            tasks[data.scheme.name] = task
    return list(tasks.values())


def context_rows(records: Sequence[Citation], further: Sequence[Gold]) -> list[list[Citation]]:
    """By data set. One whose neighbours are all context, as gold contexts are, has nothing to teach a tagger."""
    marked = (
        [record for record in rows if record.gold_context is not None]
        for rows in (records, *(data.part("train") for data in further))
    )
    useful = [rows for rows in marked if any(map(_has_other_sentences, rows))]
    if not useful:
        raise InputError(
            "no training row has a `gold_context` and sentences outside it. Train the tagger on windows, such as "
            "multicite-windows."
        )
    return useful


def held_out_run(task: Task, raw: Floats, decision: Decision, further: Sequence[Gold]) -> Run:
    """The run of a head other than the first, as if it had been trained alone on the first data set of its scheme."""
    data = next(each for each in further if each.scheme == task.scheme)
    scores = decision.scores(raw)
    labels = label_lists(scores, decision.labels(scores), task.scheme)
    run = run_of(list(task.dev), scores, labels, task.scheme) if task.dev else Run()
    run.data, run.split = [describe_data(data.source, data.digest, data.sizes())], data.row_keys()
    return run


def _has_other_sentences(record: Citation) -> bool:
    return not {*range(-len(record.before), len(record.after) + 1)} <= {0, *(record.gold_context or ())}


def tune_context_threshold(scores: Sequence[dict[int, float]], dev: Sequence[Citation]) -> tuple[float, float]:
    """The threshold with the best F1 on sentences other than the citance, and that F1."""
    cells = [
        (score, offset in (record.gold_context or ()))
        for by_offset, record in zip(scores, dev, strict=True)
        for offset, score in by_offset.items()
    ]
    gold = sum(offset != 0 for record in dev for offset in record.gold_context or ())
    if not cells or not gold:
        return 0.5, 0.0
    values, inside = map(np.array, zip(*cells, strict=True))
    found = values >= _CONTEXT_THRESHOLDS[:, None]
    f1 = 2 * (found & inside).sum(axis=1) / (found.sum(axis=1) + gold)
    best = np.convolve(np.pad(f1, 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid").argmax()
    return round(float(_CONTEXT_THRESHOLDS[best]), 3), float(f1[best])
