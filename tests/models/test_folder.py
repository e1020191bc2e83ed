import json
import shutil
from pathlib import Path

import pytest

import cca_toolkit as cca

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1 / "lgbm", tmp_path / "model")


@pytest.mark.parametrize("kind", ["lgbm", "rules"])
def test_a_format_1_model_predicts_as_it_did(kind):
    """The files under format-1/ stand for what users have stored. Never write them again."""
    stored = cca.read_records(FORMAT_1 / f"{kind}.jsonl")
    again = cca.predict(stored, model=FORMAT_1 / kind)
    assert [(each.model, each.predicted, each.cues) for each in again] == [
        (each.model, each.predicted, each.cues) for each in stored
    ]
    assert [each.scores for each in again] == [pytest.approx(each.scores, abs=2e-4) for each in stored]


@pytest.mark.parametrize("kind", ["scibert", "scibert-int8"])
def test_a_format_1_neural_model_predicts_as_it_did_with_each_head(kind):
    """int8 sums differ a little from one processor to another."""
    for stored in cca.read_records(FORMAT_1 / f"{kind}.jsonl"):
        (again,) = cca.predict(stored, model=FORMAT_1 / kind, scheme=stored.scheme)
        assert (again.model, again.predicted, again.context) == (stored.model, stored.predicted, stored.context)
        assert again.scores == pytest.approx(stored.scores, abs=5e-3 if kind.endswith("int8") else 2e-4)


def test_weights_are_found_after_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(FORMAT_1)
    model = cca.load_model("scibert-int8")
    monkeypatch.chdir(tmp_path)
    assert model.predict([cca.Citation(sentence="We use the trap of [3] in the fen.")]) == [["Tool"]]


@pytest.mark.parametrize(("change", "cause"), [({"format": 2}, "format 2, newer"), ({"kind": "oracle"}, "unknown")])
def test_a_newer_model_is_refused(folder, change, cause):
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | change))
    with pytest.raises(cca.InputError, match=f"{cause}.*Upgrade"):
        cca.load_model(folder)


@pytest.mark.parametrize("name", ["manifest.json", "boosters/00.txt.gz", "lexicon.json"])
def test_a_truncated_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:90])
    with pytest.raises(cca.InputError, match=f"{Path(name).name}: .*damaged"):
        cca.load_model(folder)


def test_a_model_replaces_a_model_but_nothing_else(folder):
    model = cca.load_model(folder)
    model.save(folder)
    assert [path.name for path in folder.parent.iterdir()] == ["model"]
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(cca.UsageError, match="something other than a model"):
        model.save(folder)
    assert (folder / "notes.txt").read_text() == "mine"
