"""Fine-tuning through the library."""

import json

import numpy as np
import pytest
import safetensors.numpy
import torch
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit.neural import _trainer
from cca_toolkit.neural._devices import memory_advice, pick_device
from tests.made_up import made_up
from tests.tiny_encoders import tiny_bert, tiny_model, tiny_roberta

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

TRAINING, DEV, FRESH = made_up(90), made_up(30, seed=1), made_up(24, seed=2)
SCICITE = {"Tool": "Method", "Rival": "Result", "Lore": "Background"}


def labels_of(records):
    return [record.labels for record in records]


def in_split(split, records):
    return [replace(record, split=split) for record in records]


def in_scicite(records):
    """With the words the other way round, or the rows would nearly match those that they come from."""
    return [replace(r, sentence=" ".join(r.sentence.split()[::-1]), labels=[SCICITE[r.labels[0]]]) for r in records]


def weights_in(folder):
    return safetensors.numpy.load_file(folder / "model.safetensors")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "first"
    tiny_model().fit(TRAINING, DEV).save(folder)
    return folder


def test_a_roberta_learns_too(tmp_path):
    tiny_model(encoder=tiny_roberta()).fit(TRAINING, DEV).save(tmp_path / "run")
    long = cca.Citation(sentence="fen " * 200 + "[3]")
    assert cca.load_model(tmp_path / "run").predict([*FRESH, long])[:-1] == labels_of(FRESH)


def test_two_segments_of_a_sentence_get_their_own_labels():
    def pairs(records):
        rows = []
        for number, record in enumerate(records):
            words = ["we use", "unlike"][:: 1 if number % 2 else -1]
            sentence = f"{words[0]} [1] , {words[1]} [2] ; {record.sentence.split('[')[0]}"
            for word, marker in zip(words, ("[1]", "[2]"), strict=True):
                start, label = sentence.index(marker), "Tool" if word == "we use" else "Rival"
                rows.append(cca.Citation(sentence=sentence, start=start, end=start + 3, labels=[label]))
        return rows

    model = tiny_model(epochs=25).fit(pairs(TRAINING))
    assert model.predict(pairs(FRESH)) == labels_of(pairs(FRESH))


def test_the_folder_names_the_encoder_without_its_path_and_holds_the_curve(saved):
    assert json.loads((saved / "manifest.json").read_text())["settings"]["encoder"] == "tiny-bert"
    assert not any(str(tiny_bert().parent).encode() in file.read_bytes() for file in saved.iterdir())
    curve = json.loads((saved / "learning_curve.json").read_text())
    assert len(curve) == 8
    assert curve[-1]["loss"] < curve[0]["loss"] / 2
    assert (saved / "learning_curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_best_epoch_on_dev_is_kept():
    """Dev contradicts train, so learning makes it worse."""
    turned = {"Tool": "Rival", "Rival": "Lore", "Lore": "Tool"}
    dev = [replace(record, labels=[turned[record.labels[0]]]) for record in DEV]
    model = cca.train(in_split("train", TRAINING) + in_split("dev", dev), model=tiny_model(batch_size=32))
    reached = [epoch.quality for epoch in model._curve]
    assert reached[-1] < max(reached) == pytest.approx(model.dev_scores_["macro_f1"], abs=1e-4)
    held_out = [[row.scores[label] for label in model.classes_] for row in model._run.held_out]
    assert np.allclose(model.predict_proba(dev), held_out, atol=1e-3)


def test_seeds_differ_and_the_callers_generator_is_left_alone():
    state = torch.get_rng_state()
    one, other = (tiny_model(epochs=1, seed=seed).fit(TRAINING).predict_proba(FRESH) for seed in (1, 2))
    assert not np.allclose(one, other, atol=1e-3)
    assert torch.equal(state, torch.get_rng_state())


def test_a_batch_in_parts_is_the_same_batch(monkeypatch):
    monkeypatch.setattr(torch.nn.Dropout, "forward", lambda self, values: values)
    whole, parts = (tiny_model(epochs=1, accumulate=n).fit(TRAINING).predict_proba(FRESH) for n in (1, 3))
    assert np.allclose(whole, parts, atol=1e-3)


def test_frozen_layers_stay_as_they_were(saved, tmp_path):
    tiny_model(start_from=saved, freeze=1, epochs=1).fit(TRAINING).save(tmp_path / "run")
    before, after = weights_in(saved), weights_in(tmp_path / "run")
    same = {name for name in before if np.array_equal(before[name], after[name])}
    assert same == {name for name in before if name.startswith("encoder.embeddings") or ".layer.0." in name}


def test_an_earlier_run_hands_on_what_it_learnt(saved):
    barely = {"epochs": 1, "learning_rate": 1e-6, "head_learning_rate": 1e-6}
    assert tiny_model(start_from=saved, **barely).fit(TRAINING).predict(FRESH) == labels_of(FRESH)
    assert tiny_model(**barely).fit(TRAINING).predict(FRESH) != labels_of(FRESH)


def test_an_earlier_run_hands_on_its_variant_and_what_it_has_seen(tmp_path):
    first = tiny_model(variant="hie-17", epochs=1).fit(TRAINING)
    first.save(tmp_path / "first")
    second = tiny_model(start_from=tmp_path / "first", epochs=1).fit(FRESH)
    assert second._settings()["variant"] == "hie-17"
    assert second._training_keys > first._training_keys


def test_a_student_learns_from_its_teachers_scores_alone(saved):
    taught = cca.predict([replace(record, labels=None) for record in TRAINING], model=saved)
    assert cca.train(weak=taught, model=tiny_model()).predict(FRESH) == labels_of(FRESH)


def test_folds():
    model = cca.train(made_up(60), model=tiny_model(epochs=1), folds=2)
    assert len(model._run.held_out) == model.dev_scores_["rows"] == 60


def test_multicites_own_model_keeps_its_threshold():
    rows = made_up(200, multi_label=True)
    assert tiny_model(variant="multicite", epochs=1).fit(rows[:80], rows[80:])._decision.thresholds == [0.5] * 3


@pytest.mark.parametrize("steps_before_the_stop", [5, 12, 17])
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch, steps_before_the_stop):
    learn, steps, stop = _trainer.Trainer.learn, [], None

    def learn_until_stopped(*arguments):
        steps.append(None)
        if len(steps) == stop:
            raise KeyboardInterrupt
        return learn(*arguments)

    monkeypatch.setattr(_trainer, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(_trainer.Trainer, "learn", learn_until_stopped)
    unbroken = tiny_model(epochs=2).fit(TRAINING, DEV)
    steps_unbroken, steps, stop = len(steps), [], steps_before_the_stop + 1
    with pytest.raises(KeyboardInterrupt):
        tiny_model(epochs=2, checkpoints=tmp_path).fit(TRAINING, DEV)
    resumed = tiny_model(epochs=2, checkpoints=tmp_path, resume=True).fit(TRAINING, DEV)
    assert np.array_equal(resumed.predict_proba(FRESH), unbroken.predict_proba(FRESH))
    assert resumed._curve == unbroken._curve
    assert len(steps) == steps_unbroken + 1


def test_a_checkpoint_serves_only_its_own_run_and_must_be_whole(tmp_path):
    tiny_model(epochs=1, checkpoints=tmp_path).fit(TRAINING)
    (checkpoint,) = tmp_path.iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:500])
    tiny_model(epochs=1, checkpoints=tmp_path, resume=True).fit(TRAINING[1:])
    with pytest.raises(cca.InputError, match="damaged checkpoint"):
        tiny_model(epochs=1, checkpoints=tmp_path, resume=True).fit(TRAINING)


def test_a_long_run_says_how_long(monkeypatch, capsys):
    monkeypatch.setattr(_trainer, "_SECONDS_WORTH_AN_ESTIMATE", 0)
    tiny_model(epochs=3).fit(TRAINING)
    assert "Training on cpu will take about" in capsys.readouterr().err


class TestSeveralDataSets:
    @pytest.fixture(scope="class")
    @classmethod
    def folder(cls, tmp_path_factory):
        main = in_split("train", TRAINING) + in_split("dev", DEV)
        other = in_split("train", in_scicite(TRAINING)) + in_split("dev", in_scicite(DEV))
        other.append(replace(main[-1], labels=["Method"], split="train"))
        folder = tmp_path_factory.mktemp("runs") / "both"
        with pytest.warns(cca.CcaWarning, match="records: 1 training rows nearly match"):
            cca.train(main, also=[other], model=tiny_model(), out=folder)
        return folder

    def test_each_scheme_has_a_head(self, folder):
        assert cca.load_model(folder).predict(FRESH) == labels_of(FRESH)
        predicted = cca.predict(in_scicite(FRESH), model=folder, scheme="scicite")
        assert [record.predicted for record in predicted] == labels_of(predicted)

    def test_each_head_keeps_its_held_out_predictions(self, folder):
        second = cca.load_model(folder, "scicite")
        assert second.dev_scores_["scheme"] == "scicite"
        assert [row.labels for row in second._run.held_out] == labels_of(in_scicite(DEV))

    def test_saving_one_head_keeps_the_others(self, folder, tmp_path):
        cca.load_model(folder, "scicite").save(tmp_path / "again")
        first = cca.load_model(folder)
        again = cca.load_model(tmp_path / "again", first.scheme_.name)
        assert np.array_equal(again.predict_proba(FRESH), first.predict_proba(FRESH))
        assert again.dev_scores_ == first.dev_scores_

    def test_a_scheme_without_a_head_is_refused_with_those_there_are(self, folder):
        with pytest.raises(cca.UsageError, match=r"cannot give jiang11. It can give \w+, scicite"):
            cca.load_model(folder, "jiang11")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"epochs": 0}, "--epochs is 0. Give 1 or more"),
        ({"learning_rate": -1.0}, "--learning-rate is -1.0"),
        ({"dropout": 1.0}, "--dropout is 1.0"),
        ({"freeze": 3}, "more than the encoder's 2 layers"),
        ({"max_tokens": 512}, "reads 128 tokens at most"),
        ({"device": "tpu"}, "no device tpu"),
        ({"device": "cuda:99"}, "no device cuda:99"),
        ({"variant": "cita-01", "contexts": True}, "cannot tag"),
        ({"contexts": True}, "no training row has a `gold_context`"),
    ],
)
def test_settings_that_cannot_work(settings, message):
    with pytest.raises(cca.CcaError, match=message):
        tiny_model(**settings).fit(TRAINING)


@pytest.mark.parametrize("missing", ["config.json", "vocab.txt", "pytorch_model.bin"])
def test_an_encoder_folder_with_a_file_missing(tmp_path, missing):
    for file in tiny_bert().iterdir():
        if file.name != missing:
            (tmp_path / file.name).write_bytes(file.read_bytes())
    with pytest.raises(cca.UsageError, match="cannot be loaded .*--encoder"):
        tiny_model(encoder=tmp_path).fit(TRAINING)


def test_running_out_of_memory_says_what_to_change():
    with pytest.raises(cca.UsageError, match="cpu ran out of memory.*--accumulate"), memory_advice(pick_device("cpu")):
        torch.empty(2**60, dtype=torch.uint8)
