"""The state of a run in one file, from which it goes on as if it had never stopped."""

from pathlib import Path

import msgspec
import safetensors
import safetensors.torch
import torch
from torch import Tensor

from cca_toolkit._errors import InputError
from cca_toolkit._writing import whole_file
from cca_toolkit.neural._stored import Epoch

Weights = dict[str, Tensor]


class Progress(msgspec.Struct, kw_only=True):
    step: int = 0
    loss: float = 0.0
    """Summed over the steps of the epoch so far."""
    curve: list[Epoch] = []


def save_checkpoint(
    path: Path, progress: Progress, weights: Weights, best: Weights, optimiser: torch.optim.Optimizer | None
) -> None:
    """Only the weights that are being trained are kept."""
    groups = {"now": weights, "best": best}
    if optimiser is not None:
        groups |= {str(number): state for number, state in optimiser.state_dict()["state"].items()}
    tensors = {f"{group}/{name}": value.detach().cpu() for group, own in groups.items() for name, value in own.items()}
    with whole_file(path) as partial:
        partial.write_bytes(safetensors.torch.save(tensors, {"progress": msgspec.json.encode(progress).decode()}))


def load_checkpoint(path: Path, weights: Weights, optimiser: torch.optim.Optimizer) -> tuple[Progress, Weights]:
    """Fills `weights` and the optimiser in place, and gives the progress and the best weights so far."""
    groups: dict[str, Weights] = {}
    try:
        with safetensors.safe_open(path, "pt") as file:
            progress = msgspec.json.decode(file.metadata()["progress"], type=Progress)
            for key in file.keys():  # noqa: SIM118 (it is no mapping)
                group, _, name = key.partition("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
    except (safetensors.SafetensorError, msgspec.DecodeError, OSError) as error:
        raise InputError(f"{path}: a damaged checkpoint ({error}). Train again without --resume.") from error
    copy_into(weights, groups.pop("now", {}))
    best = groups.pop("best", {})
    optimiser.load_state_dict(optimiser.state_dict() | {"state": {int(n): state for n, state in groups.items()}})
    return progress, best


def copy_into(weights: Weights, values: Weights) -> None:
    for name, value in values.items():
        weights[name].detach().copy_(value)
