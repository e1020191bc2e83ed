"""Fitting a model and tuning it on what was held out: a dev split, or each fold in turn."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from cca_toolkit._errors import warn
from cca_toolkit._models.model import Model, SoftLabels
from cca_toolkit._models.scores import label_lists
from cca_toolkit._overlaps import near_matches
from cca_toolkit._progress import track
from cca_toolkit._records import Citation
from cca_toolkit._runs import run_of
from cca_toolkit._schemes import Scheme
from cca_toolkit._splits import assign_folds

_FEWEST_DEV_ROWS = 100


def fit_and_tune(
    model: Model, training: list[Citation], dev: list[Citation], scheme: Scheme, soft: SoftLabels | None = None
) -> None:
    """The records have targets, and labels in the scheme's own spellings."""
    if 0 < len(dev) < _FEWEST_DEV_ROWS:
        warn(f"the dev split has only {len(dev)} rows, so its scores are rough. --folds 5 makes more of small data.")
    model._fit_to(training, scheme, soft, dev)
    if dev:
        raw = model._dev_scores()
        model._tune(raw, dev)
        scores = model._decision.scores(raw)
        model._run = run_of(dev, scores, label_lists(scores, model._decision.labels(scores), scheme), scheme)


def cross_validate(
    final: Model,
    new_model: Callable[[], Model],
    records: list[Citation],
    scheme: Scheme,
    folds: int,
    soft: SoftLabels | None,
) -> None:
    """Each fold is labelled with weights or thresholds tuned on the other folds; `final` is tuned on them all."""
    fold_of = np.array(assign_folds(records, folds))
    raw = np.zeros((len(records), len(scheme.names)))
    for fold in track(range(folds), "Folds"):
        model = new_model()
        held_out = [records[row] for row in np.flatnonzero(fold_of == fold)]
        model._fit_to(
            [records[row] for row in np.flatnonzero(fold_of != fold)], scheme, soft and _apart(soft, held_out)
        )
        raw[fold_of == fold] = model._raw_scores(held_out)

    final._fit_to(records, scheme, soft)
    scores, chosen = np.zeros_like(raw), np.zeros(raw.shape, dtype=bool)
    for fold in range(folds):
        inside = fold_of == fold
        final._tune(raw[~inside], [records[row] for row in np.flatnonzero(~inside)])
        scores[inside] = final._decision.scores(raw[inside])
        chosen[inside] = final._decision.labels(scores[inside])
    final._tune(raw, records)
    final._run = replace(run_of(records, scores, label_lists(scores, chosen, scheme), scheme), folds=folds)


def _apart(soft: SoftLabels, held_out: list[Citation]) -> SoftLabels:
    kept = np.flatnonzero(np.logical_not(near_matches(soft.records, held_out))).tolist()
    return soft._replace(records=[soft.records[row] for row in kept], targets=soft.targets[kept])
