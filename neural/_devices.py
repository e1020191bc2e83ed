"""Where torch computes, and at what precision."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import numpy as np
import torch

from cca_toolkit._errors import UsageError

_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "not enough memory")


def pick_device(name: str) -> torch.device:
    """`auto` is CUDA, else Apple's MPS, else the CPU."""
    available = {"cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available()), "cpu": 1}
    present = [kind for kind, count in available.items() if count]
    kind, _, number = (present[0] if name == "auto" else name.lower()).partition(":")
    if not (number or "0").isdecimal() or int(number or 0) >= available.get(kind, 0):
        raise UsageError(f"this machine has no device {name}. Give --device auto or {' or '.join(present)}.")
    return torch.device(kind, int(number or 0)) if kind == "cuda" else torch.device(kind)


def training_precision(device: torch.device) -> AbstractContextManager[object]:
    """bf16 on the GPUs that have it. Predictions are always made in fp32."""
    has_bf16 = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(device.type if has_bf16 else "cpu", torch.bfloat16, enabled=has_bf16)


@contextmanager
def own_randomness(device: torch.device) -> Iterator[None]:
    """Inside, torch may be seeded freely: the caller's generators are put back afterwards."""
    with torch.random.fork_rng(devices=[] if device.type == "cpu" else [device], device_type=_accelerator(device)):
        yield


def seed_torch(device: torch.device, run_seed: int, step: int) -> None:
    seed = int(np.random.SeedSequence([run_seed, step]).generate_state(1)[0])
    torch.default_generator.manual_seed(seed)
    if device.type == "cuda":
        torch.cuda.default_generators[device.index].manual_seed(seed)
    elif device.type == "mps":
        torch.mps.manual_seed(seed)


@contextmanager
def memory_advice(device: torch.device) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if not any(words in str(error).lower() for words in _OUT_OF_MEMORY):
            raise
        raise UsageError(
            f"{device} ran out of memory. Take each batch in parts with --accumulate 4, lower --max-tokens, "
            "or --freeze some layers."
        ) from error


def _accelerator(device: torch.device) -> str:
    return "mps" if device.type == "mps" else "cuda"
