"""What each citation function weighs in the graph."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._references.importance import organic_kinds
from cca_toolkit._schemes import Scheme

_WEIGHTS_BY_KIND = {"Extends": 4.0, "Uses": 3.0, "Motivation": 2.0}
_OTHER_WEIGHT = 1.0


class Typing(NamedTuple):
    functions: tuple[str, ...]
    probabilities: tuple[float, ...]
    weight: float


def function_weights(scheme: Scheme, chosen: Mapping[str, float]) -> dict[str, float]:
    kinds = organic_kinds(scheme)
    weights = {label: _WEIGHTS_BY_KIND.get(kinds.get(label, ""), _OTHER_WEIGHT) for label in scheme.names}
    for name, weight in chosen.items():
        if not (math.isfinite(weight) and weight >= 0):
            raise UsageError(f"{name} cannot weigh {weight}. Give a number that is 0 or more.")
        weights[function_named(name, scheme)] = float(weight)
    return weights


def function_named(name: str, scheme: Scheme) -> str:
    if not scheme.labels:
        raise UsageError(f"{name!r} is no function here, since the records have none. Run `cca analyze` on them.")
    try:
        return scheme.resolve(name)
    except InputError as error:
        raise UsageError(str(error)) from error


def typing_of(probabilities: Mapping[str, float], weights: Mapping[str, float]) -> Typing:
    """A citation that extends a work counts no more for also naming it as background."""
    ranked = sorted(probabilities, key=lambda label: (-weights[label], -probabilities[label], label))
    weight = weights[ranked[0]] if ranked else _OTHER_WEIGHT
    return Typing(tuple(ranked), tuple(probabilities[label] for label in ranked), weight)
