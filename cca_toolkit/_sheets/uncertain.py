"""The citations that a model is least sure of."""

from collections.abc import Iterable

from cca_toolkit._errors import InputError, warn
from cca_toolkit._fingerprints import sentence_key
from cca_toolkit._records import Citation
from cca_toolkit._sheets.selection import Shortlist, as_sheet_row, candidates

# Rules give many citations the same scores. A nudge by the sentence's hash spreads those over the corpus.
_NUDGE = 1e-24


def pick_uncertain(records: Iterable[Citation], count: int) -> list[Citation]:
    """The `count` unlabelled records most worth labelling, the least certain first, and one for a sentence."""
    shortlist = Shortlist(count)
    for record in candidates(records, count):
        if record.labels is None:
            key = sentence_key(record)
            shortlist.offer(key, _margin(record) + int(key, 16) * _NUDGE, record)
    sheet = [as_sheet_row(record) for _, record in shortlist.ranked()]
    if not sheet:
        raise InputError("there is no unlabelled citation to pick. Give papers or records that have no labels yet.")
    if len(sheet) < count:
        warn(f"{count} rows were asked for, but the unlabelled citations have only {len(sheet)} different sentences.")
    return sheet


def _margin(record: Citation) -> float:
    """From the weakest label given down to the strongest one withheld. An abstention has no margin."""
    scores, predicted = record.scores or {}, record.predicted or []
    given = min((scores.get(label, 1.0) for label in predicted), default=None)
    withheld = max((score for label, score in scores.items() if label not in predicted), default=0.0)
    return 0.0 if given is None else given - withheld
