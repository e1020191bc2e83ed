"""Labelling papers and records with a model."""

from collections.abc import Iterable, Iterator, Sequence

from cca_toolkit._annotating import annotate, check_min_confidence, without_doubtful_labels
from cca_toolkit._corpus.run import CorpusRun
from cca_toolkit._corpus.selection import Selection, as_queries
from cca_toolkit._errors import UsageError
from cca_toolkit._fingerprints import row_key
from cca_toolkit._model_loading import ModelLike, is_bundled, load_model, schemes_of
from cca_toolkit._models.model import Model
from cca_toolkit._record_files import Row
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._schemes import SchemeLike
from cca_toolkit._sources import Input, OnError, ReadingOptions, Sources, inputs_of, name_of, read_each
from cca_toolkit._splits import assign_splits


def analyze(
    papers: Sources,
    *,
    scheme: SchemeLike | None = None,
    model: ModelLike = "default",
    cited: str | Iterable[str] = (),
    min_confidence: float = 0.0,
    implicit: bool = False,
    abbreviations: bool = False,
    grobid: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    on_error: OnError | None = None,
) -> list[Citation]:
    """Finds each citation in the papers and says why it is cited. Saved records keep their predictions.

    `cited` keeps the citations of those works: DOIs, PMIDs, keys, titles, or author and year. Labels that score below
    `min_confidence` are dropped. The work is done by `jobs` processes (-1: one for each core), or by the Dask cluster
    at the address `scheduler`, with the same result. The other options are those of `extract`.
    """
    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    selection = Selection(cited=as_queries(cited), min_confidence=min_confidence)
    run = CorpusRun(inputs, selection, model=model, scheme=scheme, jobs=jobs, scheduler=scheduler, on_error=on_error)
    batches = selection.watched(analysis.records for analysis in run.analyses())
    return [record for records in batches for record in records]


def predict(
    data: Sources,
    *,
    split: str | None = None,
    scheme: SchemeLike | None = None,
    model: ModelLike = "default",
    min_confidence: float = 0.0,
    text_column: str | None = None,
    label_column: str | None = None,
    on_error: OnError | None = None,
) -> list[Citation]:
    """A copy of each record with a fresh prediction, in input order.

    Without `scheme`, that is the scheme of the data's labels if the model can give it, else the model's own.
    Labels that score below `min_confidence` are dropped; a record with none left abstains, and keeps its scores.
    """
    check_min_confidence(min_confidence)
    inputs = inputs_of(data, ReadingOptions(text_column=text_column, label_column=label_column))
    batches = predict_each(inputs, split, scheme, model, on_error)
    return [record for records in batches for record in without_doubtful_labels(records, min_confidence)]


def predict_each(
    inputs: list[Input], split: str | None, scheme: SchemeLike | None, model: ModelLike, on_error: OnError | None
) -> Iterator[list[Citation]]:
    if scheme is not None or not is_bundled(model):
        model = load_model(model, scheme)
    for rows in read_each(inputs, on_error):
        if scheme is None and rows:
            named = rows[0].record.label_scheme
            scheme = named if named in schemes_of(model) else schemes_of(model)[0]
            model = load_model(model, scheme)
        loaded = load_model(model, scheme)
        chosen = rows_in_split(rows, split, loaded, name_of(inputs)) if split else rows
        yield annotate([row.record for row in chosen], loaded, loaded._scheme_to_give(scheme))


def rows_in_split(rows: list[Row], split: str, model: Model, source: str) -> list[Row]:
    """By the split that the model's run made of these rows, else by the data's own, else by a fresh one."""
    if split == "all" or not rows:
        return rows
    if split not in SPLITS:
        raise UsageError(f"{split!r} is not a split. Choose among {', '.join(SPLITS)} and all.")
    splits = known_splits(rows, model) or assign_splits([row.record for row in rows])
    if split not in splits:
        present = ", ".join(each for each in SPLITS if each in splits)
        raise UsageError(f"{source} has no {split} split. Choose among {present} and all.")
    return [row for row, each in zip(rows, splits, strict=True) if each == split]


def known_splits(rows: list[Row], model: Model) -> Sequence[str | None] | None:
    """Each row's split, if the data has splits or is, for the most part, the data that the model's run split."""
    given = [row.record.split for row in rows]
    if "dev" in given:
        return given
    remembered = {key: split for split, keys in model._run.split.items() for key in keys}
    keys = [row_key(row.record) for row in rows]
    if 2 * len(remembered.keys() & keys) > len(remembered):
        return [own if own == "test" else remembered.get(key, own) for own, key in zip(given, keys, strict=True)]
    return assign_splits([row.record for row in rows]) if any(given) else None
