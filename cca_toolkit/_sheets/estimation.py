"""How many members of a population have a property, from random samples of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, hypot, sqrt
from typing import NamedTuple

_TAIL = 0.025


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass
class Part:
    """Of `size` members, `checked` were drawn at random, and `hits` of those have the property."""

    size: int = 0
    checked: int = 0
    hits: int = 0


def with_shares(parts: Sequence[Part], presumed: float) -> list[tuple[int, Estimate]]:
    """Each part's size, and the share of it that has the property.

    A part with no sample may have any share. It is taken to be like the others, or `presumed` if none has a sample.
    """
    checked = sum(part.checked for part in parts)
    unknown = Estimate(sum(part.hits for part in parts) / checked if checked else presumed, 0, 1)
    return [(part.size, _share(part) if part.checked else unknown) for part in parts]


def total(shares: Sequence[tuple[int, Estimate]]) -> Estimate:
    """The parts' distances to their bounds add in squares, each side by itself (the MOVER method).

    A normal interval would have no width for a part whose sample has no hit, which with rare labels is the usual case.
    """
    value = sum(size * share.value for size, share in shares)
    below = hypot(*(size * (share.value - share.low) for size, share in shares))
    above = hypot(*(size * (share.high - share.value) for size, share in shares))
    # Out to whole members, which matters where few are left unchecked.
    return Estimate(value, max(0, floor(round(value - below, 6))), ceil(round(value + above, 6)))


def _share(part: Part) -> Estimate:
    """The Clopper-Pearson interval, narrowed as the sample comes to be the whole part."""
    from scipy.special import betaincinv

    hits, misses = part.hits, part.checked - part.hits
    value = hits / part.checked
    low = float(betaincinv(hits, misses + 1, _TAIL)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - _TAIL)) if misses else 1.0
    narrowing = sqrt(max(0.0, 1 - part.checked / part.size))
    return Estimate(
        value,
        max(value - narrowing * (value - low), hits / part.size),
        min(value + narrowing * (high - value), 1 - misses / part.size),
    )
