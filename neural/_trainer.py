"""The training loop."""

import math
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch

from cca_toolkit._errors import UsageError, warn
from cca_toolkit._progress import track
from cca_toolkit.neural._batches import batch_of, shuffled_batches
from cca_toolkit.neural._checkpoints import Progress, Weights, copy_into, load_checkpoint, save_checkpoint
from cca_toolkit.neural._devices import memory_advice, seed_torch, training_precision
from cca_toolkit.neural._encoders import frozen_parts, set_dropout
from cca_toolkit.neural._lessons import Example, loss_of
from cca_toolkit.neural._network import Network
from cca_toolkit.neural._passages import Passage, PassageMaker
from cca_toolkit.neural._settings import Settings
from cca_toolkit.neural._stored import Epoch
from cca_toolkit.neural._tasks import Task

_WARM_UP = 0.1
_LARGEST_GRADIENT = 1.0
_SECONDS_BETWEEN_CHECKPOINTS = 120
# The first steps are slow, as memory is still being claimed.
_STEPS_TO_SETTLE, _STEPS_TO_TIME = 5, 10
_SECONDS_WORTH_AN_ESTIMATE = 60

# The examples of one update, each with the passage that is read for it.
Step = list[tuple[Example, Passage]]


class Trainer:
    """Every step draws its randomness from the seed and its own number, so a resumed run equals an unbroken one."""

    def __init__(
        self,
        network: Network,
        maker: PassageMaker,
        tasks: Sequence[Task],
        settings: Settings,
        seed: int,
        device: torch.device,
    ) -> None:
        self.network, self.maker, self.tasks, self.settings, self.device = network, maker, tasks, settings, device
        self.seed = seed
        set_dropout(network.encoder, settings.dropout)
        self.frozen = frozen_parts(network.encoder, settings.freeze)
        for part in self.frozen:
            part.requires_grad_(False)
        with memory_advice(device):
            network.to(device)
        self.weights: Weights = {name: value for name, value in network.named_parameters() if value.requires_grad}
        groups = [
            {"params": [value for name, value in self.weights.items() if name.startswith("encoder.") == pretrained]}
            for pretrained in (True, False)
        ]
        self.optimiser = torch.optim.AdamW(groups, fused=True)

    def run(
        self, examples: Sequence[Example], judge: Callable[[], dict[str, float]], checkpoint: Path | None, resume: bool
    ) -> list[Epoch]:
        """Leaves the network as it was after its best epoch on dev, or after its last if `judge` has nothing to say."""
        progress, best = Progress(), Weights()
        if checkpoint is not None and checkpoint.exists():
            if resume:
                progress, best = load_checkpoint(checkpoint, self.weights, self.optimiser)
            else:
                warn("this run was begun before, and starts again. --resume would go on from its checkpoint.")
        epochs = [self.steps_of(examples, epoch) for epoch in range(self.settings.epochs)]
        per_epoch = len(epochs[0])
        clock = _Clock([step for steps in epochs for step in steps][progress.step :], self.device)

        for number in range(len(progress.curve), len(epochs)):
            name = f"Epoch {number + 1} of {len(epochs)}"
            for step in track(epochs[number][progress.step - number * per_epoch :], name):
                seed_torch(self.device, self.seed, progress.step + 1)
                progress.loss += self.learn(step, _rate_share(progress.step, per_epoch * len(epochs)))
                progress.step += 1
                clock.step_done()
                if checkpoint is not None and clock.checkpoint_is_due():
                    save_checkpoint(checkpoint, progress, self.weights, best, self.optimiser)

            epoch = Epoch(loss=round(progress.loss / per_epoch, 4), dev=judge())
            if all(epoch.quality >= earlier.quality for earlier in progress.curve):
                best = {name: value.detach().to("cpu", copy=True) for name, value in self.weights.items()}
            progress.curve, progress.loss = [*progress.curve, epoch], 0.0
            scores = "".join(f", dev {head} {score:.3f}" for head, score in epoch.dev.items())
            print(f"{name}: loss {epoch.loss:.3f}{scores}", file=sys.stderr, flush=True)
            if checkpoint is not None:
                goes_on = number + 1 < len(epochs)
                state = (self.weights, best, self.optimiser) if goes_on else ({}, best, None)
                save_checkpoint(checkpoint, progress, *state)
        copy_into(self.weights, best)
        return progress.curve

    def steps_of(self, examples: Sequence[Example], epoch: int) -> list[Step]:
        random = np.random.default_rng([self.seed, epoch])
        bare = random.random(len(examples)) < self.maker.variant.share_without_neighbours
        read = [each.bare if alone else each.passage for each, alone in zip(examples, bare, strict=True)]
        batches = shuffled_batches([passage.length for passage in read], self.settings.batch_size, random)
        return [[(examples[row], read[row]) for row in rows] for rows in batches]

    def learn(self, step: Step, rate_share: float, pad_to: int = 0) -> float:
        """One update, from gradients gathered over `accumulate` parts of the batch. Gives its loss."""
        self.network.train()
        for part in self.frozen:
            part.eval()
        rates = (self.settings.encoder_rate(self.network.size), self.settings.head_learning_rate)
        for group, rate in zip(self.optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * rate_share
        size, total = math.ceil(len(step) / self.settings.accumulate), 0.0
        with memory_advice(self.device):
            for first in range(0, len(step), size):
                examples, passages = zip(*step[first : first + size], strict=True)
                inputs = (torch.from_numpy(each).to(self.device) for each in batch_of(passages, self.maker, pad_to))
                with training_precision(self.device):
                    logits = self.network(*inputs)
                loss = loss_of(logits, examples, passages, self.tasks) / self.settings.batch_size
                loss.backward()  # type: ignore[no-untyped-call]
                total += loss.item()
            if not math.isfinite(total):
                raise UsageError("the loss is no longer a number. Train again with a lower --learning-rate.")
            torch.nn.utils.clip_grad_norm_(self.weights.values(), _LARGEST_GRADIENT)
            self.optimiser.step()
            self.optimiser.zero_grad()
        return total


class _Clock:
    """Says early on how long a long run will take, and when a checkpoint is due."""

    def __init__(self, steps: Sequence[Step], device: torch.device) -> None:
        self.tokens = [len(step) * max(passage.length for _, passage in step) for step in steps]
        self.device, self.done = device, 0
        self.started = self.last_checkpoint = time.monotonic()

    def step_done(self) -> None:
        self.done += 1
        if self.done == _STEPS_TO_SETTLE:
            self.started = time.monotonic()
        elif self.done == _STEPS_TO_SETTLE + _STEPS_TO_TIME:
            rate = sum(self.tokens[_STEPS_TO_SETTLE : self.done]) / max(time.monotonic() - self.started, 1e-9)
            if (seconds := sum(self.tokens[self.done :]) / rate) > _SECONDS_WORTH_AN_ESTIMATE:
                print(
                    f"Training on {self.device} will take about {math.ceil(seconds / 60)} minutes. "
                    "Fewer --epochs, --freeze or a smaller --encoder would shorten it.",
                    file=sys.stderr,
                    flush=True,
                )

    def checkpoint_is_due(self) -> bool:
        if due := time.monotonic() - self.last_checkpoint >= _SECONDS_BETWEEN_CHECKPOINTS:
            self.last_checkpoint = time.monotonic()
        return due


def _rate_share(step: int, steps: int) -> float:
    """Rises in a line over the warm-up, then falls in a line to zero."""
    rising = max(1.0, _WARM_UP * steps)
    return min((step + 1) / rising, (steps - step) / max(steps - rising, 1.0), 1.0)
