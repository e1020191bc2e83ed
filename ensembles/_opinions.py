"""What several models say of the same rows, in one scheme."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit._models.decision import Decision, best_labels
from cca_toolkit._models.scores import add_up
from cca_toolkit._schemes import Scheme


class Opinions(NamedTuple):
    """Both are indexed by model, row and label. A model that abstains has zeros and casts no vote."""

    scores: Floats
    votes: Indicators

    @classmethod
    def gather(cls, models: Iterable[tuple[Floats, Scheme, Decision]], scheme: Scheme) -> "Opinions":
        """From each model's final scores, own scheme and decision. Finer schemes are added up."""
        all_scores, all_votes = [], []
        for scores, own, decision in models:
            mapped = scores if own.name == scheme.name else add_up(scores, own, scheme)
            votes = decision.labels(scores) if own.name == scheme.name else best_labels(mapped)
            all_scores.append(mapped)
            all_votes.append(votes & (mapped > 0))
        return cls(np.stack(all_scores), np.stack(all_votes))

    def of(self, models: Sequence[int]) -> "Opinions":
        return Opinions(self.scores[list(models)], self.votes[list(models)])

    def on(self, rows: Indicators) -> "Opinions":
        return Opinions(self.scores[:, rows], self.votes[:, rows])
