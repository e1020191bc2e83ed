import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import cca_toolkit as cca
from cca_toolkit._evaluation.metrics import indicators
from cca_toolkit._evaluation.scoring import score
from cca_toolkit._fingerprints import row_key

MULTICITE, SCICITE = cca.load_scheme("multicite"), cca.load_scheme("scicite")


def records_of(gold, **fields):
    return [cca.Citation(sentence=f"Sentence {n}.", labels=labels, **fields) for n, labels in enumerate(gold)]


def labels(least):
    return st.lists(st.sampled_from(MULTICITE.names), min_size=least, max_size=3, unique=True)


@given(st.lists(st.tuples(labels(1), labels(0)), min_size=2, max_size=30))
def test_agrees_with_scikit_learn(pairs):
    gold, predicted = zip(*pairs, strict=True)
    result = score(records_of(gold), predicted, MULTICITE)
    truth, guess = indicators(gold, MULTICITE.names), indicators(predicted, MULTICITE.names)
    occurring = np.flatnonzero((truth | guess).any(axis=0))
    assert result.macro_f1 == pytest.approx(metrics.f1_score(truth, guess, average="macro", labels=occurring))
    assert result.micro_f1 == pytest.approx(metrics.f1_score(truth, guess, average="micro"))
    assert result.strict == pytest.approx(metrics.accuracy_score(truth, guess))
    expected = np.transpose(metrics.precision_recall_fscore_support(truth, guess, zero_division=0))
    assert np.allclose([[c.precision, c.recall, c.f1, c.support] for c in result.per_class.values()], expected)


def test_weak_strict_majority_and_context_length():
    records = records_of([["Uses"], ["Uses", "Extends"], ["Background"], ["Uses"]], gold_context=[0])
    records[1].gold_context = [0, 1]
    records[2].extra = {"gold_context_length": 9}
    result = score(records, [["Uses"], ["Extends"], ["Uses"], []], MULTICITE)
    assert (result.weak, result.strict) == (0.5, 0.25)
    assert (result.majority_label, result.majority.weak, result.majority.strict) == ("Uses", 0.75, 0.5)
    by_length = {length: (each.rows, each.weak, each.strict) for length, each in result.by_context_length.items()}
    assert by_length == {"1": (2, 0.5, 0.5), "2": (1, 1, 0), "5+": (1, 0, 0)}


def test_confusion():
    result = score(records_of([["Method"], ["Method"], ["Result"]]), [["Method"], ["Background"], []], SCICITE)
    assert result.confusion.labels == ["Background", "Method", "Result", "(none)"]
    assert result.confusion.counts == [[0, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]]


def test_interval_is_near_the_binomial_one_and_widens_when_papers_agree_within():
    records = records_of([["Method"]] * 400)
    predicted = [["Method"]] * 200 + [["Result"]] * 200
    assert score(records, predicted, SCICITE).intervals["strict"] == pytest.approx((0.451, 0.549), abs=0.01)
    for number, record in enumerate(records):
        record.paper = str(number // 10)
    assert score(records, predicted, SCICITE).intervals["strict"] == pytest.approx((0.345, 0.655), abs=0.03)


def test_unseen_sentences_and_training_rows():
    trained_on = cca.Citation(sentence="We use [1], not [2].", start=7, end=10)
    records = [
        cca.Citation(sentence="we use [ 1 ] , not [ 2 ]", start=7, end=12, labels=["Method"]),
        cca.Citation(sentence="We use [1], not [2].", start=16, end=19, labels=["Method"]),
        cca.Citation(sentence="Ponds freeze [3].", labels=["Background"]),
    ]
    result = score(records, [["Method"]] * 3, SCICITE, {row_key(trained_on)})
    assert (result.training_rows, result.unseen.rows, result.unseen.strict) == (1, 1, 0)
