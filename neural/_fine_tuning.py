"""From a pretrained encoder or an earlier run, and tasks, to a trained network."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from tokenizers import Tokenizer

from cca_toolkit._errors import UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._fingerprints import data_hash
from cca_toolkit._models.decision import Decision
from cca_toolkit._models.folder import checksum
from cca_toolkit._records import Citation
from cca_toolkit.neural._devices import own_randomness, pick_device, seed_torch
from cca_toolkit.neural._encoders import Encoder, longest_passage, pretrained_encoder, stored_config
from cca_toolkit.neural._lessons import examples_of
from cca_toolkit.neural._network import Network
from cca_toolkit.neural._passages import PassageMaker
from cca_toolkit.neural._scoring import Scored, score_records
from cca_toolkit.neural._settings import Settings
from cca_toolkit.neural._stored import Blueprint, Epoch, Head
from cca_toolkit.neural._tasks import Task, tune_context_threshold
from cca_toolkit.neural._torch_runtime import TorchRuntime, network_of
from cca_toolkit.neural._trainer import Trainer
from cca_toolkit.neural._variants import variant_named

_DEV_BATCH = 32


class EarlierRun(NamedTuple):
    network: Network
    blueprint: Blueprint
    tokenizer: Tokenizer


class Trained(NamedTuple):
    runtime: TorchRuntime
    blueprint: Blueprint
    maker: PassageMaker
    settings: Settings
    """With the defaults that depend on the encoder filled in."""
    curve: list[Epoch]
    dev_scores: list[Floats]
    """For each task, the raw scores of its dev rows."""


def fine_tune(
    tasks: Sequence[Task],
    contexts: Sequence[Sequence[Citation]],
    settings: Settings,
    seed: int,
    *,
    earlier: EarlierRun | None,
    device_name: str,
    checkpoints: Path | None,
    resume: bool,
) -> Trained:
    """`contexts` are the tagger's training rows, by data set. It is judged on the first task's dev rows."""
    device = pick_device(device_name)
    with own_randomness(device):
        seed_torch(device, seed, 0)
        network, blueprint, maker = new_network(tasks, bool(contexts), settings, earlier)
        rate = settings.encoder_rate(network.size)
        settings = msgspec.structs.replace(settings, learning_rate=rate, max_tokens=blueprint.max_tokens)
        trainer = Trainer(network, maker, tasks, settings, seed, device)
        runtime = TorchRuntime(network, device)
        judge = _Judge(tasks, blueprint, maker, runtime)
        checkpoint = checkpoints and checkpoints / f"{_signature(tasks, contexts, settings, seed)}.safetensors"
        curve = trainer.run(examples_of(tasks, contexts, maker), judge, checkpoint, resume)

    # The best epoch may have come before the run was resumed.
    scored = judge.best if judge.best_quality == max(epoch.quality for epoch in curve) else judge.score_dev()
    dev_scores = [each.labels[head] for head, each in enumerate(scored)]
    for head, task, raw in zip(blueprint.heads, tasks, dev_scores, strict=True):
        head.decision = task.decision(raw, blueprint.variant.balanced)
    if contexts:
        blueprint.context_threshold = judge.context_threshold(scored[0])[0]
    return Trained(runtime, blueprint, maker, settings, curve, dev_scores)


def new_network(
    tasks: Sequence[Task], tags: bool, settings: Settings, earlier: EarlierRun | None
) -> tuple[Network, Blueprint, PassageMaker]:
    if earlier is None:
        encoder = pretrained_encoder(settings.encoder)
    else:
        encoder = Encoder(earlier.network.encoder, earlier.tokenizer, earlier.blueprint.vocabulary)
    limit = longest_passage(encoder.module.config)
    if (settings.max_tokens or 0) > limit:
        raise UsageError(f"this encoder reads {limit} tokens at most. Lower --max-tokens.")
    schemes = [task.scheme for task in tasks]
    blueprint = Blueprint(
        variant=variant_named(settings.variant),
        max_tokens=settings.max_tokens or limit,
        vocabulary=encoder.vocabulary,
        encoder=stored_config(encoder.module),
        heads=[Head(scheme=each, decision=Decision.untuned(len(each.names), each.multi_label)) for each in schemes],
        context_threshold=0.5 if tags else None,
    )
    network = network_of(encoder.module, blueprint)
    if earlier is not None:
        _take_over_heads(network, blueprint, earlier)
    return (
        network,
        blueprint,
        PassageMaker(encoder.tokenizer, encoder.vocabulary, blueprint.variant, blueprint.max_tokens),
    )


class _Judge:
    """Scores dev after each epoch, and keeps the best epoch's scores so that they need not be made again."""

    def __init__(self, tasks: Sequence[Task], blueprint: Blueprint, maker: PassageMaker, runtime: TorchRuntime) -> None:
        self.tasks, self.blueprint, self.maker, self.runtime = tasks, blueprint, maker, runtime
        self.best: list[Scored] = []
        self.best_quality = -1.0

    def __call__(self) -> dict[str, float]:
        scored = self.score_dev()
        reached = {
            task.scheme.name: round(task.quality(scored[head].labels[head], self.blueprint.variant.balanced), 4)
            for head, task in enumerate(self.tasks)
            if task.dev
        }
        if self.blueprint.context_threshold is not None and self.tasks[0].dev:
            reached["context"] = round(self.context_threshold(scored[0])[1], 4)
        if (quality := Epoch(loss=0, dev=reached).quality) >= self.best_quality:
            self.best, self.best_quality = scored, quality
        return reached

    def score_dev(self) -> list[Scored]:
        schemes = [task.scheme for task in self.tasks]
        return [score_records(task.dev, self.maker, self.runtime, schemes, _DEV_BATCH) for task in self.tasks]

    def context_threshold(self, scored: Scored) -> tuple[float, float]:
        return tune_context_threshold(scored.contexts, self.tasks[0].dev)


def _take_over_heads(network: Network, blueprint: Blueprint, earlier: EarlierRun) -> None:
    """Poolers and heads carry over where they mean the same; the rest start afresh."""
    if network.tagger is not None and earlier.network.tagger is not None:
        network.tagger = earlier.network.tagger
    old, new = earlier.blueprint.variant, blueprint.variant
    if all(getattr(old, part) == getattr(new, part) for part in ("segment", "citance", "context", "sentence", "head")):
        network.pools = earlier.network.pools
        known = [(head.scheme.names, head.scheme.multi_label) for head in earlier.blueprint.heads]
        for number, head in enumerate(blueprint.heads):
            if (
                kind := (head.scheme.names, head.scheme.multi_label)
            ) in known and network.width == earlier.network.width:
                network.heads[number] = earlier.network.heads[known.index(kind)]


def _signature(tasks: Sequence[Task], contexts: Sequence[Sequence[Citation]], settings: Settings, seed: int) -> str:
    """Names a checkpoint, so that only the same run resumes it. After a lack of memory, batches may be split anew."""
    parts = [
        msgspec.structs.replace(settings, accumulate=1),
        seed,
        [
            [each.scheme.names, data_hash([*each.records, *each.dev]), checksum(each.targets.tobytes())]
            for each in tasks
        ],
        [[data_hash(records), [record.gold_context for record in records]] for records in contexts],
    ]
    return checksum(msgspec.json.encode(parts))[:16]
