"""All that an ensemble learns from held-out rows: its members, how they combine, calibration and thresholds."""

from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit._models.decision import tune_decision
from cca_toolkit._progress import track
from cca_toolkit._schemes import Scheme
from cca_toolkit._splits import assign_folds
from cca_toolkit.ensembles._calibration import Calibration, fit_calibration
from cca_toolkit.ensembles._held_out import HeldOut
from cca_toolkit.ensembles._opinions import Opinions
from cca_toolkit.ensembles._recipe import PER_CLASS, VOTE, Recipe
from cca_toolkit.ensembles._selection import Judge, by_diversity, ranked, without_duplicates
from cca_toolkit.ensembles._stacking import Stack, fit_stack
from cca_toolkit.ensembles._target import TargetDecision, threshold_for_f1, threshold_for_goal
from cca_toolkit.ensembles._voting import HardVote, SoftVote, fit_per_class, fit_vote

FOLDS = 5
Combiner = HardVote | SoftVote | Stack


class Blend(msgspec.Struct, frozen=True):
    """From the members' opinions to calibrated scores."""

    combiner: Combiner
    calibration: Calibration

    def scores(self, opinions: Opinions, multi_label: bool) -> Floats:
        return self.calibration.apply(self.combiner.combine(opinions, multi_label))


class Fit(NamedTuple):
    members: list[int]
    blend: Blend
    decision: TargetDecision
    goal_in_reach: bool


def judge_of(gold: Indicators, scheme: Scheme, recipe: Recipe) -> Judge:
    return Judge(gold, scheme.multi_label, None if recipe.target is None else scheme.names.index(recipe.target))


def fit_blend(opinions: Opinions, gold: Indicators, scheme: Scheme, recipe: Recipe) -> Fit:
    judge = judge_of(gold, scheme, recipe)
    members, combiner = _fit_combiner(opinions, judge, recipe)
    combined = combiner.combine(opinions.of(members), scheme.multi_label)
    is_hard = isinstance(combiner, HardVote)
    calibration = fit_calibration(combined, gold, scheme.multi_label, rivalry=not is_hard)
    scores = calibration.apply(combined)

    thresholds = None
    if scheme.multi_label and is_hard:
        thresholds = calibration.apply(np.full((1, gold.shape[1]), 0.5))[0].tolist()
    elif scheme.multi_label:
        thresholds = tune_decision(scores, gold, gold.mean(axis=0), multi_label=True).thresholds
    decision, in_reach = TargetDecision(thresholds=thresholds), True

    # A hard vote stays a vote, unless a goal needs a threshold.
    if judge.target is not None and (recipe.has_goal or not is_hard):
        own_scores, own_gold = scores[:, judge.target], gold[:, judge.target]
        if recipe.has_goal:
            threshold, in_reach = threshold_for_goal(own_scores, own_gold, recipe.min_precision, recipe.min_recall)
        else:
            threshold = threshold_for_f1(own_scores, own_gold)
        decision = replace(decision, target=judge.target, target_threshold=threshold)
    return Fit(members, Blend(combiner, calibration), decision, in_reach)


def cross_fit(held_out: HeldOut, recipe: Recipe) -> tuple[Floats, Indicators]:
    """Scores and labels for each fold, from all that `fit_blend` chooses on the other folds."""
    fold_of = np.array(assign_folds(held_out.stand_ins(), FOLDS))
    scores, chosen = np.zeros(held_out.gold.shape), np.zeros_like(held_out.gold)
    for fold in track(range(FOLDS), "Cross-fitting"):
        inside = fold_of == fold
        fit = fit_blend(held_out.opinions.on(~inside), held_out.gold[~inside], held_out.scheme, recipe)
        scores[inside] = fit.blend.scores(held_out.opinions.on(inside).of(fit.members), held_out.scheme.multi_label)
        chosen[inside] = fit.decision.labels(scores[inside])
    return scores, chosen & (scores > 0)


def _fit_combiner(opinions: Opinions, judge: Judge, recipe: Recipe) -> tuple[list[int], Combiner]:
    # To a hard vote, runs that give the same labels are the same; the other methods can tell them apart by score.
    compared = opinions.votes if recipe.method == VOTE and not recipe.soft else opinions.scores
    order = without_duplicates(ranked(opinions.votes, judge), [each.tobytes() for each in compared])[: recipe.top]
    if len(order) == 1:
        return order, SoftVote.of_all(1, judge.gold.shape[1])
    if recipe.method == VOTE:
        order = by_diversity(order, opinions.votes, judge) if recipe.diverse else order
        return fit_vote(opinions, order, judge, recipe.soft)
    if recipe.method == PER_CLASS:
        return fit_per_class(opinions, order, judge)
    return fit_stack(opinions, order, judge.gold, judge.multi_label)
