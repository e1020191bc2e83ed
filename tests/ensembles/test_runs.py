"""Ensembles of real runs, through the library and the command."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit._cli import main
from cca_toolkit._ensembling import ensemble
from cca_toolkit.ensembles import EnsembleClassifier
from cca_toolkit.features import LightGBMClassifier
from tests.made_up import made_up

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

FORMAT_1 = Path(__file__).parent.parent / "models" / "format-1"
JIANG_NAMES = {"Tool": "Basis", "Rival": "CoCoGM", "Lore": "Neutral"}


def in_jiang11(records):
    return [replace(each, labels=[JIANG_NAMES[each.labels[0]]], label_scheme="jiang11") for each in records]


FRESH = in_jiang11(made_up(24, seed=2))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Oldest first. The data has no splits of its own."""
    folder = tmp_path_factory.mktemp("trained")
    data = folder / "mine.csv"
    cca.write_records(in_jiang11(made_up(180)), data)
    runs = folder / "runs"
    cca.train(made_up(60, seed=1), out=runs / "other")
    cca.train(data, scheme="jurgens6", out=runs / "coarse")
    cca.label_weak(data, method="majority", out=runs / "rules")
    cca.train(data, out=runs / "fine")
    cca.label_weak([cca.Citation(sentence="We use the trap of [1].")], method="majority", out=runs / "unlabelled")
    for time, name in enumerate(["other", "coarse", "rules", "fine", "unlabelled"]):
        os.utime(runs / name / "manifest.json", (time, time))
    return folder


@pytest.fixture(autouse=True)
def workplace(trained, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(trained, tmp_path / "work"))


def command(*arguments):
    return CliRunner().invoke(main, ["ensemble", *arguments], catch_exceptions=False)


def test_the_bare_command_takes_what_goes_with_the_newest_run():
    result = command("--target", "extends")
    assert result.exit_code == 0
    for skipped in ("other: it was trained on", "coarse: its scheme jurgens6", "unlabelled: it has no held-out"):
        assert f"skipped runs/{skipped}" in result.stderr
    assert "Best single run: fine" in result.stdout
    saved = "runs/ensemble-mine-jiang11-seed0"
    assert f"Saved {saved}" in result.stdout

    again = command("--json")
    assert f"skipped {saved}: it is an ensemble" in again.stderr
    assert [run["name"] for run in json.loads(again.stdout)["runs"]] == ["fine", "rules"]


def test_an_ensemble_outlives_its_runs_and_knows_their_test_rows():
    built = ensemble(["runs/fine", "runs/rules"], method="vote", out="both")
    shutil.rmtree("runs")
    loaded = cca.load_model("both")
    assert [member._kind for member in loaded.members_] == ["lgbm", "rules"]
    assert (loaded.report_, loaded.method) == (built.report_, "vote")
    tested = cca.evaluate("mine.csv", model="both")
    assert (tested.split, tested.rows, tested.training_rows) == ("test", 36, 0)
    (explained,) = cca.explain("We use the trap of [3] in the fen.", model="both")
    assert explained.citation.cues
    assert explained.contributions


def test_one_run_left_is_calibrated_and_keeps_its_labels():
    shutil.rmtree("runs/rules")
    (Path("runs/coarse") / "held_out.json").write_text("[")
    with pytest.warns(cca.CcaWarning) as warned:
        model = ensemble()
    assert "held_out.json: missing, damaged" in " ".join(str(each.message) for each in warned)
    assert "only one run is left" in " ".join(str(each.message) for each in warned)
    assert model.predict(FRESH) == cca.load_model("runs/fine").predict(FRESH)
    assert not np.allclose(model.predict_proba(FRESH), cca.load_model("runs/fine").predict_proba(FRESH), atol=1e-4)


@pytest.mark.parametrize("method", ["vote", "stack", "per-class"])
def test_finer_runs_join_a_coarser_one(method):
    model = ensemble(["runs/fine", "runs/rules", "runs/coarse"], method=method, target="Basis")
    assert (model.scheme_.name, model.report_["target"]) == ("jurgens6", "Extends")
    assert model.report_["runs"][0]["target"]["f1"] == 1
    assert cca.evaluate(FRESH, model=model).macro_f1 == 1


def test_a_cross_validated_run_joins_on_the_shared_rows_and_leaves_no_test_rows():
    Path("mine.csv").rename("renamed.csv")
    folded = cca.train("renamed.csv", folds=2)
    assert ensemble([folded, "runs/rules"]).report_["rows"] == 180
    model = ensemble([folded, "runs/fine"], soft=True)
    assert model.report_["rows"] == cca.load_model("runs/fine").dev_scores_["rows"]
    assert cca.evaluate("renamed.csv", model=model).split == "all"


def test_a_run_that_is_not_chosen_is_not_read():
    Path("runs/rules/lexicon.json").unlink()
    assert [member.path_.name for member in ensemble(["runs/rules", "runs/fine"], top=1).members_] == ["fine"]


def test_choosing_among_runs_of_noise_earns_no_credit():
    """The best of eight looks good on the rows that chose it."""
    chance, template = np.random.default_rng(0), cca.load_model("runs/rules")
    labels, rows = list(JIANG_NAMES.values()), template._run.held_out
    runs = []
    for _ in range(8):
        run = cca.load_model("runs/rules")
        guesses = ({**dict.fromkeys(run.classes_, 0.0), str(chance.choice(labels)): 1.0} for _ in rows)
        run._run.held_out = [replace(row, scores=scores) for row, scores in zip(rows, guesses, strict=True)]
        runs.append(run)
    report = ensemble(runs, method="vote", top=1).report_
    assert report["ensemble"]["macro_f1"] < report["runs"][0]["macro_f1"] - 0.02


def test_goals_are_reported():
    met = command("runs/fine", "--target", "Basis", "--min-precision", "0.9").stdout
    assert "The goal of precision 0.9 is met, though the interval reaches below it." in met
    missed = command("runs/rules", "--target", "Neutral", "--min-recall", "0.99", "--min-precision", "0.99")
    assert "out of reach" in missed.stdout
    assert "out of reach" in missed.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("runs/fine runs/other", "runs/other: was trained on records, and runs/fine on mine.csv"),
        ("runs/fine runs/unlabelled", "has no held-out predictions"),
        ("runs/fine runs/lost", "no such run"),
        ("runs/fine runs/coarse --scheme jiang11", "cannot give jiang11"),
        ("--scheme multicite", "no run on the data of runs/fine can give multicite"),
        ("runs/fine --target Lineage", "not a label of the scheme jiang11"),
        ("runs/fine --target Future", "no held-out row is labelled Future"),
        ("runs/fine --min-precision 0.9", "--target"),
        ("runs/fine --target Basis --min-precision 90", "such as 0.9"),
        ("runs/fine --method stack --soft", "ways to vote"),
        ("runs/fine --out runs/fine", "would change the run"),
        ("runs/fine --out runs/fine/inside", "would change the run"),
    ],
)
def test_wrong_calls(arguments, cause):
    before = sorted(Path().rglob("*"))
    result = command(*arguments.split())
    assert (result.exit_code, sorted(Path().rglob("*"))) == (2, before)
    assert cause in result.stderr


def test_no_runs():
    shutil.rmtree("runs")
    assert "no run to combine under runs/" in command().stderr


@pytest.mark.parametrize("method", ["vote", "stack", "per-class"])
def test_several_labels_a_row(method):
    members = [
        LightGBMClassifier(rounds=60, features=["ngrams"]),
        LightGBMClassifier(rounds=40, features=["ngrams"], seed=1),
    ]
    model = EnsembleClassifier(members, method=method, target="Rival").fit(made_up(160, multi_label=True))
    fresh = made_up(24, seed=2, multi_label=True)
    assert [set(labels) for labels in model.predict(fresh)] == [set(record.labels) for record in fresh]
    assert not hasattr(members[0], "scheme_")


@pytest.mark.parametrize("name", ["ensemble-stack", "ensemble-vote", "ensemble-single"])
def test_a_format_1_ensemble_predicts_as_it_did(name):
    """The files under format-1/ stand for what users have stored. Never write them again."""
    stored = cca.read_records(FORMAT_1 / f"{name}.jsonl")
    for then, now in zip(stored, cca.predict(stored, model=FORMAT_1 / name), strict=True):
        assert (now.model, now.predicted, now.scores) == (
            then.model,
            then.predicted,
            pytest.approx(then.scores, abs=2e-4),
        )


def test_a_swapped_member_is_noticed():
    ensemble("runs/fine", out="one")
    shutil.rmtree("one/members/0")
    shutil.copytree("runs/rules", "one/members/0")
    with pytest.raises(cca.InputError, match="manifest.json: missing, damaged"):
        cca.load_model("one")
