import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cca_toolkit as cca

BAD_FILES = {
    "empty.xml": b"",
    "cut.xml": b"<article><body><p>Half a sent",
    "noise.txt": bytes(range(256)) * 8,
    "offsets.jsonl": b'{"sentence": "Short [1].", "start": 6, "end": 99}\n',
}


def test_a_pipe_gets_json_lines_from_a_real_process(example_paper):
    done = subprocess.run([sys.executable, "-m", "cca_toolkit", "analyze", example_paper], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert list(map(json.loads, done.stdout.splitlines())) == [each.to_dict() for each in cca.analyze(example_paper)]


def test_a_table_shows_text_as_text(cca_command):
    Path("rows.jsonl").write_text(json.dumps({"sentence": "We use [bold]the\x1b[2J corer[/red] of [3]."}))
    shown = cca_command("predict", "rows.jsonl", "--format", "table").stdout
    assert "We use [bold]the [2J corer[/red] of [3]." in shown
    assert "1 citation: Uses 1" in shown


def test_a_row_in_a_row_out(cca_command):
    Path("rows.csv").write_text("quote,note\nWe use the corer of [3].,first\n,blank\nPonds freeze [4].,=last\n")
    assert cca_command("predict", "rows.csv", "--text-column", "quote", "-o", "out.csv").exit_code == 0
    with pytest.warns(cca.CcaWarning, match="blank"):
        rows = [(record.extra["note"], record.predicted) for record in cca.read_records("out.csv")]
    assert rows == [("first", ["Uses"]), ("blank", []), ("=last", ["Background"])]


@pytest.mark.parametrize("name", BAD_FILES)
def test_bad_input_is_one_line_and_spares_the_old_output(cca_command, name):
    Path(name).write_bytes(BAD_FILES[name])
    Path("out.jsonl").write_text("earlier")
    result = cca_command("analyze", name, "-o", "out.jsonl")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"error: {name}")
    assert result.stderr.count("\n") == 1
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        name: BAD_FILES[name],
        "out.jsonl": b"earlier",
    }


def test_the_rest_of_a_batch_is_done(cca_command, example_paper):
    Path("papers").mkdir()
    shutil.copy(example_paper, "papers/good.xml")
    Path("papers/cut.xml").write_bytes(BAD_FILES["cut.xml"])
    Path("papers/photo.png").touch()
    result = cca_command("extract", "papers", "-o", "out.jsonl")
    assert result.exit_code == 1
    assert "passed over 1 of 3 files (.png)" in result.stderr
    assert "1 of 2 inputs failed" in result.stderr
    assert {(record.paper, record.predicted) for record in cca.read_records("out.jsonl")} == {("good.xml", None)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "missing.xml"], "no such file"),
        (["predict", "rows.jsonl", "-o", "./rows.jsonl"], "never overwritten"),
        (["predict", "rows.jsonl", "-o", "out.doc"], ".jsonl, .csv"),
        (["predict", "rows.jsonl", "-o", "rows.jsonl/out.csv"], "cannot be written"),
        (["predict", "rows.jsonl", "--scheme", "jiang12"], "no such scheme"),
        (["predict", "rows.jsonl", "--model", "quick"], "no such model"),
        (["evaluate", "rows.jsonl", "--plot", "out.csv"], ".png"),
        (["data", "fetch", "jiang"], "jiang2021"),
    ],
)
def test_wrong_calls(cca_command, arguments, cause):
    Path("rows.jsonl").write_text('{"sentence": "Ponds freeze [4]."}')
    result = cca_command(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert [path.name for path in Path().iterdir()] == ["rows.jsonl"]


def test_listings(cca_command):
    assert "CoCoXY" in cca_command("schemes").stdout
    assert "Support → (left out)" in cca_command("schemes", "jiang11").stdout
    assert json.loads(cca_command("schemes", "multicite", "--json").stdout)["multi_label"] is True
    assert "CC BY-NC" in cca_command("data", "list").stdout
