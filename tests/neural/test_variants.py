"""Every named model learns, and reads only its own passage."""

import copy

import numpy as np
import pytest
import torch

import cca_toolkit as cca
from cca_toolkit._schemes import load_scheme
from cca_toolkit._targets import find_target
from cca_toolkit.neural._batches import batch_of
from cca_toolkit.neural._encoders import pretrained_encoder
from cca_toolkit.neural._lessons import examples_of, loss_of
from cca_toolkit.neural._network import Network
from cca_toolkit.neural._passages import PassageMaker
from cca_toolkit.neural._scoring import score_records
from cca_toolkit.neural._tasks import Task
from cca_toolkit.neural._torch_runtime import TorchRuntime
from cca_toolkit.neural._variants import variant_named, variants
from tests.tiny_encoders import SIZES, tiny_bert

SCHEME = load_scheme("scicite")
TWO_SEGMENTS = "Unlike [1], we use the trap of [2]."
RECORDS = [
    find_target(record)[0]
    for record in (
        cca.Citation(before=["Rain fell."], sentence=TWO_SEGMENTS, after=["It works.", "Many were lost [4]."]),
        cca.Citation(
            before=["Rain fell."], sentence=TWO_SEGMENTS, after=["It works.", "Many were lost [4]."], start=31, end=34
        ),
        cca.Citation(sentence="Many a map was lost [3]."),
        cca.Citation(
            before=["The fen has long had a probe.", "It was lost."], sentence="We use [5].", gold_context=[-1, 0]
        ),
    )
]


@pytest.fixture(scope="module")
def encoder():
    return pretrained_encoder(str(tiny_bert()))


def built(encoder, name):
    variant = variant_named(name)
    tags = variant.layout != "separate" and bool(variant.neighbours)
    network = Network(copy.deepcopy(encoder.module), SIZES["hidden_size"], variant, [3], tags)
    return network, PassageMaker(encoder.tokenizer, encoder.vocabulary, variant, 128)


def scores_of(network, maker, records, batch_size=1):
    return score_records(records, maker, TorchRuntime(network, torch.device("cpu")), [SCHEME], batch_size)


def test_the_names_are_those_of_the_papers_and_no_two_are_the_same_model():
    numbers = {"seq-": range(1, 13), "seq-x": range(7, 12), "hie-": range(1, 25), "cita-": range(1, 4)}
    expected = {f"{prefix}{number:02}" for prefix, each in numbers.items() for number in each}
    assert set(variants()) == expected | {"ni-cite", "ni-cite-context", "multicite", "segment", "segment-wide"}
    assert len({repr(variant).replace(name, "") for name, variant in variants().items()}) == len(variants())


def test_the_rows_that_table_4_misnumbers():
    poolers = [(each.citance, each.context, each.sentence) for each in map(variant_named, ["hie-09", "HIE-10"])]
    assert poolers == [("max", "max", "attention"), ("max", "attention", "attention")]


@pytest.mark.parametrize("name", variants())
def test_gradients_reach_every_weight(encoder, name):
    network, maker = built(encoder, name)
    task = Task(SCHEME, RECORDS, np.eye(3)[[0, 1, 2, 0]], np.ones(4), [])
    examples = examples_of([task], [RECORDS[3:]], maker)
    passages = [example.passage for example in examples]
    loss = loss_of(network(*map(torch.from_numpy, batch_of(passages, maker))), examples, passages, [task])
    loss.backward()
    assert torch.isfinite(loss)
    # Softmax cancels the bias of the keys.
    weights = {name: weight for name, weight in network.named_parameters() if not name.endswith("key.bias")}
    assert [name for name, weight in weights.items() if weight.grad is None or not weight.grad.abs().sum() > 0] == []


@pytest.mark.parametrize("name", variants())
def test_padding_and_batch_mates_change_nothing(encoder, name):
    network, maker = built(encoder, name)
    alone = [scores_of(network, maker, [record]) for record in RECORDS]
    together = scores_of(network, maker, RECORDS, batch_size=8)
    assert np.allclose(together.labels[0], np.vstack([each.labels[0] for each in alone]), atol=1e-6)
    assert together.contexts == [pytest.approx(each.contexts[0], abs=1e-6) for each in alone]


@pytest.mark.parametrize("name", variants())
def test_only_variants_that_see_the_target_tell_two_segments_apart(encoder, name):
    first, second = scores_of(*built(encoder, name), RECORDS[:2]).labels[0]
    assert np.allclose(first, second, atol=1e-7, rtol=0) == name.startswith(("seq-x", "cita", "ni-cite"))


def test_an_unknown_variant():
    with pytest.raises(cca.UsageError, match="'seq-13' is not a variant. Choose among segment"):
        variant_named("seq-13")
