"""A model's predictions, written into copies of records."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cca_toolkit._errors import UsageError
from cca_toolkit._progress import track
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme

if TYPE_CHECKING:
    from cca_toolkit._models.model import Model

_BATCH = 500


def annotate(records: Sequence[Citation], model: "Model", scheme: Scheme) -> list[Citation]:
    batches = [records[first : first + _BATCH] for first in range(0, len(records), _BATCH)]
    return [record for batch in track(batches, "Batches labelled") for record in model._annotate(batch, scheme)]


def check_min_confidence(least: float) -> None:
    if not 0 <= least <= 1:
        raise UsageError(f"--min-confidence is {least}. Give a probability from 0 to 1, such as 0.8.")


def without_doubtful_labels(records: list[Citation], least: float) -> list[Citation]:
    """Scores stay. A predicted label that has none was typed in by someone, and stays too."""
    return [
        replace(record, predicted=[label for label in record.predicted if record.scores.get(label, 1) >= least])
        if least and record.predicted and record.scores
        else record
        for record in records
    ]
