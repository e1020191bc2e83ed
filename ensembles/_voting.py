"""Hard votes (section 7 of Jiang and Chen), soft votes, and a soft vote of its own for each class."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from cca_toolkit._evaluation.metrics import Floats, Indicators
from cca_toolkit._models.decision import Decision
from cca_toolkit.ensembles._arithmetic import TINY, summing_to_one
from cca_toolkit.ensembles._opinions import Opinions
from cca_toolkit.ensembles._selection import Judge, ranked

# Too small to outweigh any difference in confidence that a stored score can show.
_WORTH_OF_RELIABILITY = 1e-9


class HardVote(msgspec.Struct, frozen=True, tag="hard"):
    """The most votes win; ties go to the highest summed confidence, then to the most reliable voter.

    With several labels a row, a label scores over a half if most members give it; a draw goes by mean confidence.
    """

    reliabilities: list[float]

    def combine(self, opinions: Opinions, multi_label: bool) -> Floats:
        voters = opinions.scores.any(axis=2, keepdims=True).sum(axis=0)
        # A mean is at most one vote, so it only breaks ties.
        confidence = opinions.scores.sum(axis=0) / np.maximum(voters, 1)
        tally = opinions.votes.sum(axis=0) + confidence
        if multi_label:
            return np.asarray(tally / (voters + 1))
        reliability = (opinions.votes * np.array(self.reliabilities)[:, None, None]).max(axis=0)
        return summing_to_one(tally + _WORTH_OF_RELIABILITY * reliability)


class SoftVote(msgspec.Struct, frozen=True, tag="soft"):
    """A label's score is the mean among those of its voters that do not abstain."""

    voters: list[list[bool]]
    """By member and label."""

    @classmethod
    def of_all(cls, members: int, labels: int) -> "SoftVote":
        return cls([[True] * labels] * members)

    def combine(self, opinions: Opinions, multi_label: bool) -> Floats:
        heard = np.array(self.voters)[:, None, :] & opinions.scores.any(axis=2, keepdims=True)
        means = (opinions.scores * heard).sum(axis=0) / np.maximum(heard.sum(axis=0), TINY)
        return np.asarray(means) if multi_label else summing_to_one(means)


def fit_vote(
    opinions: Opinions, order: Sequence[int], judge: Judge, soft: bool
) -> tuple[list[int], HardVote | SoftVote]:
    """The first K runs of `order`, for the K from two up that votes best. Among equals, the smallest."""
    reliabilities = [judge.quality(opinions.votes[run]) for run in order]

    def vote_of(size: int) -> HardVote | SoftVote:
        return SoftVote.of_all(size, judge.gold.shape[1]) if soft else HardVote(reliabilities[:size])

    def quality(size: int) -> float:
        return judge.quality(_winners(vote_of(size), opinions.of(order[:size]), judge.multi_label))

    best = max(range(min(2, len(order)), len(order) + 1), key=quality)
    return list(order[:best]), vote_of(best)


def fit_per_class(opinions: Opinions, order: Sequence[int], judge: Judge) -> tuple[list[int], SoftVote]:
    """Each label gets the K runs with its best F1, for the K whose soft vote has its best F1.

    Among equals the largest K wins, since a rare label gives little reason to leave a run out.
    """
    labels = judge.gold.shape[1]
    pool = opinions.of(order)
    voters = np.zeros((len(order), labels), dtype=bool)
    for label in range(labels):
        own_judge = replace(judge, target=label)
        best_first = ranked(pool.votes, own_judge)
        teams = [best_first[:size] for size in range(len(order), 0, -1)]
        votes = (_winners(SoftVote.of_all(len(team), labels), pool.of(team), judge.multi_label) for team in teams)
        voters[teams[int(np.argmax([own_judge.quality(each) for each in votes]))], label] = True
    used = voters.any(axis=1)
    return np.array(order)[used].tolist(), SoftVote(voters[used].tolist())


def _winners(vote: HardVote | SoftVote, opinions: Opinions, multi_label: bool) -> Indicators:
    scores = vote.combine(opinions, multi_label)
    return np.asarray(Decision.untuned(scores.shape[1], multi_label).labels(scores) & (scores > 0))
