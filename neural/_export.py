"""A trained network as an ONNX graph with an int8 encoder."""

import logging
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from cca_toolkit._records import Citation
from cca_toolkit.neural._batches import Batch, batch_of
from cca_toolkit.neural._network import Network
from cca_toolkit.neural._passages import PassageMaker

_OPSET = 17
_AXES = {
    "tokens": ("sequences", "length"),
    "attended": ("sequences", "length"),
    "sentence_of": ("passages", "length"),
    "separators": ("passages", "sentences"),
    "citances": ("passages",),
    "target_passages": ("targets",),
    "target_positions": ("targets",),
    "distances": ("targets", "sentences"),
    "traits": ("targets", "sentences"),
}
# Two lengths, so that the traced graph keeps its attention mask.
_SAMPLES = [
    Citation(before=["A b."], sentence="C [1] d [2].", after=["E f g."], start=2, end=5),
    Citation(sentence="C [1].", start=2, end=5),
]


def export_int8(network: Network, maker: PassageMaker) -> bytes:
    """The heads stay in fp32: they are small, and their errors would go straight into the scores."""
    batch = batch_of([maker.passage(record)[0] for record in _SAMPLES], maker)
    outputs = [f"logits_{number}" for number in range(len(network.heads) + (network.tagger is not None))]
    # Tracing fused attention adds guards against NaN to every layer, and some encoders' cannot be traced at all.
    network.encoder.set_attn_implementation("eager")  # type: ignore[operator]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        full, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, batch)),
            full,
            input_names=list(Batch._fields),
            output_names=outputs,
            dynamic_axes={name: dict(enumerate(axes)) for name, axes in _AXES.items()},
            opset_version=_OPSET,
            dynamo=False,
        )
        graph = onnx.load(full)
        heads = [node.name for node in graph.graph.node if not node.name.startswith("/encoder/")]
        quiet_before = logging.root.manager.disable
        logging.disable(logging.WARNING)
        try:
            # 7-bit weights: with 8, processors that lack VNNI overflow while summing.
            quantize_dynamic(
                graph,
                small,
                op_types_to_quantize=["MatMul", "Gather"],
                per_channel=True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
                nodes_to_exclude=heads,
            )
        finally:
            logging.disable(quiet_before)
        return small.read_bytes()
