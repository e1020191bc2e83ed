"""The named configurations of the one neural model."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from cca_toolkit._data_files import read_data_file
from cca_toolkit._errors import UsageError

Pooler = Literal["max", "attention", "mean", "cls", "sep"]


class Variant(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """The features are `[h; s; c]`: the target segment, the citance and the context, each of them optional."""

    name: str
    layout: Literal["sequential", "hierarchical", "separate"]
    """One run of text; a separator after each sentence; or each sentence encoded alone, their `[CLS]` joined."""
    marking: Literal["citseg", "tags", "plain"] = "citseg"
    """Every segment becomes `CITSEG`; the target stands between `[CITE]` tokens; or the text stays as it is."""
    segment: bool = True
    citance: Pooler | None = None
    context: Pooler | None = None
    sentence: Pooler | None = None
    """With this, the context is pooled from sentences rather than from tokens."""
    neighbours: tuple[int, ...] = (1, -1, 2, -2, 3)
    """The order in which sentences join the citance, until the next would pass the token limit."""
    openings: tuple[int, ...] = ()
    """How many tokens of each of `neighbours` are read. By default all."""
    share_without_neighbours: float = 0.0
    """The share of training passages that lose their neighbours in each epoch, since users' rows often have none."""
    head: Literal["mlp", "linear"] = "mlp"
    balanced: bool = True
    """Whether rare classes weigh more in training, and class weights or thresholds are tuned on dev."""


class _VariantFile(msgspec.Struct):
    variants: list[Variant]


@cache
def variants() -> dict[str, Variant]:
    listed = read_data_file(Path(__file__).with_name("variants.yaml"), _VariantFile, 1).variants
    return {variant.name: variant for variant in listed}


def variant_named(name: str) -> Variant:
    if name.lower() not in variants():
        raise UsageError(f"{name!r} is not a variant. Choose among {', '.join(variants())}.")
    return variants()[name.lower()]
