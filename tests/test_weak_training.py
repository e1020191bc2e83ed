import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from tests.made_up import made_up

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
NAMES = {"Tool": "Uses", "Rival": "CompareOrContrast", "Lore": "Background"}


def gold(count, seed):
    return [replace(r, labels=[NAMES[r.labels[0]]], label_scheme="jurgens6") for r in made_up(count, seed=seed)]


@pytest.fixture(scope="module")
def weak():
    return cca.label_weak(gold(90, 0), scheme="jiang11", method="majority").records


def test_weak_labels_alone_in_a_coarser_scheme(weak):
    assert [] in [record.predicted for record in weak]
    model = cca.train(weak=weak, scheme="jurgens6")
    assert cca.evaluate(gold(30, 1), model=model).strict == 1


def test_gold_labels_and_held_out_rows_in_a_weak_file_are_not_read(weak):
    spoiled = [replace(record, labels=["Future"]) for record in weak]
    spoiled += [replace(record, split="test", scores={"Future": 1}, predicted=["Future"]) for record in weak]
    assert np.array_equal(*(cca.train(weak=rows).predict_proba(weak) for rows in (weak, spoiled)))


def test_beside_gold_labels_weak_ones_add_a_class_but_no_held_out_text():
    labelled = gold(60, 2)
    plans = [cca.Citation(sentence=f"Next spring we plan to try kite number {n} of [3].") for n in range(40)]
    weak = cca.label_weak([*plans, *labelled], scheme="jurgens6", method="majority").records
    with pytest.warns(cca.CcaWarning, match="rows nearly match a dev or test sentence"):
        model = cca.train(labelled, weak=weak)
    assert model.predict(plans[:1]) == [["Future"]]
    assert cca.evaluate(labelled, model=model).training_rows == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"predicted": None, "scores": None}, "holds no predictions"),
        ({"split": "test"}, "only dev and test rows"),
        ({"scores": {"Usage": 93}, "predicted": ["Usage"]}, "r0: the score of Usage is 93"),
    ],
)
def test_files_that_are_no_weak_labels(weak, change, cause):
    with pytest.raises(cca.InputError, match=cause):
        cca.train(weak=[replace(record, **change) for record in weak])
