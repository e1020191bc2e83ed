"""How often labelling functions vote, agree and are right."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec

from cca_toolkit._schemes import Scheme
from cca_toolkit.rules._ballot import Poll


class VoteStatistics(msgspec.Struct, kw_only=True):
    """As in Snorkel, coverage, overlap and conflict are shares of all rows."""

    labels: list[str]
    votes: int
    coverage: float
    overlap: float
    conflict: float
    precision: float | None


def vote_statistics(
    polls: Sequence[Poll], gold: Sequence[list[str] | None], functions: Sequence[str], scheme: Scheme
) -> tuple[VoteStatistics, dict[str, VoteStatistics]]:
    """For all functions together, and for each. Where several labels can hold, only the neutral one conflicts."""
    counts: dict[str | None, Counter[str]] = {name: Counter() for name in (None, *functions)}
    labels_of: dict[str | None, set[str]] = defaultdict(set)
    for poll, truth in zip(polls, gold, strict=True):
        voters = {vote.cue.rule for vote in poll.votes}
        labels = {vote.label for vote in poll.votes}
        is_conflict = len(labels) > 1 and (not scheme.multi_label or scheme.neutral in labels)
        for name in (None, *voters) if voters else ():
            counts[name].update(rows=1, overlaps=len(voters) > 1, conflicts=is_conflict)
        for vote in poll.votes:
            for name in (None, vote.cue.rule):
                labels_of[name].add(vote.label)
                counts[name].update(judged=bool(truth), right=vote.label in (truth or ()))

    def statistics(name: str | None) -> VoteStatistics:
        count, rows = counts[name], max(len(polls), 1)
        return VoteStatistics(
            labels=[label for label in scheme.names if label in labels_of[name]],
            votes=int(count["rows"]),
            coverage=count["rows"] / rows,
            overlap=count["overlaps"] / rows,
            conflict=count["conflicts"] / rows,
            precision=count["right"] / count["judged"] if count["judged"] else None,
        )

    return statistics(None), {name: statistics(name) for name in functions}
