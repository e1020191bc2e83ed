"""Runs as candidates for an ensemble: all that choosing among them needs, without their weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cca_toolkit._errors import UsageError
from cca_toolkit._model_loading import load_model
from cca_toolkit._models.decision import Decision
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit._models.model import Model
from cca_toolkit._models.run import HeldOutRow, Run
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme, schemes_scored_by
from cca_toolkit.ensembles._target import TargetDecision


@dataclass(frozen=True)
class Candidate:
    name: str
    kind: str
    path: Path | None
    scheme: Scheme
    decision: Decision
    run: Run
    training_keys: frozenset[str]
    load: Callable[[], Model]

    @classmethod
    def in_folder(cls, path: Path) -> "Candidate":
        folder = ModelFolder.open(path)
        manifest = folder.manifest
        return cls(
            name=path.resolve().name,
            kind=manifest.kind,
            path=path,
            scheme=folder.read_json("scheme.json", Scheme),
            decision=folder.read_json("decision.json", TargetDecision),
            run=Run(
                data=manifest.data, folds=manifest.folds, held_out=folder.read_json("held_out.json", list[HeldOutRow])
            ),
            training_keys=folder.read_json("training_rows.json", frozenset[str]),
            load=partial(load_model, path),
        )

    @classmethod
    def of(cls, model: Model) -> "Candidate":
        model._check_fitted()
        return cls(
            name=model._name,
            kind=model._kind,
            path=model.path_,
            scheme=model.scheme_,
            decision=model._decision,
            run=model._run,
            training_keys=model._training_keys,
            load=lambda: model,
        )

    def gives(self, scheme: Scheme) -> bool:
        if scheme.name == self.scheme.name:
            return (scheme.names, scheme.multi_label) == (self.scheme.names, self.scheme.multi_label)
        return not scheme.multi_label and scheme.name in schemes_scored_by(self.scheme)


def common_scheme(candidates: Sequence[Candidate]) -> Scheme:
    """The scheme of one run if the others can give it, else the finest built-in one that they all can."""
    for scheme in (*(candidate.scheme for candidate in candidates), *map(load_scheme, BUILTIN_SCHEMES)):
        if all(candidate.gives(scheme) for candidate in candidates):
            return scheme
    listed = ", ".join(f"{candidate.name} has {candidate.scheme.name}" for candidate in candidates)
    raise UsageError(f"the runs share no scheme: {listed}. Train them with the same --scheme.")
