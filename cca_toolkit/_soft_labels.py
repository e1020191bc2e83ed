"""A file of weak labels as soft training targets. Any gold labels in it are not read."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cca_toolkit._errors import InputError, warn
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._fingerprints import row_key
from cca_toolkit._models.model import SoftLabels
from cca_toolkit._overlaps import near_matches
from cca_toolkit._record_files import Row
from cca_toolkit._records import Citation
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme, scheme_of_labels

_WEIGHT_BESIDE_GOLD = 0.2


def weak_rows(rows: Sequence[Row], source: str) -> list[Row]:
    rows = [row for row in rows if row.record.sentence.strip()]
    if not any(row.record.predicted or row.record.scores for row in rows):
        raise InputError(f"{source}: holds no predictions. Write weak labels with `cca label-weak DATA -o FILE`.")
    kept = [row for row in rows if row.record.split not in ("dev", "test")]
    if not kept:
        raise InputError(f"{source}: holds only dev and test rows. Run label-weak with --split train, or on papers.")
    return kept


def scheme_of_weak_rows(rows: Sequence[Row]) -> Scheme:
    name = Counter(row.record.scheme or "" for row in rows).most_common(1)[0][0]
    if name in BUILTIN_SCHEMES:
        return load_scheme(name)
    predicted = [row.record.predicted or [] for row in rows]
    return scheme_of_labels([*predicted, *([label] for row in rows for label in row.record.scores or ())])


def soft_labels(rows: Sequence[Row], scheme: Scheme, gold: Sequence[Citation], source: str) -> SoftLabels:
    """Rows that the `gold` records already label, or that nearly match their dev or test sentences, are left out."""
    leaks = near_matches([row.record for row in rows], (record for record in gold if record.split != "train"))
    if any(leaks):
        warn(f"{source}: {sum(leaks)} of {len(rows)} rows nearly match a dev or test sentence, and are left out.")
    known = {row_key(record) for record in gold}
    rows = [row for row, leak in zip(rows, leaks, strict=True) if not leak and row_key(row.record) not in known]
    pairs = [(row.record, target) for row in rows if (target := _target(row, scheme)).any()]
    if not pairs:
        warn(f"{source}: none of its rows adds to the labelled data.")
    targets = np.reshape([target for _, target in pairs], (len(pairs), len(scheme.names)))
    return SoftLabels([record for record, _ in pairs], targets, _WEIGHT_BESIDE_GOLD if gold else 1.0)


def _target(row: Row, scheme: Scheme) -> Floats:
    """An abstention teaches the neutral label, or a model would never see a citation without cues."""
    record = row.record
    scores = record.scores or dict.fromkeys(record.predicted or [], 1.0)
    # Someone corrected the prediction and left the scores.
    if record.predicted and max(scores, key=scores.__getitem__) not in record.predicted:
        scores = dict.fromkeys(record.predicted, 1.0)
    source = load_scheme(record.scheme) if record.scheme in BUILTIN_SCHEMES else scheme
    target = np.zeros(len(scheme.names))
    try:
        for name, value in scores.items():
            if not 0 <= value <= 1:
                raise InputError(f"the score of {name} is {value}. Give scores from 0 to 1.")
            for label in source.convert([name], scheme):
                target[scheme.names.index(label)] += value
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    if not scores and record.predicted is not None and scheme.neutral:
        target[scheme.names.index(scheme.neutral)] = 1
    return np.minimum(target, 1)
