import json
import shutil
from pathlib import Path

import pytest

import cca_toolkit as cca


@pytest.fixture
def run(cca_command, example_paper):
    """`cca analyze` on a folder of two papers."""
    Path("papers").mkdir()
    for name in "ab":
        shutil.copy(example_paper, f"papers/{name}.xml")
    return lambda *arguments: cca_command("analyze", "papers", "--model", "fast", *arguments)


def rows(text):
    return list(map(json.loads, text.splitlines()))


@pytest.mark.parametrize(
    "options",
    [[], ["--by", "reference"], ["--cited", "Storybook 2017"], ["--uncertain", 3], ["--audit", 5, "--seed", 1]],
)
def test_a_file_and_a_pipe_get_the_same(run, options):
    assert run(*options, "-o", "out.jsonl").exit_code == 0
    assert Path("out.jsonl").read_bytes() == run(*options).stdout_bytes != b""


def test_references_of_chosen_works_from_workers(run):
    found = rows(run("--by", "reference", "--cited", "Figmentova 2018", "--cited", "Storybook 2017", "-j", 2).stdout)
    assert sorted((row["paper"], row["reference"]["authors"][0]) for row in found) == [
        (paper, author) for paper in ("a.xml", "b.xml") for author in ("Figmentova", "Storybook")
    ]


@pytest.mark.parametrize("output", [[], ["-o", "out.csv"], ["--by", "reference"]])
def test_a_work_that_nobody_cites_is_warned_of(run, output):
    result = run("--cited", "Nobody 1999", *output)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no reference matches --cited 'Nobody 1999'" in result.stderr


def test_a_report_from_papers_and_from_saved_records(run, cca_command):
    assert "Wrote a report on 2 papers to out.html." in run("-o", "out.html").stderr
    run("-o", "saved.jsonl")
    assert cca_command("analyze", "saved.jsonl", "-o", "saved.html").exit_code == 0
    assert all("Figmentova" in Path(name).read_text(encoding="utf-8") for name in ("out.html", "saved.html"))


@pytest.mark.parametrize("option", ["--uncertain", "--audit"])
def test_analyze_and_predict_make_the_same_sheet(run, cca_command, option):
    run(option, 4, "--seed", 7, "-o", "analyzed.csv")
    cca_command("predict", "papers", "--model", "fast", option, 4, "--seed", 7, "-o", "predicted.csv")
    assert len(cca.read_records("analyzed.csv")) == 4
    assert Path("analyzed.csv").read_bytes() == Path("predicted.csv").read_bytes()


def test_the_seed_changes_the_audit(run):
    assert len({tuple(row["id"] for row in rows(run("--audit", 5, "--seed", seed).stdout)) for seed in (1, 2)}) == 2


def test_doubtful_labels_are_dropped_and_scores_kept(run, cca_command):
    everything = cca.analyze("papers", model="fast")
    least = sorted(max(record.scores.values()) for record in everything)[12]
    expected = [
        record.to_dict() | {"predicted": [label for label in record.predicted if record.scores[label] >= least]}
        for record in everything
    ]
    assert 0 < sum(not row["predicted"] for row in expected) <= 12
    assert rows(run("--min-confidence", least).stdout) == json.loads(json.dumps(expected))
    assert cca_command("predict", "papers", "--model", "fast", "--min-confidence", least).stdout == (
        run("--min-confidence", least).stdout
    )
    for function in cca.analyze, cca.predict:
        assert [record.to_dict() for record in function("papers", model="fast", min_confidence=least)] == expected


def test_failed_files_are_listed_until_they_are_mended(run):
    Path("papers/cut.xml").write_text("<article><body><p>Half a sent")
    result = run("-o", "out.jsonl")
    assert result.exit_code == 1
    assert "1 of 3 inputs failed. out.jsonl.failed.tsv lists them." in result.stderr
    listed = Path("out.jsonl.failed.tsv").read_text().splitlines()
    assert [line.partition("\t")[0] for line in listed] == ["input", "cut.xml"]
    Path("papers/cut.xml").unlink()
    assert run("-o", "out.jsonl").exit_code == 0
    assert sorted(path.name for path in Path().iterdir()) == ["out.jsonl", "papers"]


def test_a_log_gets_lines_of_progress(run, monkeypatch):
    monkeypatch.setattr("cca_toolkit._progress._SECONDS_BETWEEN_LOG_LINES", -1)
    for name in "cd":
        shutil.copy("papers/a.xml", f"papers/{name}.xml")
    assert "Papers: 3; 75% done, 0:" in run("-o", "out.jsonl").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--jobs", 0], "-1 for one on each core"),
        (["--jobs", 2, "--scheduler", "tcp://127.0.0.1:0"], "one of the two"),
        (["--resume"], "-o FILE"),
        (["--min-confidence", 80], "from 0 to 1"),
        (["--min-confidence", "nan"], "from 0 to 1"),
        (["--uncertain", 0], "number of rows"),
        (["--uncertain", 3, "--audit", 3], "one of them"),
        (["--audit", 3, "--by", "reference"], "sheet of citations"),
        (["--audit", 3, "-o", "out.html"], "sheet of citations"),
        (["--cited", " "], "names no work"),
        (["-o", "out.doc"], ".html"),
        (["-o", "papers/a.xml/out.jsonl"], "cannot be written"),
    ],
)
def test_wrong_calls(run, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert [path.name for path in Path().iterdir()] == ["papers"]


def test_an_input_with_the_name_of_a_working_file_is_safe(cca_command):
    Path("out.jsonl.partial").write_text('{"sentence": "Ponds freeze [4]."}')
    assert "never overwritten" in cca_command("analyze", "out.jsonl.partial", "-o", "out.jsonl").stderr
    assert "Ponds" in Path("out.jsonl.partial").read_text()
