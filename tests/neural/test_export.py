"""The int8 ONNX copy."""

import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from tests.made_up import made_up
from tests.tiny_encoders import tiny_model, tiny_roberta

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

WITHOUT_TORCH = """
import sys
sys.modules.update(torch=None, transformers=None, onnx=None, safetensors=None)
from cca_toolkit._cli import main
main()
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    cca.train(made_up(120), model=tiny_model(), out=folder / "full")
    cca.export(folder / "full", out=folder / "small")
    return folder


@pytest.fixture(scope="module")
def shapes(windows):
    """Passages with other lengths, and other numbers of sentences and segments, than the export was traced on."""
    records = windows(6, seed=2)
    records[0] = replace(records[0], before=[], after=[])
    records[1] = replace(records[1], before=["Fen.", "Bog."], after=["Dune.", "Reef.", "Pond."])
    return [*records, cca.Citation(sentence="We use [1], the trap of [2] and the map of [3].", start=24, end=27)]


@pytest.mark.parametrize(
    ("variant", "roberta"),
    [("segment", True), ("seq-03", False), ("hie-02", False), ("multicite", False), ("ni-cite-context", False)],
)
def test_the_export_scores_as_torch_does(variant, roberta, shapes, windows):
    model = tiny_model(variant=variant, epochs=4, **{"encoder": tiny_roberta()} if roberta else {}).fit(windows(90))
    small, expected = cca.export(model), model.predict_proba(shapes)
    assert np.ptp(expected, axis=0).max() > 0.2
    assert np.allclose(small.predict_proba(shapes), expected, atol=0.03)
    assert np.array_equal(small.predict_proba(shapes), np.vstack([small.predict_proba([each]) for each in shapes]))


def test_it_keeps_the_run_and_is_a_model_of_its_own(runs):
    full, small = cca.load_model(runs / "full"), cca.load_model(runs / "small")
    assert small._run == full._run
    assert small._fingerprint() != full._fingerprint()
    assert not (runs / "small" / "model.safetensors").exists()


def test_only_the_export_predicts_without_torch(runs):
    def predict(model):
        command = [sys.executable, "-c", WITHOUT_TORCH, "predict", "-", "--model", runs / model]
        row = '{"sentence": "We use the trap of [3] in the fen."}'
        return subprocess.run(command, input=row, capture_output=True, text=True, check=False)

    assert '"predicted":["Tool"]' in predict("small").stdout.replace(" ", "")
    refused = predict("full")
    assert refused.returncode == 2
    assert 'pip install ".[neural]", or use a copy made by `cca export`' in " ".join(refused.stderr.split())


def test_what_cannot_be_exported(runs):
    for model, out, message in [
        ("fast", None, "Only a scibert model"),
        (runs / "small", None, "an export already"),
        (runs / "full", runs / "full", "whose full weights would be lost"),
    ]:
        with pytest.raises(cca.UsageError, match=message):
            cca.export(model, out=out)
    with pytest.raises(cca.UsageError, match="cannot be trained further"):
        tiny_model(start_from=runs / "small").fit(made_up(60))
