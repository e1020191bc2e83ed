"""A training run: gather gold and weak labels, split, fit and save."""

import copy
from collections import Counter
from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cca_toolkit._errors import UsageError
from cca_toolkit._fingerprints import data_hash
from cca_toolkit._fitting import cross_validate, fit_and_tune
from cca_toolkit._model_loading import ENSEMBLE, NEURAL, RULES, model_class
from cca_toolkit._models.folder import check_replaceable
from cca_toolkit._models.gold import Gold
from cca_toolkit._models.model import Model
from cca_toolkit._records import Citation
from cca_toolkit._runs import describe_data
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme
from cca_toolkit._soft_labels import scheme_of_weak_rows, soft_labels, weak_rows
from cca_toolkit._sources import ReadingOptions, Source, Sources, inputs_of, name_of, read_all
from cca_toolkit._training_data import (
    EXTENT,
    further_gold,
    held_out_of,
    labelled_by_extent,
    labelled_gold,
    without_overlaps,
)

TASKS = ("function", "context", "both")
_FUNCTION_DATA, _CONTEXT_DATA = "jiang2021", ("multicite-windows", "finecite", "jha2016")


def train(
    data: Sources | None = None,
    *,
    model: str | Model = "lgbm",
    scheme: SchemeLike | None = None,
    weak: Sources | None = None,
    also: Source | Sequence[Sources] = (),
    clear_of: Source | Sequence[Sources] = (),
    task: str | None = None,
    seed: int | None = None,
    folds: int | None = None,
    features: Sequence[str] | None = None,
    rules: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    out: str | PathLike[str] | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
) -> Model:
    """Trains on the train split and tunes on dev, or cross-validates over `folds`. Test rows take no part.

    `model` is `lgbm`, `scibert`, or a model with the settings to use, of which a copy is trained.
    `weak` are records from `label_weak` or a teacher, to learn from alone or beside `data`. With neither, `data` is
    jiang2021. A neural model can learn `also` from further data sets, with a head for each scheme, and its `task` can
    be `function`, `context` or `both`. Training rows that nearly match a dev or test sentence of the data sets
    `clear_of` are left out. The model is saved only if `out` names a folder.
    """
    further = _listed(also)
    template, task = _template(model, task, seed, features, rules, bool(further))
    if folds is not None and (folds < 2 or (data is None and weak is not None)):
        raise UsageError("cross-validation needs gold labels and 2 folds or more.")
    if folds is not None and (further or task != "function"):
        raise UsageError("cross-validation is for one data set's labels. Leave out --folds, or --also and --task.")
    if task == "context" and (scheme is not None or weak is not None):
        raise UsageError("--task context learns no labels. Leave out --scheme and --weak, or give --task both.")
    if out is not None:
        check_replaceable(Path(out))
    scheme = template.scheme if scheme is None else scheme
    chosen = EXTENT if task == "context" else None if scheme is None else load_scheme(scheme)
    template._check_settings()

    if data is None and weak is None:
        data, *usual = (_FUNCTION_DATA,) if task == "function" else _CONTEXT_DATA
        further += [name for name in usual if name not in further]
    if data is None and (further or task != "function"):
        raise UsageError("--also and --task go with gold data. Name it before --weak.")
    options = ReadingOptions(text_column=text_column, label_column=label_column)
    kept_clear = [record for each in _listed(clear_of) for record in held_out_of(inputs_of(each, options))]
    golds = without_overlaps([] if data is None else _golds(data, further, options, chosen, task, folds), kept_clear)
    chosen = golds[0].scheme if golds else chosen
    described, soft = [describe_data(gold.source, gold.digest, gold.sizes()) for gold in golds], None
    if weak is not None:
        inputs = inputs_of(weak)
        rows = weak_rows(read_all(inputs), name_of(inputs))
        chosen = chosen or scheme_of_weak_rows(rows)
        known = [r for gold in golds for r in gold.records if gold is golds[0] or r.split != "train"]
        known += [replace(record, split="test") for record in kept_clear]
        soft = soft_labels(rows, chosen, known, name_of(inputs))
        description = describe_data(name_of(inputs), data_hash(soft.records), Counter(train=len(soft.records)))
        described.append(replace(description, credit="Weak labels, from rules or a model"))
    assert chosen is not None

    template.scheme = chosen
    template._learn_also(golds[1:])
    training, dev = (golds[0].part(split) if golds else [] for split in ("train", "dev"))
    fitted = copy.copy(template)
    if folds:
        cross_validate(fitted, partial(copy.copy, template), training, chosen, folds, soft)
    else:
        fit_and_tune(fitted, training, dev, chosen, soft)
    fitted._run.data = described
    fitted._run.split = golds[0].row_keys() if golds else {}
    if out is not None:
        fitted.save(out)
    return fitted


def _listed(data_sets: Source | Sequence[Sources]) -> list[Sources]:
    return [data_sets] if isinstance(data_sets, str | PathLike | Citation) else list(data_sets)


def _template(
    model: str | Model, task: str | None, seed: int | None, features: object, rules: object, has_further: bool
) -> tuple[Model, str]:
    """An unfitted model with every setting but the scheme, and its task."""
    kind = model if isinstance(model, str) else model._kind
    if kind == RULES:
        raise UsageError("rules need no training. Fit their label model with label-weak.")
    if kind == ENSEMBLE:
        raise UsageError("an ensemble is made from runs. Train those, then use `cca ensemble`.")
    template: Any = model_class(model)() if isinstance(model, str) else copy.copy(model)
    task = task or ("both" if getattr(template, "contexts", False) else "function")
    if task not in TASKS:
        raise UsageError(f"{task!r} is not a task. Choose among {', '.join(TASKS)}.")
    if seed is not None:
        template.seed = seed
    if kind == NEURAL:
        if features is not None or rules:
            raise UsageError("--features and --rules are for --model lgbm. Leave them out.")
        template.contexts = task != "function"
    elif has_further or task != "function":
        raise UsageError("--also and --task are for --model scibert. Add that, or leave them out.")
    else:
        template.features = template.features if features is None else features
        template.rules = rules or template.rules
    return template, task


def _golds(
    data: Sources,
    further: Sequence[Sources],
    options: ReadingOptions,
    scheme: Scheme | None,
    task: str,
    folds: int | None,
) -> list[Gold]:
    """The main data first."""
    inputs = inputs_of(data, options)
    rows, source = read_all(inputs), name_of(inputs)
    golds = [labelled_gold(labelled_by_extent(rows, source) if task == "context" else rows, source, scheme, folds)]
    for each in further:
        golds.append(further_gold(inputs_of(each, options), task, [gold.scheme for gold in golds if gold.scheme]))
    return golds
