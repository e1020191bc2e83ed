"""Scoring a model on labelled data."""

from cca_toolkit._annotating import annotate
from cca_toolkit._errors import warn
from cca_toolkit._evaluation.result import Evaluation
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._labels import in_scheme, labelled, scheme_of_rows
from cca_toolkit._model_loading import ModelLike, is_bundled, load_model, schemes_of
from cca_toolkit._models.model import Model
from cca_toolkit._predicting import known_splits, rows_in_split
from cca_toolkit._record_files import Row
from cca_toolkit._schemes import BUILTIN_SCHEMES, SchemeLike, closest_builtin
from cca_toolkit._sources import ReadingOptions, Sources, inputs_of, name_of, read_all


def evaluate(
    data: Sources,
    *,
    split: str | None = None,
    scheme: SchemeLike | None = None,
    model: ModelLike = "default",
    text_column: str | None = None,
    label_column: str | None = None,
) -> Evaluation:
    """Scores the model's predictions against the data's labels.

    Without `split`, that is on the test split if the data or the model's run has one, else on all rows.
    """
    inputs = inputs_of(data, ReadingOptions(text_column=text_column, label_column=label_column))
    if scheme is not None or not is_bundled(model):
        model = load_model(model, scheme)
    rows = labelled(read_all(inputs), name_of(inputs))
    scheme = scheme or scheme_for(rows, model)
    loaded = load_model(model, scheme)
    given = loaded._scheme_to_give(scheme)

    split = split or usual_split(rows, loaded)
    rows, notes = in_scheme(rows_in_split(rows, split, loaded, name_of(inputs)), given, [loaded.scheme_])
    if given is not loaded.scheme_ and (loss := loaded.scheme_.mappings[given.name].lossy) not in ("", *notes):
        notes.append(loss)

    records = [row.record for row in rows]
    predictions = [record.predicted or [] for record in annotate(records, loaded, given)]
    evaluation = score(records, predictions, given, loaded._training_keys)
    evaluation.model, evaluation.split, evaluation.notes = loaded._identity(), split, notes
    if abstentions := predictions.count([]):
        notes.append(f"The model abstained on {abstentions} rows, which count as wrong.")
    if evaluation.training_rows:
        warn(
            f"{evaluation.training_rows} of the {evaluation.rows} scored rows are in the model's training data, "
            "which flatters the scores. See the score on unseen sentences."
        )
    return evaluation


def usual_split(rows: list[Row], model: Model) -> str:
    has_test = any(row.record.split == "test" for row in rows)
    made_test = "test" in model._run.split and "test" in (known_splits(rows, model) or ())
    return "test" if has_test or made_test else "all"


def scheme_for(rows: list[Row], model: ModelLike) -> str:
    """The data's own scheme if the model can give it, else one that it maps to, else the model's own."""
    possible, own = schemes_of(model), scheme_of_rows(rows)
    if own.name not in BUILTIN_SCHEMES:
        if not is_bundled(model):
            return possible[0]
        own = closest_builtin(own.names)
    return next((name for name in (own.name, *own.mappings) if name in possible), possible[0])
