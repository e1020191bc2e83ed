"""What there is to learn from each passage, and the loss that says how well it is learnt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._records import Citation
from cca_toolkit.neural._batches import first_targets
from cca_toolkit.neural._passages import Passage, PassageMaker
from cca_toolkit.neural._tasks import Task

# One neighbour in ten is context. Without this the tagger spends its first epoch on saying no.
_WEIGHT_OF_A_CONTEXT_SENTENCE = 2.0


class LabelLesson(NamedTuple):
    target: int
    head: int
    labels: Floats
    weights: Floats


class ContextLesson(NamedTuple):
    target: int
    context: frozenset[int]
    shift: float


@dataclass
class Example:
    """`bare` is the passage without its neighbours."""

    passage: Passage
    bare: Passage
    labels: list[LabelLesson] = field(default_factory=list)
    contexts: list[ContextLesson] = field(default_factory=list)


def examples_of(tasks: Sequence[Task], contexts: Sequence[Sequence[Citation]], maker: PassageMaker) -> list[Example]:
    """One example for each distinct passage. `contexts` are the rows with a gold context, by data set."""
    examples: dict[Passage, Example] = {}

    def example_for(record: Citation) -> tuple[Example, int]:
        passage, target = maker.passage(record)
        if passage not in examples:
            examples[passage] = Example(passage, maker.passage(replace(record, before=[], after=[]))[0])
        return examples[passage], target

    for head, task in enumerate(tasks):
        weights = _label_weights(task, maker.variant.balanced)
        for record, labels, own_weights in zip(task.records, np.nan_to_num(task.targets), weights, strict=True):
            example, target = example_for(record)
            example.labels.append(LabelLesson(target, head, labels, own_weights))
    for records in contexts:
        # Data sets draw contexts more or less widely. The tagger keeps the habit of the first.
        shift = _log_odds_of_context(records) - _log_odds_of_context(contexts[0])
        for record in records:
            if record.before or record.after:
                example, target = example_for(record)
                example.contexts.append(ContextLesson(target, frozenset(record.gold_context or ()), shift))
    return list(examples.values())


def loss_of(
    logits: Sequence[Tensor], examples: Sequence[Example], passages: Sequence[Passage], tasks: Sequence[Task]
) -> Tensor:
    """The sum over all lessons. `passages` are those that the network read, one for each example."""
    firsts = first_targets(passages)
    loss = logits[0].float().sum() * 0
    for head, task in enumerate(tasks):
        labels, weights = np.zeros((2, *logits[head].shape), dtype=np.float32)
        for first, example in zip(firsts, examples, strict=True):
            for lesson in example.labels:
                if lesson.head == head:
                    labels[first + lesson.target] += lesson.labels * lesson.weights
                    weights[first + lesson.target] += lesson.weights
        loss = loss + _label_loss(logits[head].float(), labels, weights, task.scheme.multi_label)

    if len(logits) > len(tasks):
        cells = [
            (first + lesson.target, place, offset in lesson.context, lesson.shift)
            for first, example, passage in zip(firsts, examples, passages, strict=True)
            for lesson in example.contexts
            for place, offset in enumerate(passage.offsets)
            if offset
        ]
        if cells:
            rows, places, inside, shifts = (torch.tensor(part, device=loss.device) for part in zip(*cells, strict=True))
            loss = loss + binary_cross_entropy_with_logits(
                logits[-1].float()[rows, places] + shifts,
                inside.float(),
                pos_weight=loss.new_tensor(_WEIGHT_OF_A_CONTEXT_SENTENCE),
                reduction="sum",
            )
    return loss


def _label_loss(logits: Tensor, weighted_labels: Floats, weights: Floats, multi_label: bool) -> Tensor:
    present, total = logits.new_tensor(weighted_labels), logits.new_tensor(weights)
    if multi_label:
        return binary_cross_entropy_with_logits(logits, present / total.clamp(min=1e-9), total, reduction="sum")
    return -(present * logits.log_softmax(1)).sum()


def _label_weights(task: Task, balanced: bool) -> Floats:
    """For each row and label. Where nothing is known of a label it is 0."""
    weights: Floats = task.weights[:, None] * ~np.isnan(task.targets)
    if task.scheme.multi_label or not balanced:
        return weights
    totals = (np.nan_to_num(task.targets) * weights).sum(axis=0)
    by_class = np.maximum(totals, 1) ** -0.5
    return np.asarray(weights * by_class * totals.sum() / (totals @ by_class))


def _log_odds_of_context(records: Sequence[Citation]) -> float:
    """Of the sentences next to the citance, which windows of every width have."""
    inside = [
        offset in (record.gold_context or ())
        for record in records
        for offset, sentences in ((-1, record.before), (1, record.after))
        if sentences
    ]
    return float(np.log((sum(inside) + 1) / (len(inside) - sum(inside) + 1)))
