"""From the mentions of a work to a probability and an answer for each function."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cca_toolkit._references.mention import Mention


class Pooling(NamedTuple):
    """When mentions add up to a function that none of them has alone.

    `benchmarks/reference_tuning.py` chose the defaults on MultiCite's dev split.
    """

    threshold: float = 0.4
    """What all the mentions together must reach."""
    corroboration: float = 0.25
    """What they must reach without the strongest. So one mention cannot, and nor can one beside a blank."""

    def assess(self, mentions: Sequence[Mention], *, multi_label: bool) -> tuple[list[str], dict[str, float]]:
        """The functions that get a yes, likeliest first, and every function's probability."""
        voters = [mention for mention in mentions if mention.labels]
        answers = dict.fromkeys(label for mention in voters for label in mention.labels)
        probabilities = {}
        for label in voters[0].scores if voters else ():
            scores = _by_sentence(label, voters)
            probabilities[label] = round(_at_least_one(scores), 4)
            # A single-label model's scores are weighted in favour of rare classes, so their sums say too much.
            if (
                multi_label
                and probabilities[label] >= self.threshold
                and _at_least_one(scores[1:]) >= self.corroboration
            ):
                answers[label] = None
        return sorted(answers, key=lambda label: -probabilities[label]), probabilities


def _by_sentence(label: str, mentions: Sequence[Mention]) -> list[float]:
    """The highest first. A sentence is one witness, however often it names the work."""
    best: dict[str, float] = {}
    for mention in mentions:
        best[mention.record.sentence] = max(mention.scores[label], best.get(mention.record.sentence, 0))
    return sorted(best.values(), reverse=True)


def _at_least_one(probabilities: Iterable[float]) -> float:
    return 1.0 - math.prod(1 - each for each in probabilities)
