"""Fitting a few parameters to little data, by pulling each towards a value that is sensible without any."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cca_toolkit._evaluation.metrics import Floats

Loss = Callable[..., tuple[float, Sequence[Floats]]]


class Prior(NamedTuple):
    """A normal prior on each element of an array of parameters."""

    shape: tuple[int, ...]
    spread: float
    centre: float = 0.0
    lowest: float | None = None


def most_probable(loss: Loss, priors: Sequence[Prior]) -> list[Floats]:
    """`loss` takes an array for each prior, and gives the negative log-likelihood and its gradient for each."""
    from scipy.optimize import minimize

    sizes = [int(np.prod(prior.shape)) for prior in priors]
    centres = np.repeat([prior.centre for prior in priors], sizes)
    spreads = np.repeat([prior.spread for prior in priors], sizes)

    def arrays(flat: Floats) -> list[Floats]:
        parts = np.split(flat, np.cumsum(sizes)[:-1])
        return [part.reshape(prior.shape) for part, prior in zip(parts, priors, strict=True)]

    def penalised(flat: Floats) -> tuple[float, Floats]:
        value, gradients = loss(*arrays(flat))
        distances = (flat - centres) / spreads
        return value + (distances**2).sum() / 2, np.concatenate(list(map(np.ravel, gradients))) + distances / spreads

    bounds = [(prior.lowest, None) for prior, size in zip(priors, sizes, strict=True) for _ in range(size)]
    return arrays(minimize(penalised, centres, jac=True, method="L-BFGS-B", bounds=bounds).x)
