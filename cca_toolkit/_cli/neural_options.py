"""The options of `cca train` that only a neural model has."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

# Each is an argument of `NeuralClassifier`, which has the defaults and checks the values.
_OPTIONS = (
    click.option("--encoder", metavar="NAME", help="A hub model or a folder. By default SciBERT."),
    click.option("--from", "start_from", metavar="RUN", help="Start from an earlier run's encoder and heads."),
    click.option("--epochs", metavar="N", type=int, help="The best of them on dev is kept. By default 5."),
    click.option("--batch-size", metavar="N", type=int, help="By default 16."),
    click.option("--accumulate", metavar="N", type=int, help="Take each batch in N parts, to save memory."),
    click.option("--learning-rate", metavar="X", type=float, help="By default 5e-5, or 1.5e-4 for a small encoder."),
    click.option("--head-learning-rate", metavar="X", type=float, help="By default 5e-4."),
    click.option("--freeze", metavar="N", type=int, help="Leave the embeddings and the N lowest layers as they are."),
    click.option("--dropout", metavar="P", type=float, help="In the encoder. By default 0.1; 0 suits a short run."),
    click.option("--max-tokens", metavar="N", type=int, help="By default the encoder's limit, up to 512."),
    click.option("--device", metavar="NAME", help="cpu, cuda, cuda:N or mps. By default the best there is."),
)


def neural_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
