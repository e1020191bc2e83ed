"""The runs' stored held-out predictions, lined up row by row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from cca_toolkit._errors import UsageError, warn
from cca_toolkit._evaluation.metrics import Floats, Indicators, indicators
from cca_toolkit._models.run import HeldOutRow
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme
from cca_toolkit.ensembles._candidates import Candidate
from cca_toolkit.ensembles._opinions import Opinions

_FEWEST_SENTENCES, _FEWEST_ROWS_TO_TRUST = 5, 100


@dataclass(frozen=True)
class HeldOut:
    scheme: Scheme
    rows: list[HeldOutRow]
    """With labels in `scheme`, and no scores."""
    gold: Indicators
    opinions: Opinions
    unseen: Indicators
    """The rows whose sentence no run had in training when it scored them."""

    def stand_ins(self) -> list[Citation]:
        """Records to group into folds and to score. Runs keep no text, so a sentence's hash stands for it."""
        return [Citation(sentence=_sentence(row.key), paper=row.paper, labels=row.labels) for row in self.rows]


def line_up(candidates: Sequence[Candidate], scheme: Scheme) -> HeldOut:
    """The rows that every run held out, less those whose label has no place in the scheme."""
    tables = [_by_identity(candidate.run.held_out) for candidate in candidates]
    # Mappings must not be chained, so labels come from a run in the scheme itself, else from the finest.
    source, table = max(
        zip(candidates, tables, strict=True),
        key=lambda pair: (pair[0].scheme.name == scheme.name, len(pair[0].scheme.names)),
    )
    converted = {
        identity: replace(row, labels=source.scheme.convert(row.labels, scheme), scores={})
        for identity, row in table.items()
        if all(identity in each for each in tables)
    }
    shared = {identity: row for identity, row in converted.items() if row.labels}
    rows = list(shared.values())
    _check_size(rows)

    def scores_of(candidate: Candidate, own: dict[tuple[str, int], HeldOutRow]) -> Floats:
        return np.array([[own[identity].scores[name] for name in candidate.scheme.names] for identity in shared])

    opinions = Opinions.gather(
        ((scores_of(each, own), each.scheme, each.decision) for each, own in zip(candidates, tables, strict=True)),
        scheme,
    )
    # Folds keep a sentence on one side, though the saved model was then trained on them all.
    seen = {_sentence(key) for each in candidates if not each.run.folds for key in each.training_keys}
    unseen = np.array([_sentence(row.key) not in seen for row in rows])
    return HeldOut(scheme, rows, indicators([row.labels for row in rows], scheme.names), opinions, unseen)


def _sentence(key: str) -> str:
    return key.partition(":")[0]


def _by_identity(rows: Sequence[HeldOutRow]) -> dict[tuple[str, int], HeldOutRow]:
    """Data may repeat a row's key, and even its id. An id may start with the name of a file, which can change."""
    occurrences: Counter[str] = Counter()
    table = {}
    for row in rows:
        name = f"{row.key} {str(row.id).rpartition('#')[2]}"
        occurrences[name] += 1
        table[name, occurrences[name]] = row
    return table


def _check_size(rows: Sequence[HeldOutRow]) -> None:
    advice = "Training each run with --folds 5 holds out every row."
    sentences = len({_sentence(row.key) for row in rows})
    if sentences < _FEWEST_SENTENCES:
        raise UsageError(f"the runs have {sentences} held-out sentences in common, too few to combine them. {advice}")
    if len(rows) < _FEWEST_ROWS_TO_TRUST:
        warn(f"the runs have only {len(rows)} held-out rows in common, so choices and scores are rough. {advice}")
