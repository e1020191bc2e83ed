"""From records to scores, through whichever runtime holds the weights."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._progress import track
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme
from cca_toolkit.neural._batches import Batch, batch_of, first_targets
from cca_toolkit.neural._passages import Passage, PassageMaker

# The logits of each head, and last the tagger's, for the targets of a batch.
Forward = Callable[[Batch], Sequence[Floats]]


class Scored(NamedTuple):
    labels: list[Floats]
    """For each scheme, a row for each record."""
    contexts: list[dict[int, float]]
    """For each record, the tagger's score for each neighbour that it read, by offset."""


def score_records(
    records: Sequence[Citation], maker: PassageMaker, forward: Forward, schemes: Sequence[Scheme], batch_size: int
) -> Scored:
    """Each distinct passage is encoded once, however many of its segments are asked about."""
    asked: dict[Passage, list[tuple[int, int]]] = {}
    for row, record in enumerate(records):
        passage, target = maker.passage(record)
        asked.setdefault(passage, []).append((row, target))

    scored = Scored([np.zeros((len(records), len(scheme.names))) for scheme in schemes], [{} for _ in records])
    by_length = sorted(asked, key=lambda passage: passage.length)
    batches = [by_length[first : first + batch_size] for first in range(0, len(by_length), batch_size)]
    for passages in track(batches, "Encoding"):
        logits = [np.asarray(each, dtype=float) for each in forward(batch_of(passages, maker))]
        scores = [_probabilities(logits[head], scheme.multi_label) for head, scheme in enumerate(schemes)]
        inside = _probabilities(logits[-1], True) if len(logits) > len(schemes) else None
        for first, passage in zip(first_targets(passages), passages, strict=True):
            for row, target in asked[passage]:
                for by_record, by_target in zip(scored.labels, scores, strict=True):
                    by_record[row] = by_target[first + target]
                if inside is not None:
                    by_offset = zip(passage.offsets, inside[first + target].tolist(), strict=False)
                    scored.contexts[row] = {offset: score for offset, score in by_offset if offset}
    return scored


def _probabilities(logits: Floats, independent: bool) -> Floats:
    totals = np.logaddexp(logits, 0) if independent else np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return np.asarray(np.exp(logits - totals))
