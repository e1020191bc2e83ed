"""What a neural model's folder holds beside its weights."""

from typing import Any

import msgspec

from cca_toolkit._models.decision import Decision
from cca_toolkit._models.run import Run
from cca_toolkit._schemes import Scheme
from cca_toolkit.neural._passages import Vocabulary
from cca_toolkit.neural._variants import Variant

TORCH_WEIGHTS, ONNX_WEIGHTS = "model.safetensors", "model.int8.onnx"
TOKENIZER, BLUEPRINT, OTHER_RUNS, CURVE = "tokenizer.json", "network.json", "other_heads.json", "learning_curve.json"
CURVE_PLOT = "learning_curve.png"


class Head(msgspec.Struct, kw_only=True):
    scheme: Scheme
    decision: Decision


class Blueprint(msgspec.Struct, kw_only=True):
    """All that it takes to rebuild the network and to feed it. The variant is stored whole, not by name."""

    variant: Variant
    max_tokens: int
    vocabulary: Vocabulary
    encoder: dict[str, Any]
    heads: list[Head]
    context_threshold: float | None = None
    """None if the model has no tagger."""


class Epoch(msgspec.Struct, kw_only=True):
    loss: float
    dev: dict[str, float]
    """By scheme, and under "context" the tagger's F1."""

    @property
    def quality(self) -> float:
        return sum(self.dev.values()) / max(len(self.dev), 1)


RunsByScheme = dict[str, Run]
