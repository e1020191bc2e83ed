"""The methods, on score matrices."""

import numpy as np
import pytest

from cca_toolkit._schemes import scheme_of_labels
from cca_toolkit.ensembles._blend import fit_blend
from cca_toolkit.ensembles._opinions import Opinions
from cca_toolkit.ensembles._recipe import Recipe
from cca_toolkit.ensembles._target import TargetDecision, threshold_for_f1, threshold_for_goal
from cca_toolkit.ensembles._voting import HardVote, SoftVote

SCHEME = scheme_of_labels([["A"], ["B"], ["C"]])
TRUTH = np.arange(120) % 3
GOLD = np.eye(3, dtype=bool)[TRUTH]


def opinions(*runs):
    scores = np.array(runs, dtype=float)
    return Opinions(scores, (scores == scores.max(axis=2, keepdims=True)) & (scores > 0))


def run(wrong_on, sure=0.8, shift=1):
    """Right but for the given rows."""
    said = TRUTH.copy()
    said[list(wrong_on)] += shift
    return np.eye(3)[said % 3] * (sure - (1 - sure) / 2) + (1 - sure) / 2


def fitted(runs, **recipe):
    pool = opinions(*runs)
    fit = fit_blend(pool, GOLD, SCHEME, Recipe(**recipe).checked())
    return fit, fit.decision.labels(fit.blend.scores(pool.of(fit.members), False))


@pytest.mark.parametrize(
    ("scores", "reliabilities", "winner"),
    [
        pytest.param([[0.4, 0.3, 0.3], [0.4, 0.3, 0.3], [0, 1, 0]], [0.1, 0.1, 0.9], 0, id="votes before confidence"),
        pytest.param([[0.5, 0.4, 0.1], [0.2, 0.7, 0.1]], [0.9, 0.1], 1, id="confidence before reliability"),
        pytest.param([[0.6, 0.3, 0.1], [0.3, 0.6, 0.1]], [0.5, 0.6], 1, id="then reliability"),
        pytest.param([[0.6, 0.3, 0.1], [0.3, 0.6, 0.1]], [0.6, 0.5], 0, id="either way"),
        pytest.param([[0, 0, 0], [0, 0, 0], [0.3, 0.3, 0.4]], [0.9, 0.9, 0.1], 2, id="abstentions are no votes"),
    ],
)
def test_hard_vote(scores, reliabilities, winner):
    assert HardVote(reliabilities).combine(opinions(*([row] for row in scores)), False).argmax() == winner


def test_hard_vote_on_several_labels_takes_majorities_and_confident_draws():
    scores = np.array([[[0.55, 0.9, 0.6, 0.99]], [[0.55, 0.4, 0.1, 0.49]]] * 2)
    scores[2, 0, 3] = 0.49
    assert (HardVote([1] * 4).combine(Opinions(scores, scores > 0.5), True) > 0.5).tolist() == [[1, 1, 0, 0]]


def test_soft_vote_is_the_mean_of_those_who_answer():
    combined = SoftVote.of_all(3, 2).combine(
        opinions([[0.2, 0.9], [0, 0]], [[0.4, 0.7], [0, 0]], [[0, 0], [0, 0]]), True
    )
    assert combined == pytest.approx(np.array([[0.3, 0.8], [0, 0]]))


THREE_GOOD = [run(range(9)), run(range(9, 21)), run(range(21, 36))]


def test_vote_drops_duplicates_and_finds_the_best_size():
    fit, chosen = fitted([run(range(90)), *THREE_GOOD, run(range(9), sure=0.6)], method="vote")
    assert fit.members == [1, 2, 3]
    assert np.array_equal(chosen, GOLD)


def test_top_limits_the_pool():
    assert fitted(THREE_GOOD[::-1], method="vote", top=2)[0].members == [2, 1]


def test_diversity_passes_over_a_run_with_the_same_mistakes():
    runs = [run(range(9), sure=0.6), run(range(10), sure=0.6), run(range(30, 45), sure=0.7)]
    assert fitted(runs, method="vote")[0].members[:2] == [0, 1]
    assert fitted(runs, diverse=True)[0].members[:2] == [0, 2]


def blind_to(label, confused_with):
    """Gives the two labels by chance."""
    scores = run([])
    rows = np.isin(TRUTH, [label, confused_with])
    lucky = np.random.default_rng(label).choice([label, confused_with], rows.sum())
    scores[rows] = np.eye(3)[lucky] * 0.97 + 0.01
    return scores


def test_each_class_gets_the_run_that_knows_it():
    fit, _ = fitted([blind_to(1, 2), blind_to(0, 1)], method="per-class")
    voters = dict(zip(fit.members, fit.blend.combiner.voters, strict=True))
    assert [(voters[run][0], voters[run][2]) for run in (0, 1)] == [(True, False), (False, True)]


@pytest.mark.parametrize(("target", "best"), [("A", 0), ("C", 1)])
def test_a_target_ranks_by_its_own_f1(target, best):
    assert fitted([blind_to(1, 2), blind_to(0, 1)], target=target, top=1)[0].members == [best]


def test_a_stack_mends_mistakes_and_drops_a_misleading_run():
    fit, chosen = fitted([run(range(120)), *THREE_GOOD])
    assert sorted(fit.members) == [1, 2, 3]
    assert np.array_equal(chosen, GOLD)


def test_a_target_is_given_exactly_from_its_threshold():
    scores = np.array([[0.31, 0.6, 0.09], [0.29, 0.1, 0.2], [0.4, 0.1, 0.2]])
    single = TargetDecision(target=0, target_threshold=0.3)
    several = TargetDecision(thresholds=[0.1, 0.5, 0.5], target=0, target_threshold=0.3)
    assert single.labels(scores).tolist() == [[1, 0, 0], [0, 0, 1], [1, 0, 0]]
    assert several.labels(scores).tolist() == [[1, 1, 0], [0, 0, 1], [1, 0, 0]]


def test_the_threshold_for_f1_is_near_the_best_one():
    chance = np.random.default_rng(0)
    scores = chance.beta(0.3, 2, 20000)
    gold = chance.random(len(scores)) < scores**1.5

    def f1(threshold):
        return 2 * gold[scores >= threshold].sum() / (gold.sum() + (scores >= threshold).sum())

    assert f1(threshold_for_f1(scores, gold)) > max(map(f1, np.linspace(0.05, 0.95, 19))) - 0.01 > f1(0.6)


@pytest.mark.parametrize(
    ("precision", "recall", "given", "in_reach"),
    [(0.8, None, 6, True), (0.7, None, 8, True), (0.9, None, 6, False), (None, 1, 8, True), (0.8, 1, 8, False)],
)
def test_goals(precision, recall, given, in_reach):
    """The first row alone has a precision of 1, but one row shows nothing."""
    scores, gold = np.linspace(0.95, 0.05, 10), np.array([1, 0, 1, 1, 1, 1, 0, 1, 0, 0], dtype=bool)
    threshold, reached = threshold_for_goal(scores, gold, precision, recall)
    assert ((scores >= threshold).sum(), reached) == (given, in_reach)
