"""A neural model in the form that the base install runs."""

from os import PathLike
from pathlib import Path

from cca_toolkit._errors import UsageError
from cca_toolkit._model_loading import ModelLike, load_model
from cca_toolkit._models.folder import check_replaceable
from cca_toolkit._models.model import Model
from cca_toolkit.neural import NeuralClassifier


def export(model: ModelLike, *, out: str | PathLike[str] | None = None) -> Model:
    """An int8 ONNX copy of a neural model, a quarter of its size. It is saved only if `out` names a folder."""
    loaded = load_model(model)
    if not isinstance(loaded, NeuralClassifier):
        raise UsageError(f"{loaded._name} is a {loaded._kind} model. Only a scibert model can be exported.")
    if out is not None:
        if loaded.path_ is not None and Path(out).resolve() == loaded.path_.resolve():
            raise UsageError(f"{out}: is the model itself, whose full weights would be lost. Choose another --out.")
        check_replaceable(Path(out))
    exported = loaded._as_int8()
    if out is not None:
        exported.save(out)
    return exported
