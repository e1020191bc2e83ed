"""Citation context analysis: why each work is cited, with the evidence.

    import cca_toolkit as cca

    for citation in cca.analyze("paper.xml"):
        print(citation.predicted, citation.sentence)

The public names are those in `__all__`, here and in the layers. Names that start with an underscore are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cca_toolkit._corpus import CorpusSummary, analyze_corpus
    from cca_toolkit._datasets import fetch_dataset, load_dataset
    from cca_toolkit._ensembling import ensemble
    from cca_toolkit._errors import CcaError, CcaWarning, InputError, UsageError
    from cca_toolkit._evaluating import evaluate
    from cca_toolkit._evaluating_contexts import evaluate_contexts
    from cca_toolkit._evaluation.result import Evaluation
    from cca_toolkit._explaining import Explanation, explain
    from cca_toolkit._exporting import export
    from cca_toolkit._extracting import extract, read_records, write_records
    from cca_toolkit._graph import Graph, build_graph
    from cca_toolkit._model_loading import load_model
    from cca_toolkit._models.model import Model
    from cca_toolkit._predicting import analyze, predict
    from cca_toolkit._records import Citation, Cue, Discourse, Reference, Work
    from cca_toolkit._references import ReferenceUse, by_reference
    from cca_toolkit._references.evaluation import evaluate_references
    from cca_toolkit._schemes import Scheme, load_scheme
    from cca_toolkit._sheets import Audit, draw_audit, pick_uncertain, score_audit
    from cca_toolkit._training import train
    from cca_toolkit._weak_labelling import WeakLabels, label_weak

__version__ = "0.1.0"

__all__ = [
    "Audit",
    "CcaError",
    "CcaWarning",
    "Citation",
    "CorpusSummary",
    "Cue",
    "Discourse",
    "Evaluation",
    "Explanation",
    "Graph",
    "InputError",
    "Model",
    "Reference",
    "ReferenceUse",
    "Scheme",
    "UsageError",
    "WeakLabels",
    "Work",
    "analyze",
    "analyze_corpus",
    "build_graph",
    "by_reference",
    "draw_audit",
    "ensemble",
    "evaluate",
    "evaluate_contexts",
    "evaluate_references",
    "explain",
    "export",
    "extract",
    "fetch_dataset",
    "label_weak",
    "load_dataset",
    "load_model",
    "load_scheme",
    "pick_uncertain",
    "predict",
    "read_records",
    "score_audit",
    "train",
    "write_records",
]

# Imported on first use, so that `cca --help` waits for none of them.
_NAMES_BY_MODULE = {
    "_corpus": ("CorpusSummary", "analyze_corpus"),
    "_datasets": ("fetch_dataset", "load_dataset"),
    "_ensembling": ("ensemble",),
    "_errors": ("CcaError", "CcaWarning", "InputError", "UsageError"),
    "_evaluating": ("evaluate",),
    "_evaluating_contexts": ("evaluate_contexts",),
    "_evaluation.result": ("Evaluation",),
    "_explaining": ("Explanation", "explain"),
    "_exporting": ("export",),
    "_extracting": ("extract", "read_records", "write_records"),
    "_graph": ("Graph", "build_graph"),
    "_model_loading": ("load_model",),
    "_models.model": ("Model",),
    "_predicting": ("analyze", "predict"),
    "_records": ("Citation", "Cue", "Discourse", "Reference", "Work"),
    "_references": ("ReferenceUse", "by_reference"),
    "_references.evaluation": ("evaluate_references",),
    "_schemes": ("Scheme", "load_scheme"),
    "_sheets": ("Audit", "draw_audit", "pick_uncertain", "score_audit"),
    "_training": ("train",),
    "_weak_labelling": ("WeakLabels", "label_weak"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
