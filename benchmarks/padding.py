"""Training time with our batches, against the usual way: a row a sequence, in random order, padded to a fixed length.

CCA_DATA=... python benchmarks/padding.py [--encoder NAME] [--variant NAME] [--batches N]

Both take turns on the same network. Steps are drawn at random from an epoch, and scaled up to all its steps.
"""

import argparse
import math
import time

import numpy as np

import cca_toolkit as cca
from cca_toolkit._models.scores import gold_of
from cca_toolkit.neural import NeuralClassifier
from cca_toolkit.neural._devices import pick_device
from cca_toolkit.neural._fine_tuning import new_network
from cca_toolkit.neural._lessons import examples_of
from cca_toolkit.neural._tasks import Task
from cca_toolkit.neural._trainer import Trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--variant", default="segment")
    parser.add_argument("--batches", type=int, default=12)
    options = parser.parse_args()

    records, scheme = cca.load_dataset("jiang2021", "train"), cca.load_scheme("jiang11")
    tasks = [Task(scheme, records, gold_of(records, scheme).astype(float), np.ones(len(records)), [])]
    settings = NeuralClassifier(encoder=options.encoder, variant=options.variant)._wanted_settings()
    network, _, maker = new_network(tasks, False, settings, None)
    trainer = Trainer(network, maker, tasks, settings, 0, pick_device("auto"))
    examples = examples_of(tasks, [], maker)
    ours, size = trainer.steps_of(examples, 0), settings.batch_size
    shuffled = [(examples[row], examples[row].passage) for row in np.random.default_rng(0).permutation(len(examples))]
    # The kindest fixed length that cuts no row short.
    longest = max(example.passage.length for example in examples)

    trainer.learn(ours[-1], 0)
    sorted_seconds = fixed_seconds = 0.0
    for number in range(options.batches):
        started = time.perf_counter()
        trainer.learn(ours[number], 0)
        between = time.perf_counter()
        trainer.learn(shuffled[number * size : (number + 1) * size], 0, pad_to=longest)
        sorted_seconds += (between - started) * len(ours) / options.batches
        fixed_seconds += (time.perf_counter() - between) * math.ceil(len(records) / size) / options.batches
    print(f"{options.encoder}, {options.variant}, on {trainer.device}: seconds an epoch of jiang2021")
    print(f"Padded to {longest} tokens: {fixed_seconds:.0f}. Ours: {sorted_seconds:.0f}.")
    print(f"{fixed_seconds / sorted_seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
