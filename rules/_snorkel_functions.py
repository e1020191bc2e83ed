"""The rules as Snorkel's own labelling functions, for those who run its appliers and analyses."""

from functools import partial
from typing import Any

from cca_toolkit._errors import UsageError
from cca_toolkit._records import Citation
from cca_toolkit._targets import with_target
from cca_toolkit.rules._ballot import Voters
from cca_toolkit.rules._snorkel import ABSTAIN, INSTALL_HINT, has_snorkel


def snorkel_functions(voters: Voters) -> list[Any]:
    if not has_snorkel():
        raise UsageError(f"Snorkel's labelling functions need Snorkel. {INSTALL_HINT}")
    from snorkel.labeling import LabelingFunction

    votes = _LatestVotes(voters)
    return [LabelingFunction(name, partial(votes.of, name)) for name in voters.names]


class _LatestVotes:
    """An applier asks every function about one record before the next, and one pass of the rules answers them all."""

    def __init__(self, voters: Voters) -> None:
        self._voters = voters
        self._latest: tuple[Citation | None, dict[str, int]] = None, {}

    def of(self, function: str, record: Citation) -> int:
        latest, votes = self._latest
        if latest is not record:
            cast = self._voters.ballot(with_target(record)).votes
            votes = {vote.cue.rule: self._voters.scheme.names.index(vote.label) for vote in reversed(cast)}
            self._latest = record, votes
        return votes.get(function, ABSTAIN)
