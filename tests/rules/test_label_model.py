import random
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit.rules import RuleClassifier, labelling_function
from tests.made_up import made_up

NAMES = {"Tool": "Usage", "Rival": "CoCoGM", "Lore": "Neutral"}
RECORDS = [replace(r, labels=[NAMES[r.labels[0]]], label_scheme="jiang11") for r in made_up(60)]


@pytest.fixture
def no_lexicon(tmp_path):
    (tmp_path / "none.yaml").write_text("standalone: true")
    return tmp_path / "none.yaml"


def saying(name, label, words=""):
    def function(citation):
        return label if words in citation.sentence else None

    function.__name__ = name
    return function


@pytest.mark.parametrize("method", ["snorkel", "majority"])
@pytest.mark.parametrize("count", [1, 3, 60])
def test_unanimous_votes_win_and_no_vote_abstains(method, count, no_lexicon):
    rules = [no_lexicon, *(saying(f"f{n}", "Usage", words) for n, words in enumerate(["We use", "We", "use"]))]
    labelled = cca.label_weak(RECORDS[:count], rules=rules, method=method).records
    voted = ["We use" in record.sentence for record in RECORDS[:count]]
    assert [record.predicted for record in labelled] == [["Usage"] if each else [] for each in voted]


@pytest.mark.parametrize("method", ["snorkel", "majority"])
@pytest.mark.parametrize(("scheme", "label"), [("jiang11", "Usage"), ("multicite", "Uses")])
def test_a_broad_neutral_rule_does_not_drown_a_narrow_one(method, scheme, label, no_lexicon):
    rules = [
        no_lexicon,
        labelling_function(confidence=0.95)(saying("all", "Neutral")),
        saying("use", "Usage", "We use"),
    ]
    labelled = cca.label_weak(
        [cca.Citation(sentence="We use X [1]."), *RECORDS], rules=rules, scheme=scheme, method=method
    )
    assert labelled.records[0].predicted == [label]
    assert "majority" in labelled.report.scores


def test_the_label_model_learns_which_functions_to_trust(no_lexicon):
    chance = random.Random(0)
    truths = [chance.choice(["Method", "Result"]) for _ in range(3000)]
    records = [cca.Citation(id=str(n), sentence="A pond [1].", labels=[truth]) for n, truth in enumerate(truths)]

    def right(share, name):
        other = {"Method": "Result", "Result": "Method"}
        votes = [truth if chance.random() < share else other[truth] for truth in truths]
        return labelling_function(type(name, (), {"name": name, "__call__": lambda _, c: votes[int(c.id)]})())

    rules = [no_lexicon, right(0.95, "a"), right(0.9, "b"), *(right(0.55, name) for name in "cde")]
    scores = cca.label_weak(records, scheme="scicite", rules=rules, method="snorkel").report.scores
    assert scores["snorkel"].strict > scores["majority"].strict + 0.03


def test_gold_labels_reach_neither_the_functions_nor_the_fit():
    peeking = [lambda citation: citation.labels]
    with_gold = cca.label_weak(RECORDS, rules=peeking).records
    without = cca.label_weak([replace(r, labels=None) for r in RECORDS], scheme="jiang11", rules=peeking).records
    assert [record.scores for record in with_gold] == [record.scores for record in without]
    assert [record.labels for record in with_gold] == [record.labels for record in RECORDS]


def test_the_callers_random_state_is_left_alone():
    import torch

    before = random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()
    cca.label_weak(RECORDS, method="snorkel", seed=7)
    assert (random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()) == before


def test_the_report_agrees_with_snorkels_own_applier_and_analysis():
    from snorkel.labeling import LFAnalysis, LFApplier

    labelled = cca.label_weak(RECORDS)
    functions = labelled.model.snorkel_functions()
    analysis = LFAnalysis(LFApplier(functions).apply(RECORDS, progress_bar=False))
    ours = [labelled.report.functions[function.name] for function in functions]
    assert [each.coverage for each in ours] == pytest.approx(analysis.lf_coverages())
    assert [each.overlap for each in ours] == pytest.approx(analysis.lf_overlaps())
    assert [each.conflict for each in ours] == pytest.approx(analysis.lf_conflicts())
    assert labelled.report.functions["use.first_person"].precision == 1


def test_a_snorkel_function_is_taken_as_it_is(no_lexicon):
    from snorkel.labeling import LabelingFunction

    theirs = LabelingFunction("theirs", lambda citation: 1 if "use" in citation.sentence else -1)
    assert RuleClassifier(scheme="scicite", rules=[no_lexicon, theirs]).fit().predict(
        [cca.Citation(sentence="We use [1]."), cca.Citation(sentence="Ponds [1].")]
    ) == [["Method"], []]


def test_a_failing_function_is_named():
    with pytest.raises(cca.InputError, match="r0: the function odd failed.*'Gadget' is not a label"):
        cca.label_weak(RECORDS, rules=saying("odd", "Gadget"), method="majority")


def test_a_saved_model_says_that_python_functions_are_gone(tmp_path):
    cca.label_weak(RECORDS, rules=saying("mine", "Future"), out=tmp_path / "run")
    with pytest.warns(cca.CcaWarning, match="these functions abstain: mine"):
        cca.load_model(tmp_path / "run")


def test_without_snorkel_or_torch(tmp_path):
    cca.label_weak(RECORDS, method="snorkel", out=tmp_path / "run")
    script = f"""
import sys
sys.modules.update(snorkel=None, torch=None)
import cca_toolkit as cca
record = cca.Citation(sentence="We use the corer of [3].")
print(cca.predict(record, model={str(tmp_path / "run")!r})[0].predicted, cca.label_weak(record).report.method)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "['Usage'] majority\n"
    assert "Snorkel is not installed, so votes are combined by majority" in done.stderr
