import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from tests.made_up import made_up


@pytest.fixture
def sheet(cca_command):
    cca.write_records(made_up(90), "ponds.csv")
    return "ponds.csv"


def test_train_then_evaluate(cca_command, sheet):
    trained = cca_command("train", sheet, "--model", "lgbm", "--importances")
    run = Path("runs/lgbm-ponds-custom-seed0")
    assert f"Saved {run}" in trained.stdout
    assert "Share of gain" in trained.stdout
    assert "| ponds.csv | 60 train, 12 dev, 18 test |" in (run / "README.md").read_text()

    scores = json.loads(cca_command("evaluate", sheet, "--model", run, "--json", "--plot").stdout)
    assert (scores["rows"], scores["macro_f1"], scores["weak"], scores["strict"]) == (18, 1, 1, 1)
    assert scores["per_class"]["Tool"]["support"] == 6
    assert Path("confusion.png").read_bytes().startswith(b"\x89PNG")
    shown = cca_command("evaluate", sheet, "--model", run).stdout
    assert all(words in shown for words in ("95% interval", "unseen in training", "Always Lore", "Gold \\ predicted"))


def test_an_earlier_run_is_kept(cca_command, sheet):
    paths = [json.loads(cca_command("train", sheet, "--json").stdout)["path"] for _ in range(2)]
    assert [Path(path).name for path in paths] == ["lgbm-ponds-custom-seed0", "lgbm-ponds-custom-seed0-2"]


def test_several_seeds_go_below_out(cca_command, sheet):
    result = cca_command("train", sheet, "--seed", 1, "--seed", 2, "--out", "models")
    assert sorted(cca.load_model(folder).seed for folder in Path("models").iterdir()) == [1, 2]
    assert "mean 1.000" in result.stdout


def test_out_does_not_replace_other_files(cca_command, sheet):
    result = cca_command("train", sheet, "--out", ".")
    assert (result.exit_code, Path(sheet).exists()) == (2, True)


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_an_unknown_label_is_placed(cca_command, command):
    Path("rows.csv").write_text("text,label\nWe use [1].,Method\nIt rains [2].,Result\nIt snows [3].,Backgruond\n")
    result = cca_command(command, "rows.csv", "--scheme", "scicite")
    assert result.exit_code == 1
    assert result.stderr == (
        "error: rows.csv, row 4: 'Backgruond' is not a label of the scheme scicite. "
        "Use one of Background, Method, Result.\n"
    )


def test_label_weak_then_train_on_it(cca_command, example_paper):
    labelled = cca_command("label-weak", example_paper, "--scheme", "jiang11", "-o", "weak.csv")
    assert all(words in labelled.stdout for words in ("use.first_person", "Conflict", "Rows, majority"))
    assert cca.load_model("runs/rules-paper-jiang11-seed0").method == "snorkel"
    assert cca_command("train", "--weak", "weak.csv", "--out", "model").exit_code == 0
    assert cca.load_model("model").scheme_.name == "jiang11"


def test_label_weak_gives_a_pipe_records_and_takes_python_rules(cca_command, sheet):
    Path("mine.py").write_text(
        "from cca_toolkit.rules import labelling_function\n"
        "@labelling_function(confidence=0.9)\n"
        "def rival(citation):\n"
        "    return 'Rival' if 'our' in citation.sentence.lower() else None\n"
    )
    piped = cca_command("label-weak", sheet, "--rules", "mine.py", "--method", "majority")
    assert [json.loads(line)["predicted"] for line in piped.stdout.splitlines()] == [[], ["Rival"], []] * 30
    assert "Coverage" in piped.stderr
    report = json.loads(cca_command("label-weak", sheet, "--rules", "mine.py", "--json").stdout)
    assert (report["functions"]["rival"]["precision"], report["strict"]) == (1, pytest.approx(1 / 3))


def test_explain(cca_command):
    shown = cca_command("explain", "Holt (2004) built a counter. However, their method ignores wind.").stdout
    assert all(words in shown for words in ("their method", "weakness.later", "Log-odds of"))
    assert "no rule votes" in cca_command("explain", "Ponds freeze [3].", "--model", "rules").stdout


def test_filled_in_sheets_go_straight_into_training(cca_command):
    cca.write_records([replace(record, labels=None) for record in made_up(90)], "rows.jsonl")
    for option, name in (("--uncertain", "sheet.xlsx"), ("--audit", "random.csv")):
        assert cca_command("analyze", "rows.jsonl", option, 45, "-o", name).exit_code == 0
        rows = cca.read_records(name)
        cca.write_records(
            [replace(r, labels=["Uses" if "we" in r.sentence.lower() else "Background"]) for r in rows], name
        )
    result = cca_command("train", "sheet.xlsx", "random.csv", "--folds", 2, "--json")
    assert (result.exit_code, json.loads(result.stdout)["dev_scores"]["rows"]) == (0, 90)
