import json

import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from tests.made_up import made_up

pytestmark = pytest.mark.filterwarnings("ignore:the dev split has only")


def relabelled(records, names):
    return [replace(record, labels=[names[label] for label in record.labels]) for record in records]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "model"
    cca.train(made_up(120), out=folder)
    return folder


def test_the_run_remembers_its_split_when_rows_are_added(run):
    tested = cca.evaluate(made_up(120), model=run)
    assert (tested.split, tested.rows, tested.training_rows, tested.macro_f1) == ("test", 24, 0, 1)
    grown = [*made_up(50, seed=3), *made_up(120)[::-1]]
    held_out = [record.sentence for record in cca.predict(made_up(120), split="test", model=run)]
    assert [record.sentence for record in cca.predict(grown, split="test", model=run)] == held_out[::-1]


def test_other_data_is_scored_whole(run):
    tested = cca.evaluate(made_up(30, seed=3), model=run)
    assert (tested.split, tested.rows) == ("all", 30)


def test_scoring_training_rows_warns(run):
    with pytest.warns(cca.CcaWarning, match="78 of the 120 scored rows are in the model's training data"):
        assert cca.evaluate(made_up(120), split="all", model=run).unseen.rows == 42


def test_held_out_predictions_are_stored(run):
    rows = json.loads((run / "held_out.json").read_text())
    dev = cca.predict(made_up(120), split="dev", model=run)
    assert [(row["id"], row["labels"], row["scores"]) for row in rows] == [(r.id, r.labels, r.scores) for r in dev]


def test_test_rows_take_no_part():
    records = [replace(r, split=("train", "dev", "test")[n // 40]) for n, r in enumerate(made_up(120))]
    spoiled = [replace(r, labels=["Tool"], sentence="Gone.") if r.split == "test" else r for r in records]
    for folds in (None, 2):
        scores = [cca.train(data, folds=folds).predict_proba(records) for data in (records, spoiled)]
        assert np.array_equal(*scores)


def test_folds_score_every_row_without_having_seen_it():
    assert cca.train(made_up(90), folds=3).dev_scores_["macro_f1"] > 0.95
    chance = np.random.default_rng(0)
    noise = [replace(record, labels=[str(chance.integers(2))]) for record in made_up(150)]
    scores = cca.train(noise, folds=3).dev_scores_
    assert scores["rows"] == 150
    assert scores["strict"] < 0.62


@pytest.mark.parametrize("folds", [None, 3])
def test_a_tiny_class_gets_a_warning(folds):
    records = [*made_up(60), cca.Citation(sentence="An odd one [1].", labels=["Odd"])]
    with pytest.warns(cca.CcaWarning, match=r"too few training rows.*Odd \([01]\)"):
        assert "Odd" in cca.train(records, folds=folds).classes_


def test_labels_are_mapped_to_a_coarser_scheme():
    records = relabelled(made_up(60), {"Tool": "Usage", "Rival": "CoCoGM", "Lore": "CoCoXY"})
    with pytest.warns(cca.CcaWarning, match="Future"):
        model = cca.train(records, scheme="jurgens6")
    assert model.predict(records[:3]) == [["Uses"], ["CompareOrContrast"], ["Background"]]


def test_own_scheme_maps_scores_and_travels_with_the_model(tmp_path):
    scheme = tmp_path / "roles.yaml"
    scheme.write_text(
        "labels: [{name: Tool}, {name: Rival}, {name: Lore}]\n"
        "mappings: {scicite: {labels: {Tool: Method, Rival: Background, Lore: Background}}}"
    )
    cca.train(made_up(60), scheme=scheme, out=tmp_path / "model")
    scheme.unlink()
    assert cca.evaluate(made_up(9, seed=1), model=tmp_path / "model", scheme="scicite").strict == 1
    assert cca.evaluate(made_up(9, seed=1), model=tmp_path / "model").scheme == "roles"


def test_feature_groups_can_be_chosen():
    importances = cca.train(made_up(60), features=["cues"]).feature_importances()["Tool"]
    assert {name.partition(":")[0] for name in importances} == {"cues"}
    assert sum(importances.values()) == pytest.approx(1)
    with pytest.raises(cca.UsageError, match="ngrams, cues, section"):
        cca.train(made_up(60), features=["vibes"])


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([replace(record, labels=None) for record in made_up(9)], "no row has a label"),
        ([replace(record, labels=["Tool"]) for record in made_up(30)], "every training row is labelled Tool"),
        (made_up(2), "cannot be split"),
    ],
)
@pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
def test_data_that_cannot_be_learnt(records, cause):
    with pytest.raises(cca.InputError, match=cause):
        cca.train(records)


def test_rows_that_nearly_match_data_to_keep_clear_of_are_not_learnt():
    shared = "Every winter the herons of the upper fen were counted at dawn by boat [7]."
    rows = [*made_up(120), cca.Citation(sentence=shared, labels=["Lore"], split="train")]
    later = [cca.Citation(sentence=shared.replace("[7]", "(Holt, 2004)"), split="test")]
    with pytest.warns(cca.CcaWarning, match="1 training rows nearly match"):
        cleared = cca.train(rows, clear_of=[later])
    assert len(cleared._run.split["train"]) == len(cca.train(rows)._run.split["train"]) - 1
