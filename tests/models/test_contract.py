"""What every kind of model promises."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit._schemes import scheme_of_labels
from cca_toolkit.ensembles import EnsembleClassifier
from cca_toolkit.features import LightGBMClassifier
from cca_toolkit.rules import RuleClassifier
from tests.made_up import made_up
from tests.tiny_encoders import tiny_model

LEXICON = Path(__file__).with_name("made_up_lexicon.yaml")


def rules(multi_label):
    scheme = scheme_of_labels([record.labels for record in made_up(4, multi_label=multi_label)])
    return RuleClassifier(scheme=scheme, rules=LEXICON, method="snorkel")


KINDS = {
    "lgbm": lambda multi_label: LightGBMClassifier(rounds=60),
    "rules": rules,
    "scibert": lambda multi_label: tiny_model(),
    "ensemble": lambda multi_label: EnsembleClassifier([LightGBMClassifier(rounds=60), rules(multi_label)]),
}


@pytest.fixture(scope="module", params=KINDS)
def new_model(request, multi_label):
    return partial(KINDS[request.param], multi_label)


@pytest.fixture(scope="module", params=[False, True], ids=["single-label", "multi-label"])
def multi_label(request):
    return request.param


@pytest.fixture(scope="module")
def fresh(multi_label):
    return made_up(24, seed=2, multi_label=multi_label)


def fitted(model, multi_label):
    return model.fit(made_up(120, multi_label=multi_label), dev=made_up(40, seed=1, multi_label=multi_label))


@pytest.fixture(scope="module")
def model(new_model, multi_label):
    return fitted(new_model(), multi_label)


def test_it_learns(model, fresh):
    assert [set(labels) for labels in model.predict(fresh)] == [set(record.labels) for record in fresh]


def test_scores(model, fresh, multi_label):
    scores = model.predict_proba(fresh)
    assert scores.shape == (len(fresh), len(model.classes_))
    assert ((scores >= 0) & (scores <= 1)).all()
    assert np.allclose(scores.sum(axis=1), 1) != multi_label


def test_batch_mates_do_not_matter(model, fresh):
    assert np.array_equal(model.predict_proba(fresh), np.vstack([model.predict_proba([each]) for each in fresh]))


def test_what_people_said_is_not_read(model, fresh):
    altered = [replace(record, labels=["Other"], gold_context=[0, 1], split="train") for record in fresh]
    assert np.array_equal(model.predict_proba(altered), model.predict_proba(fresh))


def test_no_text_is_an_abstention_and_no_records_no_rows(model):
    assert model.predict([cca.Citation(sentence=" ")]) == [[]]
    assert model.predict([]) == []


def test_a_saved_model_is_the_same_model(model, fresh, tmp_path):
    model.save(tmp_path / "first")
    loaded = cca.load_model(tmp_path / "first")
    assert np.array_equal(loaded.predict_proba(fresh), model.predict_proba(fresh))
    assert cca.predict(fresh, model=loaded) == cca.predict(fresh, model=model)
    loaded.save(tmp_path / "second")
    assert np.array_equal(cca.load_model(tmp_path / "second").predict_proba(fresh), model.predict_proba(fresh))


def test_a_seed_repeats_a_run(model, new_model, fresh, multi_label):
    assert np.array_equal(fitted(new_model(), multi_label).predict_proba(fresh), model.predict_proba(fresh))


def test_unfitted(new_model, fresh):
    with pytest.raises(cca.UsageError, match="not been fitted"):
        new_model().predict(fresh)
