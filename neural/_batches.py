"""Passages as the arrays that the network takes, in torch and in ONNX alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cca_toolkit.neural._passages import NO_SENTENCE, Passage, PassageMaker

FARTHEST_OFFSET = 4
# Passages are sorted within pools of this many batches: little padding, yet new batch mates in each epoch.
_BATCHES_IN_A_POOL = 40

Integers = NDArray[np.int64]


class Batch(NamedTuple):
    tokens: Integers
    attended: Integers
    sentence_of: Integers
    separators: Integers
    """For each passage and sentence, the position of its last token."""
    citances: Integers
    target_passages: Integers
    target_positions: Integers
    distances: Integers
    """For each target and sentence, that sentence's offset plus `FARTHEST_OFFSET`."""
    traits: Integers


def batch_of(passages: Sequence[Passage], maker: PassageMaker, pad_to: int = 0) -> Batch:
    sequences = [sequence for passage in passages for sequence in passage.sequences]
    width = max(pad_to, *map(len, sequences))
    sentences = max(len(passage.offsets) for passage in passages)
    targets = [(row, passage, n) for row, passage in enumerate(passages) for n in range(len(passage.targets))]

    sentence_of = _padded([passage.sentence_of for passage in passages], width, NO_SENTENCE)
    offsets = _padded([passage.offsets for _, passage, _ in targets], sentences, 0)
    return Batch(
        tokens=_padded(sequences, width, maker.vocabulary.pad),
        attended=_padded([[1] * len(sequence) for sequence in sequences], width, 0),
        sentence_of=sentence_of,
        separators=((sentence_of[:, None] == np.arange(sentences)[:, None]) * np.arange(width, dtype=np.int64)).max(2),
        citances=np.array([passage.offsets.index(0) for passage in passages], dtype=np.int64),
        target_passages=np.array([row for row, _, _ in targets], dtype=np.int64),
        target_positions=np.array([passage.targets[n] for _, passage, n in targets], dtype=np.int64),
        distances=offsets.clip(-FARTHEST_OFFSET, FARTHEST_OFFSET) + FARTHEST_OFFSET,
        traits=_padded([passage.traits[n] for _, passage, n in targets], sentences, 0),
    )


def first_targets(passages: Sequence[Passage]) -> list[int]:
    """Where each passage's targets begin among those of its batch."""
    return [0, *np.cumsum([len(passage.targets) for passage in passages[:-1]], dtype=int).tolist()]


def shuffled_batches(lengths: Sequence[int], size: int, random: np.random.Generator) -> list[list[int]]:
    """Row numbers in batches of similar length, in random order."""
    order, pool = random.permutation(len(lengths)).tolist(), size * _BATCHES_IN_A_POOL
    pools = (sorted(order[first : first + pool], key=lengths.__getitem__) for first in range(0, len(order), pool))
    batches = [rows[first : first + size] for rows in pools for first in range(0, len(rows), size)]
    return [batches[number] for number in random.permutation(len(batches))]


def _padded(rows: Sequence[Sequence[int]], width: int, filler: int) -> Integers:
    array = np.full((len(rows), width), filler, dtype=np.int64)
    for number, row in enumerate(rows):
        array[number, : len(row)] = row
    return array
