"""The settings of a neural run, as its manifest lists them."""

import msgspec

from cca_toolkit._errors import UsageError
from cca_toolkit.neural._variants import variant_named

SCIBERT = "allenai/scibert_scivocab_uncased"

# The papers' rate suits encoders as wide as SciBERT. Narrower ones learn too slowly with it.
_BASE_SIZE, _BASE_RATE, _SMALL_RATE = 768, 5e-5, 1.5e-4
_LEAST = {"epochs": 1, "batch_size": 1, "accumulate": 1, "freeze": 0, "max_tokens": 16}


class Settings(msgspec.Struct, kw_only=True, frozen=True):
    variant: str
    encoder: str
    start_from: str | None
    """The earlier run's name and fingerprint."""
    epochs: int
    batch_size: int
    accumulate: int
    learning_rate: float | None
    head_learning_rate: float
    freeze: int
    dropout: float
    max_tokens: int | None
    contexts: bool

    def encoder_rate(self, size: int) -> float:
        return self.learning_rate or (_BASE_RATE if size >= _BASE_SIZE else _SMALL_RATE)

    def check(self) -> None:
        for name, least in _LEAST.items():
            if (value := getattr(self, name)) is not None and value < least:
                raise UsageError(f"--{name.replace('_', '-')} is {value}. Give {least} or more.")
        for name in ("learning_rate", "head_learning_rate"):
            if (value := getattr(self, name)) is not None and not 0 < value <= 1:
                raise UsageError(f"--{name.replace('_', '-')} is {value}. Give a number above 0, up to 1.")
        if not 0 <= self.dropout < 1:
            raise UsageError(f"--dropout is {self.dropout}. Give a number from 0 to below 1.")
        variant = variant_named(self.variant)
        if self.contexts and (variant.layout == "separate" or not variant.neighbours):
            raise UsageError(
                f"{variant.name} reads no context with its citance, so it cannot tag one. Try segment-wide."
            )
