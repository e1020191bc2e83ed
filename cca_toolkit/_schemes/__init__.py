"""Labelling schemes, held as data."""

from cca_toolkit._schemes.loading import (
    BUILTIN_SCHEMES,
    SchemeLike,
    closest_builtin,
    load_scheme,
    scheme_of_labels,
    schemes_scored_by,
)
from cca_toolkit._schemes.scheme import Scheme

__all__ = [
    "BUILTIN_SCHEMES",
    "Scheme",
    "SchemeLike",
    "closest_builtin",
    "load_scheme",
    "scheme_of_labels",
    "schemes_scored_by",
]
