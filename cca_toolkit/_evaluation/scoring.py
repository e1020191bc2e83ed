"""From gold and predicted labels to an `Evaluation`."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import asdict

from cca_toolkit._evaluation.metrics import Indicators, bootstrap_intervals, confusion, indicators, measures, ratio
from cca_toolkit._evaluation.result import ClassScores, Confusion, Evaluation, Scores
from cca_toolkit._fingerprints import row_key, sentence_key
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme
from cca_toolkit._splits import groups_of

NO_LABEL = "(none)"
_LONGEST_CONTEXT = 5
_FEWEST_PAPERS_TO_RESAMPLE = 20


def score(
    records: Sequence[Citation],
    predictions: Sequence[Sequence[str]],
    scheme: Scheme,
    training_keys: Collection[str] = (),
) -> Evaluation:
    """The records' labels and the predictions are in the scheme's own spellings."""
    gold = indicators([record.labels or [] for record in records], scheme.names)
    predicted = indicators(predictions, scheme.names)

    groups = groups_of(records)
    if len(groups) < _FEWEST_PAPERS_TO_RESAMPLE:
        groups = groups_of(records, by_paper=False)
    intervals, f1_intervals = bootstrap_intervals(gold, predicted, groups)

    majority = np.zeros_like(gold)
    majority[:, gold.sum(axis=0).argmax()] = True
    training_sentences = {key.partition(":")[0] for key in training_keys}
    unseen = np.array([sentence_key(record) not in training_sentences for record in records])
    lengths = np.array([min(_context_length(record), _LONGEST_CONTEXT) for record in records])
    return Evaluation(
        **asdict(Scores(rows=len(records), **measures(gold, predicted))),
        scheme=scheme.name,
        intervals=intervals,
        per_class={
            name: _class_scores(gold[:, column], predicted[:, column], f1_intervals[column])
            for column, name in enumerate(scheme.names)
        },
        by_context_length={
            f"{length}{'+' * (length == _LONGEST_CONTEXT)}": _scores(gold, predicted, lengths == length)
            for length in sorted(set(lengths.tolist()) - {0})
        },
        majority_label=scheme.names[majority[0].argmax()],
        majority=Scores(rows=len(records), **measures(gold, majority)),
        unseen=_scores(gold, predicted, unseen) if unseen.any() else None,
        training_rows=sum(row_key(record) in training_keys for record in records),
        confusion=_confusion(gold, predicted, scheme.names),
    )


def _context_length(record: Citation) -> int:
    """0 where nobody marked a context. A narrow window may hold less than all of it, so a stated length leads."""
    stated = str(record.extra.get("gold_context_length", ""))
    return int(stated) if stated.isdecimal() else len(record.gold_context or [])


def _scores(gold: Indicators, predicted: Indicators, rows: Indicators) -> Scores:
    return Scores(rows=int(rows.sum()), **measures(gold[rows], predicted[rows]))


def _class_scores(gold: Indicators, predicted: Indicators, f1_interval: tuple[float, float]) -> ClassScores:
    hits = (gold & predicted).sum()
    return ClassScores(
        precision=float(ratio(hits, predicted.sum())),
        recall=float(ratio(hits, gold.sum())),
        f1=float(ratio(2 * hits, gold.sum() + predicted.sum())),
        support=int(gold.sum()),
        f1_interval=f1_interval,
    )


def _confusion(gold: Indicators, predicted: Indicators, names: list[str]) -> Confusion:
    counts = confusion(gold, predicted)
    if any(counts[-1]) or any(row[-1] for row in counts):
        return Confusion(labels=[*names, NO_LABEL], counts=counts)
    return Confusion(labels=list(names), counts=[row[:-1] for row in counts[:-1]])
