"""The model of a run, and how a worker gets the same one."""

import copy
import tempfile
import warnings
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

import msgspec

from cca_toolkit._annotating import annotate
from cca_toolkit._errors import CcaError, UsageError, warn
from cca_toolkit._model_loading import ModelLike, is_bundled, load_model
from cca_toolkit._models.model import Model
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme, SchemeLike


@dataclass(frozen=True)
class _Address:
    """`source` is a bundled name or a folder, and `scheme` is in JSON."""

    source: str | Path
    scheme: bytes
    identity: str


@dataclass(frozen=True, kw_only=True)
class Labeller:
    model: Model | _Address
    bundled_name: str | None
    identity: str
    scheme: Scheme
    scheme_was_chosen: bool

    @classmethod
    def load(cls, model: ModelLike, scheme: SchemeLike | None) -> Self:
        loaded = load_model(model, scheme)
        return cls(
            model=loaded,
            bundled_name=str(model) if is_bundled(model) else None,
            identity=loaded._identity(),
            scheme=loaded._scheme_to_give(scheme),
            scheme_was_chosen=scheme is not None,
        )

    def loaded(self) -> Model:
        return self.model if isinstance(self.model, Model) else _load_once(self.model)

    def label(self, records: list[Citation]) -> list[Citation]:
        """Records that have predictions keep them."""
        kept = [record for record in records if record.predicted is not None]
        if (self.scheme_was_chosen and any(record.scheme != self.scheme.name for record in kept)) or (
            self.bundled_name != "default" and any(record.model != self.identity for record in kept)
        ):
            warn("saved predictions of another scheme or model are kept. `cca predict` replaces them.")
        fresh = iter(annotate([record for record in records if record.predicted is None], self.loaded(), self.scheme))
        return [next(fresh) if record.predicted is None else record for record in records]

    def for_workers(self, cleanup: ExitStack, *, on_this_machine: bool) -> Self:
        """With the model's address in place of the model."""
        model = self.loaded()
        if model._kind == "rules" and model._settings()["functions"]:
            raise UsageError("workers cannot load a model that has Python labelling functions. Run it as one job.")
        source = self.bundled_name or (model.path_ and model.path_.absolute())
        if source is None:
            if not on_this_machine:
                raise UsageError("the model is only in memory. Save it to a folder that the cluster's workers can see.")
            source = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="cca-model-")))
            # Saving renames a model.
            copy.copy(model).save(source)
        return replace(self, model=_Address(source, msgspec.json.encode(self.scheme), self.identity))


@lru_cache(maxsize=2)
def _load_once(address: _Address) -> Model:
    """A cluster's worker outlives a run, and may serve two at a time."""
    try:
        # The process that started the run has already given the model's warnings.
        with warnings.catch_warnings(action="ignore"):
            model = load_model(address.source, msgspec.json.decode(address.scheme, type=Scheme))
    except CcaError as error:
        raise CcaError(f"a worker cannot load the model, which must be at the same path there: {error}") from error
    model._name = address.identity.rpartition("@")[0]
    if model._identity() != address.identity:
        raise CcaError(
            f"{address.source}: a worker finds {model._identity()} there, not {address.identity}. "
            "Give every machine the same model, and leave it unchanged during the run."
        )
    return model
