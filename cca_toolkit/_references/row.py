"""The row of `--by reference`."""

from typing import Any, Literal

import msgspec

from cca_toolkit._records import Reference, Work


class EvidencePassage(msgspec.Struct, kw_only=True):
    """A mention that speaks for a label: its record's id, the sentences of its context, and its own score."""

    id: str | None
    passage: str
    score: float


class ReferenceUse(msgspec.Struct, kw_only=True):
    """What one paper does with one reference, over all its mentions."""

    paper: str | None = None
    citing: Work | None = None
    reference: Reference
    """For an unresolved marker, `raw` is the marker and the rest is empty."""
    status: Literal["cited", "uncited", "unresolved"] = "cited"
    mentions: int = 0
    """Mentions with a marker."""
    implicit_mentions: int = 0
    labelled_mentions: int = 0
    """How many of both kinds count by people's labels rather than by a prediction."""
    sections: list[str] = []
    scheme: str | None = None
    predicted: list[str] = []
    """The functions whose answer is yes, likeliest first. A single-label scheme too can give several."""
    scores: dict[str, float] = {}
    """For each function, the probability that the paper cites the work for it."""
    organic: bool = False
    """Whether the paper uses the work, extends it or is motivated by it."""
    importance: float = 0.0
    """From 0 to 1. It reaches 0.5 exactly if `organic`."""
    evidence: dict[str, list[EvidencePassage]] = {}
    """For each of `predicted`, the strongest first."""

    def to_dict(self) -> dict[str, Any]:
        """The row as it stands in JSON Lines."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields
