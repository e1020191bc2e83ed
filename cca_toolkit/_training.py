"""A training run: gather gold and weak labels, split, fit and save."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._fingerprints import data_hash, row_key
from cca_toolkit._fitting import cross_validate, fit_and_tune
from cca_toolkit._labels import check_class_sizes, in_scheme, labelled, scheme_of_rows
from cca_toolkit._model_loading import RULES, model_class
from cca_toolkit._models.folder import check_replaceable
from cca_toolkit._models.model import Model
from cca_toolkit._models.run import TrainingData
from cca_toolkit._record_files import Row
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._runs import describe_data
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme
from cca_toolkit._soft_labels import scheme_of_weak_rows, soft_labels, weak_rows
from cca_toolkit._sources import Input, ReadingOptions, Sources, inputs_of, name_of, read_all
from cca_toolkit._splits import assign_splits


def train(
    data: Sources | None = None,
    *,
    model: str = "lgbm",
    scheme: SchemeLike | None = None,
    weak: Sources | None = None,
    seed: int = 0,
    folds: int | None = None,
    features: Sequence[str] | None = None,
    rules: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    out: str | PathLike[str] | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
) -> Model:
    """Trains on the train split and tunes on dev, or cross-validates over `folds`. Test rows take no part.

    `weak` are records from `label_weak`, to learn from alone or beside `data`. With neither, `data` is jiang2021.
    The model is saved only if `out` names a folder.
    """
    if model == RULES:
        raise UsageError("rules need no training. Fit their label model with label-weak.")
    if folds is not None and (folds < 2 or (data is None and weak is not None)):
        raise UsageError("cross-validation needs gold labels and 2 folds or more.")
    if out is not None:
        check_replaceable(Path(out))
    chosen = None if scheme is None else load_scheme(scheme)
    gold: list[Citation] = []
    described, soft = [], None
    if data is not None or weak is None:
        options = ReadingOptions(text_column=text_column, label_column=label_column)
        gold, chosen, description = _gold(inputs_of("jiang2021" if data is None else data, options), chosen, folds)
        described.append(description)
    if weak is not None:
        inputs = inputs_of(weak)
        rows = weak_rows(read_all(inputs), name_of(inputs))
        chosen = chosen or scheme_of_weak_rows(rows)
        soft = soft_labels(rows, chosen, gold, name_of(inputs))
        description = describe_data(name_of(inputs), data_hash(soft.records), Counter(train=len(soft.records)))
        described.append(replace(description, credit="Weak labels, from rules or a model"))
    assert chosen is not None

    settings: dict[str, Any] = {"scheme": chosen, "seed": seed, "features": features, "rules": rules}
    new_model = partial(model_class(model), **settings)
    parts = {split: [record for record in gold if record.split == split] for split in SPLITS}
    fitted = new_model()
    if folds:
        cross_validate(fitted, new_model, parts["train"], chosen, folds, soft)
    else:
        fit_and_tune(fitted, parts["train"], parts["dev"], chosen, soft)
    fitted._run.data = described
    fitted._run.split = {split: sorted(map(row_key, records)) for split, records in parts.items() if records}
    if out is not None:
        fitted.save(out)
    return fitted


def _gold(inputs: list[Input], scheme: Scheme | None, folds: int | None) -> tuple[list[Citation], Scheme, TrainingData]:
    """The labelled records, each with a split and with labels in the scheme."""
    source = name_of(inputs)
    rows = labelled(read_all(inputs), source)
    scheme = scheme or scheme_of_rows(rows)
    if source == "multicite":
        warn("the length of a gold context gives its label away. For real papers, train on multicite-3.")
    digest = data_hash(row.record for row in rows)

    # Split before mapping, so that runs on different schemes hold out the same rows.
    splits = _splits_for([row.record for row in rows], folds, source)
    rows = [Row(row.place, replace(row.record, split=split)) for row, split in zip(rows, splits, strict=True)]
    rows, losses = in_scheme(rows, scheme)
    for loss in losses:
        warn(loss)
    records = [row.record for row in rows]
    if not (training := [record for record in records if record.split == "train"]):
        raise InputError(f"{source}: has no train split. Choose other data, or mark rows as train.")
    check_class_sizes(training, scheme)
    return records, scheme, describe_data(source, digest, Counter(record.split or "" for record in records))


def _splits_for(records: list[Citation], folds: int | None, source: str) -> list[str]:
    """Folds take in every row but the data's own test rows."""
    if folds:
        return ["test" if record.split == "test" else "train" for record in records]
    try:
        return assign_splits(records)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
