"""Evaluating a model by reference: labelled data becomes pairs of citing paper and cited work."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cca_toolkit._annotating import annotate
from cca_toolkit._datasets import DATASETS, load_dataset
from cca_toolkit._errors import InputError, warn
from cca_toolkit._evaluating import scheme_for, usual_split
from cca_toolkit._fingerprints import row_key
from cca_toolkit._labels import in_scheme, labelled
from cca_toolkit._model_loading import ModelLike, load_model
from cca_toolkit._predicting import rows_in_split
from cca_toolkit._records import Citation, Reference
from cca_toolkit._references.assessment import grouped_by_reference, papers_in
from cca_toolkit._references.digest import Analysis
from cca_toolkit._references.mention import mentions_of, sentence_at
from cca_toolkit._references.pooling import Pooling
from cca_toolkit._references.scoring import Gold, Pair, ReferenceEvaluation, score_pairs
from cca_toolkit._schemes import Scheme, SchemeLike
from cca_toolkit._sources import ReadingOptions, Sources, inputs_of, name_of, read_all

# Only MultiCite's rows have this field.
_GOLD_LENGTH = "gold_context_length"


def evaluate_references(
    data: Sources,
    *,
    split: str | None = None,
    scheme: SchemeLike | None = None,
    model: ModelLike = "default",
    text_column: str | None = None,
    label_column: str | None = None,
) -> ReferenceEvaluation:
    """Scores the answers of `by_reference` against the data's labels and gold contexts. See `evaluate`."""
    options = ReadingOptions(text_column=text_column, label_column=label_column)
    predicted = predict_pairs(data, split, scheme, model, options)
    evaluation = score_pairs(predicted.pairs, predicted.scheme, Pooling())
    return replace(evaluation, model=predicted.model, split=predicted.split, notes=predicted.notes)


class PredictedPairs(NamedTuple):
    pairs: list[Pair]
    scheme: Scheme
    model: str
    split: str
    notes: list[str]


def predict_pairs(
    data: Sources, split: str | None, scheme: SchemeLike | None, model: ModelLike, options: ReadingOptions
) -> PredictedPairs:
    inputs = inputs_of(data, options)
    source, everything = name_of(inputs), read_all(inputs)
    # A row without text stays: the model cannot see its labels, but they are among the pair's answers.
    rows = [row for row in everything if row.record.labels] or labelled(everything, source)
    if not any(row.record.paper or row.record.references for row in rows):
        raise InputError(f"{source}: no row names its paper or its references, so there are no pairs. Use multicite-1.")
    scheme = scheme or scheme_for(rows, model)
    loaded = load_model(model, scheme)
    given = loaded._scheme_to_give(scheme)
    split = split or usual_split(rows, loaded)
    rows, notes = in_scheme(rows_in_split(rows, split, loaded, source), given, [loaded.scheme_])
    records = [row.record for row in rows]
    if seen := sum(row_key(record) in loaded._training_keys for record in records):
        warn(f"{seen} of the {len(records)} scored rows are in the model's training data, which flatters the scores.")

    whole = _with_whole_contexts(source, split)
    golds = [_gold_of(record, whole.get(record.id, record)) for record in records]
    blind = annotate([_without_answers(record) for record in records], loaded, given)
    return PredictedPairs(_pairs_of(blind, golds, given), given, loaded._identity(), split, notes)


def _with_whole_contexts(source: str, split: str) -> dict[str | None, Citation]:
    """MultiCite's citing sentences come without the rest of their gold contexts."""
    if source not in DATASETS or DATASETS[source].layout != "multicite-citances":
        return {}
    return {record.id: record for record in load_dataset("multicite", None if split == "all" else split)}


def _gold_of(record: Citation, whole: Citation) -> Gold:
    held = [n for n in whole.gold_context or [0] if -len(whole.before) <= n <= len(whole.after)]
    length = whole.extra.get(_GOLD_LENGTH)
    missing = range(length - len(held) if isinstance(length, int) else 0)
    return Gold(record.labels or [], frozenset([*(sentence_at(whole, n) for n in held), *missing]))


def _without_answers(record: Citation) -> Citation:
    """A paper of MultiCite has one cited work, which its rows do not name."""
    references = record.references or ([Reference(id=record.paper)] if _GOLD_LENGTH in record.extra else [])
    return replace(record, labels=None, gold_context=None, references=references)


def _pairs_of(records: list[Citation], golds: Sequence[Gold], scheme: Scheme) -> list[Pair]:
    gold_of = {id(record): gold for record, gold in zip(records, golds, strict=True)}
    return [
        [(mention, gold_of[id(mention.record)]) for mention in mentions]
        for paper in papers_in(Analysis(records))
        for _, mentions in grouped_by_reference(mentions_of(paper.records, scheme)).values()
    ]
