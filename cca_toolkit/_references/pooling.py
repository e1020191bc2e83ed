"""From the mentions of a work to a probability and an answer for each function."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cca_toolkit._references.mention import Mention


class Pooling(NamedTuple):
    """`benchmarks/reference_tuning.py` chose the defaults on MultiCite's dev split."""

    power: float = 2.0
    """1 takes the mentions for independent witnesses; the higher, the more only the strongest counts."""
    threshold: float = 0.6

    def probability(self, scores: Sequence[float]) -> float:
        """That at least one mention has the function. A single mention keeps its score."""
        if max(scores) >= 1:
            return 1.0
        return -math.expm1(-(sum((-math.log1p(-score)) ** self.power for score in scores) ** (1 / self.power)))

    def assess(self, mentions: Sequence[Mention]) -> tuple[list[str], dict[str, float]]:
        """The functions that get a yes, likeliest first, and every function's probability."""
        voters = [mention for mention in mentions if mention.labels]
        if not voters:
            return [], {}
        scores = {label: round(self.probability([m.scores[label] for m in voters]), 4) for label in voters[0].scores}
        if len(voters) == 1:
            return list(voters[0].labels), scores
        ranked = sorted(scores, key=lambda label: -scores[label])
        given = [label for label in ranked if any(label in mention.labels for mention in voters)]
        return [label for label in given if scores[label] >= self.threshold] or given[:1], scores
