"""Users' own labelling functions, in Python."""

import runpy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, overload

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._records import Citation, Cue
from cca_toolkit._schemes import Scheme
from cca_toolkit.rules._lexicon import label_in
from cca_toolkit.rules._votes import Vote

Labeller = Callable[[Citation], Any]
_USUAL_CONFIDENCE = 0.7


@dataclass(frozen=True)
class LabellingFunction:
    """Make one with `labelling_function`."""

    name: str
    function: Labeller
    confidence: float

    def __call__(self, citation: Citation) -> Any:
        return self.function(citation)

    def votes(self, record: Citation, scheme: Scheme) -> list[Vote]:
        try:
            labels = _labels(self.function(record), scheme)
        except Exception as error:
            place = record.id or repr(record.sentence[:40])
            raise InputError(f"{place}: the function {self.name} failed ({type(error).__name__}: {error})") from error
        cue = Cue(rule=self.name, text=record.segment, sentence=0, start=record.start or 0, end=record.end or 0)
        return [Vote(label, self.confidence, cue) for label in labels]


@overload
def labelling_function(function: Labeller, *, confidence: float = ...) -> LabellingFunction: ...
@overload
def labelling_function(*, confidence: float = ...) -> Callable[[Labeller], LabellingFunction]: ...
def labelling_function(function: Labeller | None = None, *, confidence: float = _USUAL_CONFIDENCE) -> Any:
    """Marks a function that takes a `Citation` and returns a label, several, or None to abstain.

    As in Snorkel, it may instead return the label's index in the scheme, or -1. `confidence` is the share of its
    votes that you expect to be right.
    """
    if not 0 < confidence < 1:
        raise UsageError(f"confidence is {confidence}. Give the share of votes that are right, between 0 and 1.")

    def mark(function: Labeller) -> LabellingFunction:
        name = getattr(function, "name", None) or getattr(function, "__name__", "function")
        return LabellingFunction(str(name), function, confidence)

    return mark if function is None else mark(function)


def as_functions(callables: Iterable[Labeller]) -> list[LabellingFunction]:
    return [each if isinstance(each, LabellingFunction) else labelling_function(each) for each in callables]


def functions_in(path: Path) -> list[LabellingFunction]:
    """Runs a Python file that the user named, and collects its marked functions."""
    try:
        defined = runpy.run_path(str(path))
    except Exception as error:
        raise InputError(f"{path}: cannot be run ({type(error).__name__}: {error}). Mend the file.") from error
    if not (functions := [each for each in defined.values() if isinstance(each, LabellingFunction)]):
        raise InputError(f"{path}: has no labelling function. Mark yours with @cca_toolkit.rules.labelling_function.")
    return functions


def _labels(returned: Any, scheme: Scheme) -> list[str]:
    if returned is None or returned is False:
        return []
    if isinstance(returned, Integral) and returned is not True:
        return [scheme.names[int(returned)]] if int(returned) >= 0 else []
    names = [returned] if isinstance(returned, str) else returned
    return list(dict.fromkeys(label for name in names if name and (label := label_in(scheme, name, ""))))
