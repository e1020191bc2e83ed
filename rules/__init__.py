"""Cue lexicons, coreference heuristics, labelling functions and the label model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cca_toolkit.rules._classifier import RuleClassifier
    from cca_toolkit.rules._functions import labelling_function

__all__ = ["RuleClassifier", "labelling_function"]

# Imported on first use, since reading a paper needs only a small part of this layer.
_MODULES = {"RuleClassifier": "_classifier", "labelling_function": "_functions"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
