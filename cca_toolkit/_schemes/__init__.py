"""Labelling schemes, held as data."""

from cca_toolkit._schemes.loading import BUILTIN_SCHEMES, OWN_SCHEME, SchemeLike, load_scheme, scheme_of_labels
from cca_toolkit._schemes.scheme import Scheme

__all__ = ["BUILTIN_SCHEMES", "OWN_SCHEME", "Scheme", "SchemeLike", "load_scheme", "scheme_of_labels"]
