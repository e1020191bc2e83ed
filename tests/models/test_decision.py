import numpy as np

from cca_toolkit._models.decision import Decision, tune_decision


def test_class_weights_rescue_a_rare_class():
    raw = np.array([[0.95, 0.05]] * 90 + [[0.7, 0.3]] * 10)
    gold = np.array([[True, False]] * 90 + [[False, True]] * 10)
    decision = tune_decision(raw, gold, np.array([0.9, 0.1]), multi_label=False)
    assert np.array_equal(decision.labels(decision.scores(raw)), gold)


def test_a_threshold_falls_for_a_timid_second_label():
    raw = np.array([[0.9, 0.1]] * 50 + [[0.9, 0.38]] * 50)
    gold = np.array([[True, False]] * 50 + [[True, True]] * 50)
    assert np.array_equal(tune_decision(raw, gold, gold.mean(axis=0), multi_label=True).labels(raw), gold)


def test_the_best_label_is_given_below_its_threshold():
    assert Decision(thresholds=[0.5, 0.5]).labels(np.array([[0.1, 0.2]])).tolist() == [[False, True]]
