"""A training run: split or fold the data, fit, tune, score what was held out, and save."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from cca_toolkit._datasets import DATASETS
from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._fingerprints import data_hash, row_key
from cca_toolkit._labels import in_scheme, labelled, scheme_of_rows
from cca_toolkit._model_loading import model_class
from cca_toolkit._models.folder import check_replaceable
from cca_toolkit._models.model import Model, SoftLabels, check_class_sizes, label_lists, rounded_scores
from cca_toolkit._models.run import HeldOutRow, Run, TrainingData
from cca_toolkit._progress import track
from cca_toolkit._record_files import Row
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme
from cca_toolkit._sources import ReadingOptions, Sources, inputs_of, name_of, read_all
from cca_toolkit._splits import assign_folds, assign_splits

RUNS_FOLDER = Path("runs")
_FEWEST_DEV_ROWS = 100


def train(
    data: Sources = "jiang2021",
    *,
    model: str = "lgbm",
    scheme: SchemeLike | None = None,
    seed: int = 0,
    folds: int | None = None,
    features: Sequence[str] | None = None,
    out: str | PathLike[str] | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
) -> Model:
    """Trains on the train split and tunes on dev, or cross-validates over `folds`. Test rows take no part.

    The model is saved only if `out` names a folder.
    """
    if folds is not None and folds < 2:
        raise UsageError(f"{folds} folds leave nothing to hold out. Ask for 2 or more.")
    if out is not None:
        check_replaceable(Path(out))
    settings: dict[str, Any] = {"scheme": scheme, "seed": seed, "features": features}
    new_model = partial(model_class(model), **settings)
    inputs = inputs_of(data, ReadingOptions(text_column=text_column, label_column=label_column))
    source = name_of(inputs)
    rows = labelled(read_all(inputs), source)
    chosen = scheme_of_rows(rows) if scheme is None else load_scheme(scheme)
    if source == "multicite":
        warn("the length of a gold context gives its label away. For real papers, train on multicite-3.")
    digest = data_hash(row.record for row in rows)

    # Split before mapping, so that runs on different schemes hold out the same rows.
    splits = _splits_for([row.record for row in rows], folds, source)
    rows = [Row(row.place, replace(row.record, split=split)) for row, split in zip(rows, splits, strict=True)]
    rows, losses = in_scheme(rows, chosen)
    for loss in losses:
        warn(loss)
    parts = {split: [row.record for row in rows if row.record.split == split] for split in SPLITS}
    if not parts["train"]:
        raise InputError(f"{source}: has no train split. Choose other data, or mark rows as train.")
    check_class_sizes(parts["train"], chosen)

    fitted = new_model()
    if folds:
        _cross_validate(fitted, new_model, parts["train"], chosen, folds)
    else:
        fit_and_tune(fitted, parts["train"], parts["dev"], chosen)
    fitted._run.data = [describe_data(source, digest, Counter(row.record.split or "" for row in rows))]
    fitted._run.split = {split: sorted(map(row_key, records)) for split, records in parts.items() if records}
    if out is not None:
        fitted.save(out)
    return fitted


def fit_and_tune(
    model: Model, training: list[Citation], dev: list[Citation], scheme: Scheme, soft: SoftLabels | None = None
) -> None:
    """The records have targets, and labels in the scheme's own spellings."""
    if len(dev) < _FEWEST_DEV_ROWS:
        warn(f"the dev split has only {len(dev)} rows, so its scores are rough. --folds 5 makes more of small data.")
    model._fit_to(training, scheme, soft)
    if dev:
        raw = model._raw_scores(dev)
        model._tune(raw, dev)
        scores = model._decision.scores(raw)
        model._run = _run_of(dev, scores, label_lists(scores, model._decision.labels(scores), scheme), scheme)


def describe_data(name: str, digest: str, rows: Counter[str]) -> TrainingData:
    """A file is named without its folders, since models get shared."""
    data = TrainingData(name=Path(name).name, sha256=digest, rows={s: rows[s] for s in SPLITS if rows[s]})
    return replace(data, credit=DATASETS[name].credit, terms=DATASETS[name].terms) if name in DATASETS else data


def run_name(model: Model) -> str:
    parts = [model._kind, Path(model._run.data[0].name).stem, model.scheme_.name, f"seed{model.seed}"]
    return re.sub(r"[^\w-]+", "_", "-".join(parts))


def unused_run_folder(name: str) -> Path:
    """Earlier runs are kept."""
    folders = (RUNS_FOLDER / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def _splits_for(records: list[Citation], folds: int | None, source: str) -> list[str]:
    """Folds take in every row but the data's own test rows."""
    if folds:
        return ["test" if record.split == "test" else "train" for record in records]
    try:
        return assign_splits(records)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _cross_validate(
    final: Model, new_model: Callable[[], Model], records: list[Citation], scheme: Scheme, folds: int
) -> None:
    """Each fold is labelled with weights or thresholds tuned on the other folds; `final` is tuned on them all."""
    fold_of = np.array(assign_folds(records, folds))
    raw = np.zeros((len(records), len(scheme.names)))
    for fold in track(range(folds), "Folds"):
        model = new_model()
        model._fit_to([records[row] for row in np.flatnonzero(fold_of != fold)], scheme)
        raw[fold_of == fold] = model._raw_scores([records[row] for row in np.flatnonzero(fold_of == fold)])

    final._fit_to(records, scheme)
    scores, chosen = np.zeros_like(raw), np.zeros(raw.shape, dtype=bool)
    for fold in range(folds):
        inside = fold_of == fold
        final._tune(raw[~inside], [records[row] for row in np.flatnonzero(~inside)])
        scores[inside] = final._decision.scores(raw[inside])
        chosen[inside] = final._decision.labels(scores[inside])
    final._tune(raw, records)
    final._run = replace(_run_of(records, scores, label_lists(scores, chosen, scheme), scheme), folds=folds)


def _run_of(held_out: list[Citation], scores: Floats, predictions: list[list[str]], scheme: Scheme) -> Run:
    rows = [
        HeldOutRow(id=r.id, key=row_key(r), paper=r.paper, labels=r.labels or [], scores=rounded_scores(row, scheme))
        for r, row in zip(held_out, scores, strict=True)
    ]
    dev_scores = score(held_out, predictions, scheme).to_dict()
    # These were measured without the training rows to compare with.
    del dev_scores["unseen"], dev_scores["training_rows"], dev_scores["model"], dev_scores["split"]
    return Run(dev_scores=dev_scores, held_out=rows)
