"""Models by name or from a folder, whatever their kind."""

from functools import cache
from os import PathLike
from pathlib import Path

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.model import Model
from cca_toolkit._schemes import BUILTIN_SCHEMES, SchemeLike, load_scheme, schemes_scored_by

BUNDLED_NAMES = ("default", "fast", "rules")
BUNDLED_FOLDER = Path(__file__).with_name("bundled") / "fast"
BUNDLED_SCHEMES = ("multicite", "jiang11", "scicite")
RULES = "rules"
NEURAL, ENSEMBLE = "scibert", "ensemble"
KINDS = ("lgbm", NEURAL, RULES, ENSEMBLE)

ModelLike = Model | str | PathLike[str]


def load_model(model: ModelLike = "default", scheme: SchemeLike | None = None) -> Model:
    """The model in a folder, or a bundled one (`default`, `fast`, `rules`).

    A bundled name stands for several models, and `scheme` picks the one that can give it.
    """
    if isinstance(model, str) and model == RULES:
        from cca_toolkit.rules import RuleClassifier

        return RuleClassifier(scheme=scheme).fit()
    if is_bundled(model):
        wanted = BUNDLED_SCHEMES[0] if scheme is None else load_scheme(scheme).name
        if wanted not in bundled_schemes():
            raise UsageError(f"the model {model} cannot give {wanted}. It can give {', '.join(bundled_schemes())}.")
        return _bundled(str(model), bundled_schemes()[wanted])
    if not isinstance(model, Model):
        if not Path(model).exists():
            raise UsageError(f"{model}: no such model. Name {', '.join(BUNDLED_NAMES)} or a model folder.")
        model = _load_folder(Path(model), Path(model).resolve().name)
    return model._giving(scheme)


def is_bundled(model: ModelLike) -> bool:
    return isinstance(model, str) and model in BUNDLED_NAMES


def bundled_schemes() -> dict[str, str]:
    """Each scheme that the bundled models give, and the scheme of the model that gives it."""
    givers = {given: own for own in BUNDLED_SCHEMES for given in schemes_scored_by(load_scheme(own))}
    return givers | {own: own for own in BUNDLED_SCHEMES}


def schemes_of(model: ModelLike) -> list[str]:
    """The schemes that a model can give, its first choice first."""
    if is_bundled(model) and model == RULES:
        return list(BUILTIN_SCHEMES)
    return list(bundled_schemes()) if is_bundled(model) else load_model(model)._schemes()


def model_class(kind: str) -> type[Model]:
    if kind not in KINDS:
        raise UsageError(f"{kind!r} is not a kind of model. Choose among {', '.join(KINDS)}.")
    if kind == RULES:
        from cca_toolkit.rules import RuleClassifier

        return RuleClassifier
    if kind == NEURAL:
        from cca_toolkit.neural import NeuralClassifier

        return NeuralClassifier
    if kind == ENSEMBLE:
        from cca_toolkit.ensembles import EnsembleClassifier

        return EnsembleClassifier
    from cca_toolkit.features import LightGBMClassifier

    return LightGBMClassifier


@cache
def _bundled(name: str, scheme: str) -> Model:
    return _load_folder(BUNDLED_FOLDER / scheme, name)


def _load_folder(path: Path, name: str) -> Model:
    folder = ModelFolder.open(path)
    if folder.manifest.kind not in KINDS:
        raise InputError(f"{path}: holds a {folder.manifest.kind} model, unknown to this release. Upgrade cca-toolkit.")
    return model_class(folder.manifest.kind)._load(folder, name)
