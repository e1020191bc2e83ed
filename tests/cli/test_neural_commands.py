"""`cca train --model scibert`, and the commands that go with it."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from tests.made_up import made_up
from tests.tiny_encoders import tiny_bert


@pytest.fixture
def train(cca_command):
    cca.write_records(made_up(90), "rows.jsonl")
    return ["train", "rows.jsonl", "--model", "scibert", "--encoder", str(tiny_bert()), "--device", "cpu"]


def fingerprints(folder):
    return {
        file.parent.name: json.loads(file.read_text())["fingerprint"] for file in Path(folder).glob("*/manifest.json")
    }


def test_variants_and_seeds(cca_command, train):
    result = cca_command(*train, "--epochs", 1, "--variant", "seq-08", "--variant", "cita-01", "--seed", 1, "--seed", 2)
    assert result.exit_code == 0
    assert re.findall(r"of ([\w-]+) over the seeds: best [\d.]+, mean [\d.]+, sd", result.stdout) == [
        "seq-08",
        "cita-01",
    ]
    expected = {f"scibert-{variant}-rows-custom-seed{seed}" for variant in ("seq-08", "cita-01") for seed in (1, 2)}
    assert {path.name for path in Path("runs").iterdir()} == expected


def test_export_and_evaluate_contexts(cca_command, train):
    rows = [replace(r, after=["It works."], gold_context=[0, 1][: 1 + n % 2]) for n, r in enumerate(made_up(90))]
    cca.write_records(rows, "rows.jsonl")
    assert cca_command(*train, "--epochs", 1, "--task", "context", "--out", "tagger").exit_code == 0
    assert cca_command("export", "tagger").exit_code == 0
    evaluate = ["evaluate", "rows.jsonl", "--task", "context", "--model", "tagger-int8"]
    assert "The citance alone" in cca_command(*evaluate).stdout
    scores = json.loads(cca_command(*evaluate, "--json").stdout)
    assert (scores["split"], scores["citance_alone"]["f1"]) == ("test", 0)


def test_resume_after_a_kill(cca_command, train):
    """The kill comes in the second of two runs."""
    command = [*train, "--epochs", "12", "--seed", "1", "--seed", "2"]
    cca_command(*command, "--out", "unbroken")
    with subprocess.Popen([sys.executable, "-m", "cca_toolkit", *command], stderr=subprocess.DEVNULL) as process:
        while len(list(Path("runs").glob(".checkpoints-*/*.safetensors"))) < 2 and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert len(fingerprints("runs")) == 1

    resumed = cca_command(*command, "--resume")
    assert "Epoch 1 of" not in resumed.stderr
    assert fingerprints("runs") == fingerprints("unbroken")
    assert not list(Path("runs").glob(".*"))


def test_without_scibert_it_fails_before_reading_data_and_names_the_option(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "cca_toolkit", "train", "no-such-data", "--model", "scibert"]
    result = subprocess.run(command, env=offline, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert re.search("allenai/scibert_scivocab_uncased cannot be loaded .*--encoder", " ".join(result.stderr.split()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--epochs", 2], "for --model scibert"),
        (["--task", "context"], "for --model scibert"),
        (["--also", "scicite"], "for --model scibert"),
        (["--model", "scibert", "--features", "cues"], "for --model lgbm"),
        (["--model", "scibert", "--importances"], "for --model lgbm"),
        (["--model", "scibert", "--variant", "seq-01", "--variant", "seq-99"], "not a variant"),
        (["--model", "scibert", "--task", "context", "--scheme", "scicite"], "learns no labels"),
        (["--model", "scibert", "--also", "scicite", "--folds", 2], "Leave out --folds"),
    ],
)
def test_wrong_calls(cca_command, arguments, message):
    result = cca_command("train", *arguments)
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())
