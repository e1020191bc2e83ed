"""Scoring the contexts that a model finds."""

from cca_toolkit._annotating import annotate
from cca_toolkit._evaluating import usual_split
from cca_toolkit._evaluation.contexts import ContextEvaluation, ContextScores, score_contexts
from cca_toolkit._model_loading import RULES, ModelLike, load_model
from cca_toolkit._models.model import Model
from cca_toolkit._predicting import rows_in_split
from cca_toolkit._sources import Sources, inputs_of, name_of, read_all
from cca_toolkit._training_data import rows_with_context


def evaluate_contexts(data: Sources, *, split: str | None = None, model: ModelLike = "default") -> ContextEvaluation:
    """Scores the model's contexts, and the rules', against the data's `gold_context`. `split` is as in `evaluate`."""
    inputs, loaded = inputs_of(data), load_model(model)
    rows = rows_with_context(read_all(inputs), name_of(inputs))
    split = split or usual_split(rows, loaded)
    records = [row.record for row in rows_in_split(rows, split, loaded, name_of(inputs))]

    def scores_of(finder: Model) -> ContextScores:
        return score_contexts(records, [each.context or [] for each in annotate(records, finder, finder.scheme_)])

    return ContextEvaluation(
        model=loaded._identity(),
        split=split,
        rows=len(records),
        scores=scores_of(loaded),
        rules=scores_of(load_model(RULES)),
        citance_alone=score_contexts(records, [[0]] * len(records)),
    )
