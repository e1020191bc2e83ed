"""How an ensemble compares with the runs that it was chosen from."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from cca_toolkit._evaluation.metrics import Floats, Indicators, measures, ratio
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._models.run import Run
from cca_toolkit._models.scores import label_lists
from cca_toolkit._runs import run_of
from cca_toolkit.ensembles._blend import FOLDS, Fit, judge_of
from cca_toolkit.ensembles._calibration import calibration_error
from cca_toolkit.ensembles._candidates import Candidate
from cca_toolkit.ensembles._held_out import HeldOut
from cca_toolkit.ensembles._recipe import PER_CLASS, Recipe
from cca_toolkit.ensembles._selection import ranked
from cca_toolkit.ensembles._stacking import Stack
from cca_toolkit.ensembles._voting import SoftVote

MET, NOT_MET, OUT_OF_REACH = "met", "not met", "out of reach"


def cross_fitted_run(held_out: HeldOut, scores: Floats, chosen: Indicators) -> Run:
    run = run_of(held_out.stand_ins(), scores, label_lists(scores, chosen, held_out.scheme), held_out.scheme)
    rows = [replace(row, scores=scored.scores) for row, scored in zip(held_out.rows, run.held_out, strict=True)]
    assert run.dev_scores is not None
    unseen = held_out.unseen
    if unseen.any() and not unseen.all():
        run.dev_scores["unseen"] = {"rows": int(unseen.sum()), **measures(held_out.gold[unseen], chosen[unseen])}
    return replace(run, held_out=rows, folds=FOLDS)


def report_on(
    candidates: Sequence[Candidate], held_out: HeldOut, recipe: Recipe, fit: Fit, scores: Floats, chosen: Indicators
) -> dict[str, Any]:
    """`scores` and `chosen` are cross-fitted. The runs come best first."""
    opinions = held_out.opinions
    runs = [
        {
            "name": candidates[run].name,
            "kind": candidates[run].kind,
            "scheme": candidates[run].scheme.name,
            "member": run in fit.members,
            **(_part_played(fit, fit.members.index(run), held_out, recipe) if run in fit.members else {}),
            **_standing(held_out, recipe, opinions.scores[run], opinions.votes[run]),
        }
        for run in ranked(opinions.votes, judge_of(held_out.gold, held_out.scheme, recipe))
    ]
    own = _standing(held_out, recipe, scores, chosen)
    report = {
        "method": recipe.method,
        "scheme": held_out.scheme.name,
        "rows": len(held_out.rows),
        "target": recipe.target,
        "threshold": None if fit.decision.target is None else fit.decision.target_threshold,
        "goal": _goal(recipe, fit, own["target"]) if recipe.has_goal else None,
        "ensemble": own,
        "runs": runs,
    }
    # As it will be once saved and loaded, with lists for tuples.
    return msgspec.json.decode(msgspec.json.encode(report), type=dict[str, Any])


def _part_played(fit: Fit, member: int, held_out: HeldOut, recipe: Recipe) -> dict[str, Any]:
    combiner = fit.blend.combiner
    if isinstance(combiner, Stack):
        return {"weight": float(np.mean(combiner.weights[member]))}
    if isinstance(combiner, SoftVote) and recipe.method == PER_CLASS:
        return {"labels": np.array(held_out.scheme.names)[combiner.voters[member]].tolist()}
    return {}


def _standing(held_out: HeldOut, recipe: Recipe, scores: Floats, chosen: Indicators) -> dict[str, Any]:
    scheme = held_out.scheme
    evaluation = score(held_out.stand_ins(), label_lists(scores, chosen, scheme), scheme)
    standing: dict[str, Any] = {
        **measures(held_out.gold, chosen),
        "intervals": evaluation.intervals,
        "calibration_error": calibration_error(scores, held_out.gold, chosen),
    }
    if recipe.target is not None:
        column = scheme.names.index(recipe.target)
        gold, given = held_out.gold[:, column], chosen[:, column]
        hits = int((gold & given).sum())
        standing["target"] = msgspec.structs.asdict(evaluation.per_class[recipe.target]) | {
            "precision_interval": _wilson_interval(hits, int(given.sum())),
            "recall_interval": _wilson_interval(hits, int(gold.sum())),
        }
    return standing


def _goal(recipe: Recipe, fit: Fit, reached: dict[str, Any]) -> dict[str, Any]:
    is_met = reached["precision"] >= (recipe.min_precision or 0) and reached["recall"] >= (recipe.min_recall or 0)
    outcome = OUT_OF_REACH if not fit.goal_in_reach else MET if is_met else NOT_MET
    return {"precision": recipe.min_precision, "recall": recipe.min_recall, "outcome": outcome}


def _wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """A bootstrap would claim certainty for five right out of five."""
    z = 1.96
    centre = (hits + z**2 / 2) / (trials + z**2)
    half = z * np.sqrt(ratio(hits * (trials - hits), trials) + z**2 / 4) / (trials + z**2)
    return max(float(centre - half), 0.0), min(float(centre + half), 1.0)
