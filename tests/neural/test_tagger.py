"""Finding contexts."""

import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit._evaluation.contexts import score_contexts
from tests.tiny_encoders import tiny_model

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")


def unlabelled(records):
    return [replace(record, labels=None) for record in records]


@pytest.fixture(scope="module")
def both(windows):
    return cca.train(windows(180), model=tiny_model(), task="both")


def test_one_model_gives_labels_and_contexts(both, windows):
    fresh = windows(24, seed=2)
    predicted = cca.predict([replace(record, gold_context=None) for record in fresh], model=both)
    assert [(each.predicted, each.context) for each in predicted] == [
        (each.labels, each.gold_context) for each in fresh
    ]


def test_contexts_alone_need_no_labels(windows, tmp_path):
    cca.train(unlabelled(windows(180)), model=tiny_model(), task="context", out=tmp_path / "tagger")
    evaluation = cca.evaluate_contexts(unlabelled(windows(30, seed=2)), model=tmp_path / "tagger")
    assert (evaluation.scores.f1, evaluation.citance_alone.f1) == (1, 0)
    assert evaluation.rules.f1 < 1
    assert cca.load_model(tmp_path / "tagger").classes_ == ["Citance", "Wider"]


def test_contexts_can_come_from_another_data_set_than_the_labels(windows):
    labelled = [replace(record, gold_context=None) for record in windows(120)]
    marked = [replace(r, sentence=f"Rain fell {r.id} [3].", start=None, end=None) for r in unlabelled(windows(150, 1))]
    model = cca.train(labelled, also=[marked], model=tiny_model(), task="both")
    assert cca.evaluate_contexts(windows(30, seed=2), model=model).scores.f1 > 0.9


def test_a_lone_sentence_is_its_own_context(both):
    assert cca.predict([cca.Citation(sentence="We use [3].")], model=both)[0].context == [0]


def test_the_export_finds_the_same(both, windows):
    fresh, small = windows(24, seed=2), cca.export(both)
    assert [each.context for each in cca.predict(fresh, model=small)] == [each.gold_context for each in fresh]
    assert np.allclose(small.predict_proba(fresh), both.predict_proba(fresh), atol=0.05)


def test_gold_contexts_without_other_sentences_cannot_teach(windows):
    with pytest.raises(cca.InputError, match="sentences outside it"):
        cca.train([replace(r, gold_context=[-1, 0, 1, 2]) for r in windows(60)], model=tiny_model(), task="both")


def test_the_measures():
    papers_and_gold = [("a", [0, 1]), ("a", [-1, 0, 1, 5]), ("b", [0]), ("c", [0])]
    records = [cca.Citation(sentence="x", paper=paper, gold_context=gold) for paper, gold in papers_and_gold]
    scores = score_contexts(records, [[0, 1], [0, 1], [0, 2], [0]])
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((2 / 3, 2 / 4, 4 / 7))
    assert scores.per_paper_f1 == pytest.approx((4 / 6 + 0) / 2)
    assert (scores.all_f1, scores.all_per_paper_f1) == pytest.approx((12 / 15, (8 / 10 + 2 / 3 + 1) / 3))
