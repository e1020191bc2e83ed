"""Labels from rules alone, with a report on the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from cca_toolkit._errors import InputError, warn
from cca_toolkit._evaluation.result import Evaluation
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._fingerprints import data_hash
from cca_toolkit._labels import in_scheme, scheme_of_rows
from cca_toolkit._models.folder import check_replaceable
from cca_toolkit._models.scores import label_lists
from cca_toolkit._predicting import rows_in_split
from cca_toolkit._record_files import Row
from cca_toolkit._records import Citation
from cca_toolkit._runs import describe_data, held_out_rows, run_of
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, SchemeLike, closest_builtin
from cca_toolkit._sources import Input, OnError, ReadingOptions, Sources, inputs_of, name_of, read_each
from cca_toolkit.rules._ballot import Poll
from cca_toolkit.rules._classifier import RuleClassifier, RuleSources
from cca_toolkit.rules._report import VoteStatistics, vote_statistics
from cca_toolkit.rules._snorkel import INSTALL_HINT, has_snorkel


class WeakReport(msgspec.Struct, kw_only=True):
    """`label_counts` and `scores` are by method, so that majority vote always stands beside the label model."""

    scheme: str
    method: str
    rows: int
    overall: VoteStatistics
    functions: dict[str, VoteStatistics]
    label_counts: dict[str, dict[str, int]]
    scores: dict[str, Evaluation]
    """Empty without gold labels. An abstention counts as the scheme's neutral label."""

    def to_dict(self) -> dict[str, Any]:
        """The chosen method's headline scores also stand at the top, as in an `Evaluation`."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        own = fields["scores"].get(self.method, {})
        return fields | {name: own[name] for name in ("macro_f1", "weak", "strict", "per_class") if name in own}


@dataclass(frozen=True)
class WeakLabels:
    records: list[Citation]
    report: WeakReport
    model: RuleClassifier


def label_weak(
    data: Sources = "jiang2021",
    *,
    split: str | None = None,
    scheme: SchemeLike | None = None,
    rules: RuleSources = (),
    method: str | None = None,
    seed: int = 0,
    out: str | PathLike[str] | None = None,
    implicit: bool = False,
    text_column: str | None = None,
    label_column: str | None = None,
    on_error: OnError | None = None,
) -> WeakLabels:
    """Labels papers or records by rules. Gold labels serve only the report; test rows are in it only if asked for.

    `method` is `snorkel` (the default, if it is installed) or `majority`. The model is saved if `out` names a folder.
    """
    options = ReadingOptions(text_column=text_column, label_column=label_column, implicit=implicit)
    model = RuleClassifier(scheme=scheme, seed=seed, rules=rules, method=method or default_method())
    if out is not None:
        check_replaceable(Path(out))
    labelled = label_inputs(inputs_of(data, options), model, split, on_error)
    if out is not None:
        model.save(out)
    return labelled


def default_method() -> str:
    if not has_snorkel():
        warn(f"Snorkel is not installed, so votes are combined by majority. {INSTALL_HINT}")
    return "snorkel" if has_snorkel() else "majority"


def label_inputs(inputs: list[Input], model: RuleClassifier, split: str | None, on_error: OnError | None) -> WeakLabels:
    source = name_of(inputs)
    rows = [row for each in read_each(inputs, on_error) for row in each]
    if not rows:
        raise InputError(f"{source}: there is no citation to label. Check that it holds full texts.")
    model.scheme = model.scheme or _scheme_for(rows, has_own_rules=bool(model.rules))
    model._prepare()
    gold = _gold_labels(rows, model.scheme_)
    polls = model._polls([row.record for row in rows])
    open_rows = [number for number, row in enumerate(rows) if row.record.split != "test"] or range(len(rows))
    if model.method == "snorkel":
        model._fit_to_polls([polls[number] for number in open_rows])

    numbers = {id(row): number for number, row in enumerate(rows)}
    chosen = [numbers[id(row)] for row in rows_in_split(rows, split or "all", model, source)]
    scores, evidence = model._score_polls(polls, model._label_model)
    records = model._with_predictions([row.record for row in rows], scores, evidence, model.scheme_)
    dev = [number for number, row in enumerate(rows) if row.record.split == "dev" and gold[number]]
    if dev:
        held_out = [replace(records[number], labels=gold[number]) for number in dev]
        model._run = run_of(
            held_out, scores[dev], _or_neutral([r.predicted for r in held_out], model.scheme_), model.scheme_
        )
    # Rules learn from no label, so they can join an ensemble on whichever rows another run held out.
    scored = [number for number, row in enumerate(rows) if row.record.split != "test" and gold[number]]
    model._run.held_out = held_out_rows(
        [replace(records[number], labels=gold[number]) for number in scored], scores[scored], model.scheme_
    )
    with_labels = [row.record for row in rows if row.record.labels and row.record.sentence.strip()]
    sizes = Counter(rows[number].record.split or "train" for number in open_rows)
    model._run.data = [describe_data(source, data_hash(with_labels or records), sizes)]

    reported = chosen if split else open_rows
    relabelled = [replace(records[number], labels=gold[number]) for number in reported]
    report = _report(model, relabelled, [polls[number] for number in reported])
    return WeakLabels([records[number] for number in chosen], report, model)


def _scheme_for(rows: list[Row], has_own_rules: bool) -> SchemeLike:
    labelled = [row for row in rows if row.record.labels]
    if not labelled:
        return "multicite"
    own = scheme_of_rows(labelled)
    if own.name in BUILTIN_SCHEMES or has_own_rules:
        return own
    return closest_builtin(own.names)


def _gold_labels(rows: list[Row], scheme: Scheme) -> list[list[str] | None]:
    numbered = [Row(row.place, replace(row.record, id=str(number))) for number, row in enumerate(rows)]
    labelled = [row for row in numbered if row.record.labels]
    try:
        converted = {row.record.id: row.record.labels for row in in_scheme(labelled, scheme)[0]} if labelled else {}
    except InputError as error:
        warn(f"the data's labels are left out of the report. {error}")
        converted = {}
    return [converted.get(str(number)) for number in range(len(rows))]


def _report(model: RuleClassifier, records: list[Citation], polls: list[Poll]) -> WeakReport:
    scheme = model.scheme_
    overall, functions = vote_statistics(polls, [record.labels for record in records], model._voters.names, scheme)
    counts, scores = {}, {}
    for method, label_model in {model.method: model._label_model, "majority": None}.items():
        raw = model._score_polls(polls, label_model)[0]
        predictions = label_lists(raw, model._decision.labels(raw), scheme)
        counted = Counter(label for labels in predictions for label in labels)
        counts[method] = {label: counted[label] for label in scheme.names}
        pairs = [pair for pair in zip(records, _or_neutral(predictions, scheme), strict=True) if pair[0].labels]
        if pairs:
            scores[method] = score([record for record, _ in pairs], [labels for _, labels in pairs], scheme)
    return WeakReport(
        scheme=scheme.name,
        method=model.method,
        rows=len(records),
        overall=overall,
        functions=functions,
        label_counts=counts,
        scores=scores,
    )


def _or_neutral(predictions: Sequence[list[str] | None], scheme: Scheme) -> list[list[str]]:
    return [labels or ([scheme.neutral] if scheme.neutral else []) for labels in predictions]
