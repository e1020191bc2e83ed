import msgspec
import numpy as np
import pytest

from cca_toolkit.ensembles._calibration import Calibration, calibration_error, fit_calibration


def overconfident(multi_label, seed):
    chance = np.random.default_rng(seed)
    if multi_label:
        true = chance.beta(0.6, 1.5, (3000, 4))
        return true**3 / (true**3 + (1 - true) ** 3), chance.random(true.shape) < true
    true = chance.dirichlet([0.5] * 4, 3000)
    return true**3 / (true**3).sum(axis=1, keepdims=True), chance.multinomial(1, true).astype(bool)


@pytest.mark.parametrize("multi_label", [False, True])
def test_a_score_of_four_fifths_is_right_four_times_in_five(multi_label):
    stored = msgspec.json.encode(fit_calibration(*overconfident(multi_label, 0), multi_label))
    scores, gold = overconfident(multi_label, 1)
    calibrated = msgspec.json.decode(stored, type=Calibration).apply(scores)
    assert gold[abs(calibrated - 0.8) < 0.05].mean() == pytest.approx(0.8, abs=0.05)
    assert (
        calibration_error(calibrated, gold, calibrated > 0.5)
        < 0.03
        < 0.1
        < calibration_error(scores, gold, scores > 0.5)
    )


def test_a_single_label_does_not_change():
    scores, gold = overconfident(False, 0)
    assert np.array_equal(fit_calibration(scores, gold, False).apply(scores).argmax(axis=1), scores.argmax(axis=1))


@pytest.mark.parametrize("multi_label", [False, True])
def test_an_abstention_stays_one_and_a_few_right_rows_bring_no_certainty(multi_label):
    scores = np.array([[0.7, 0.3], [0.3, 0.7], [0.7, 0.3], [0, 0]])
    calibrated = fit_calibration(scores, scores > 0.5, multi_label).apply(scores)
    assert calibrated[3].tolist() == [0, 0]
    assert 0.7 < calibrated[0, 0] < 0.95


def test_calibration_error():
    scores, gold = np.array([[0.95], [0.95], [0.25], [0.25], [0.5]]), np.array([[1], [0], [1], [0], [0]], dtype=bool)
    assert calibration_error(scores, gold, scores != 0.5) == pytest.approx((0.45 + 0.25) / 2)
