"""The interface that every kind of model has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import msgspec
import numpy as np
from msgspec.structs import replace

from cca_toolkit._errors import UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._fingerprints import row_key
from cca_toolkit._labels import check_class_sizes, in_scheme, labelled, rows_of, scheme_of_rows
from cca_toolkit._models.card import model_card
from cca_toolkit._models.decision import Decision, best_labels, tune_decision
from cca_toolkit._models.folder import Manifest, ModelFolder, checksum, write_folder
from cca_toolkit._models.gold import Gold
from cca_toolkit._models.run import HeldOutRow, Run
from cca_toolkit._models.scores import add_up, gold_of, label_lists, rounded_scores
from cca_toolkit._records import Citation, Cue
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme, schemes_scored_by
from cca_toolkit._targets import with_target

_BATCH = 2000


class Evidence(NamedTuple):
    context: list[int]
    cues: list[Cue]


class SoftLabels(NamedTuple):
    """Further training rows. A target is a probability, or NaN where nothing is known of that label."""

    records: Sequence[Citation]
    targets: Floats
    weight: float = 1.0
    """What a row counts for, beside one with a gold label."""


class Model(ABC):
    """A classifier of citation records, in the style of scikit-learn. Get one from `train` or `load_model`.

    Subclasses give raw scores and their own files; labels, tuning, mapping and the folder are handled here.
    """

    _kind: ClassVar[str]

    scheme_: Scheme
    path_: Path | None = None
    """The folder that the model was last saved to or loaded from."""
    _run: Run
    _training_keys: frozenset[str]
    _known_fingerprint: str
    _name: str
    _decision: Decision

    def __init__(self, *, scheme: SchemeLike | None = None, seed: int = 0) -> None:
        self.scheme = scheme
        self.seed = seed

    @property
    def classes_(self) -> list[str]:
        """The labels, in the order of `predict_proba`'s columns."""
        self._check_fitted()
        return list(self.scheme_.names)

    @property
    def dev_scores_(self) -> dict[str, Any] | None:
        """What `train` measured on dev or out of fold, shaped like `Evaluation.to_dict()`."""
        self._check_fitted()
        return self._run.dev_scores

    def fit(self, records: Sequence[Citation], dev: Sequence[Citation] = ()) -> Self:
        """Learns from the labelled `records`. Class weights or thresholds are tuned on `dev`."""
        rows = labelled(rows_of(records), "the training records")
        dev_rows = labelled(rows_of(dev), "the dev records") if dev else []
        scheme = scheme_of_rows([*rows, *dev_rows]) if self.scheme is None else load_scheme(self.scheme)
        training = [with_target(row.record) for row in in_scheme(rows, scheme)[0]]
        check_class_sizes(training, scheme)
        held_out = [with_target(row.record) for row in in_scheme(dev_rows, scheme)[0]] if dev_rows else []
        self._fit_to(training, scheme, dev=held_out)
        if held_out:
            self._tune(self._dev_scores(), held_out)
        return self

    def predict_proba(self, records: Sequence[Citation]) -> Floats:
        """A row for each record and a column for each of `classes_`. A record without text gets zeros."""
        return self._assess([with_target(record) for record in records])[0]

    def predict(self, records: Sequence[Citation]) -> list[list[str]]:
        """Each record's labels, best first. A record without text gets none."""
        scores = self.predict_proba(records)
        return label_lists(scores, self._decision.labels(scores), self.scheme_)

    def feature_importances(self) -> dict[str, dict[str, float]]:
        """For each label, the share that each feature has in its score, largest first."""
        raise UsageError(f"a {self._kind} model has no feature importances. Train with --model lgbm to get them.")

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a model folder, which `load_model` opens. An earlier model in its place is replaced."""
        self._check_fitted()
        run, files = self._run, self._predicting_files()
        manifest = Manifest(
            kind=self._kind,
            scheme=self.scheme_.name,
            fingerprint=self._fingerprint(files),
            settings=self._settings(),
            seed=self.seed,
            data=run.data,
            folds=run.folds,
            dev_scores=run.dev_scores,
            test_scores=run.test_scores,
        )
        files |= self._run_files() | {
            "training_rows.json": msgspec.json.encode(sorted(self._training_keys)),
            "split.json": msgspec.json.encode(run.split),
            "held_out.json": msgspec.json.encode(run.held_out),
        }
        write_folder(Path(path), manifest, files, model_card(manifest, self.scheme_))
        self.path_ = Path(path)
        self._name = self.path_.resolve().name

    def _contributions(self, record: Citation, label: str) -> dict[str, float]:
        """What each feature adds to the log-odds of one of `classes_`, for the kinds that can tell."""
        return {}

    def _check_settings(self) -> None:  # noqa: B027 (most kinds have nothing to check)
        """Raises before any data is read, if the settings cannot work."""

    def _learn_also(self, further: Sequence[Gold]) -> None:  # noqa: B027 (only a neural model is given any)
        """Sets the data sets that the next fit learns from beside its own."""

    def _run_files(self) -> dict[str, bytes]:
        """Files that tell of the run, and play no part in predicting."""
        return {}

    @abstractmethod
    def _learn(self, records: Sequence[Citation], targets: Floats, weights: Floats) -> None:
        """`targets` has a column for each label, with values from 0 to 1, or NaN."""

    @abstractmethod
    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        """Raw scores and their evidence, for records that have text and a target. All zeros are an abstention."""

    @abstractmethod
    def _settings(self) -> dict[str, Any]: ...

    @abstractmethod
    def _weight_files(self) -> dict[str, bytes]: ...

    @abstractmethod
    def _restore(self, folder: ModelFolder) -> None:
        """The inverse of `_settings` and `_weight_files`."""

    @classmethod
    def _load(cls, folder: ModelFolder, name: str) -> Self:
        manifest = folder.manifest
        scheme = folder.read_json("scheme.json", Scheme)
        model = cls(scheme=scheme, seed=manifest.seed)
        model.scheme_, model.path_, model._name = scheme, folder.path, name
        model._known_fingerprint = manifest.fingerprint
        model._decision = folder.read_json("decision.json", Decision)
        model._training_keys = folder.read_json("training_rows.json", frozenset[str])
        model._run = Run(
            data=manifest.data,
            folds=manifest.folds,
            dev_scores=manifest.dev_scores,
            test_scores=manifest.test_scores,
            split=folder.read_json("split.json", dict[str, list[str]]),
            held_out=folder.read_json("held_out.json", list[HeldOutRow]),
        )
        model._restore(folder)
        return model

    def _fit_to(
        self, records: Sequence[Citation], scheme: Scheme, soft: SoftLabels | None = None, dev: Sequence[Citation] = ()
    ) -> None:
        """The records have targets, and labels in the scheme's own spellings. `dev` may pick the best epoch."""
        self._dev = dev
        targets = gold_of(records, scheme).astype(float)
        weights = np.ones(len(records))
        if soft is not None:
            weights = np.append(weights, np.full(len(soft.records), soft.weight))
            records, targets = [*records, *soft.records], np.vstack([targets, soft.targets])
        self._start(scheme)
        self._learn(records, targets, weights)
        self._priors = np.nanmean(targets, axis=0)
        self._training_keys = frozenset(map(row_key, records))
        self._tune(np.empty((0, len(scheme.names))), [])

    def _start(self, scheme: Scheme) -> None:
        """Forgets any earlier fit."""
        self.scheme_, self.path_, self._name = scheme, None, self._kind
        self._run, self._training_keys, self._known_fingerprint = Run(), frozenset(), ""
        self._decision = Decision.untuned(len(scheme.names), scheme.multi_label)

    def _tune(self, raw: Floats, records: Sequence[Citation]) -> None:
        self._decision = tune_decision(raw, gold_of(records, self.scheme_), self._priors, self.scheme_.multi_label)
        self._known_fingerprint = ""

    def _raw_scores(self, records: Sequence[Citation]) -> Floats:
        return self._score(records)[0]

    def _dev_scores(self) -> Floats:
        """The raw scores of the `dev` that was last given to `_fit_to`."""
        return self._raw_scores(self._dev)

    def _assess(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        scores = np.zeros((len(records), len(self.classes_)))
        evidence = [Evidence([], []) for _ in records]
        with_text = [row for row, record in enumerate(records) if record.sentence.strip()]
        for first in range(0, len(with_text), _BATCH):
            rows = with_text[first : first + _BATCH]
            raw, found = self._score([records[row] for row in rows])
            scores[rows] = self._decision.scores(raw)
            for row, each in zip(rows, found, strict=True):
                evidence[row] = each
        return scores, evidence

    def _annotate(self, records: Sequence[Citation], scheme: Scheme) -> list[Citation]:
        """Copies of records that have targets, with the model's fields set. `scheme` is one that it can give."""
        return self._with_predictions(records, *self._assess(records), scheme)

    def _with_predictions(
        self, records: Sequence[Citation], scores: Floats, evidence: Sequence[Evidence], scheme: Scheme
    ) -> list[Citation]:
        if scheme.name == self.scheme_.name:
            chosen = self._decision.labels(scores)
        else:
            scores = add_up(scores, self.scheme_, scheme)
            chosen = best_labels(scores)
        model = self._identity()
        return [
            replace(
                record,
                model=model,
                scheme=scheme.name,
                predicted=labels,
                scores=rounded_scores(row, scheme) if labels else {},
                context=found.context,
                cues=found.cues,
            )
            for record, labels, row, found in zip(
                records, label_lists(scores, chosen, scheme), scores, evidence, strict=True
            )
        ]

    def _schemes(self) -> list[str]:
        """The schemes that it can give, its own first."""
        return schemes_scored_by(self.scheme_)

    def _giving(self, scheme: SchemeLike | None) -> Self:
        """The model itself, unless it has several heads and another gives the scheme."""
        self._scheme_to_give(scheme)
        return self

    def _scheme_to_give(self, wanted: SchemeLike | None) -> Scheme:
        self._check_fitted()
        if wanted is None or str(wanted).lower() == self.scheme_.name.lower():
            return self.scheme_
        scheme = load_scheme(wanted)
        if scheme.name not in schemes_scored_by(self.scheme_):
            possible = ", ".join(self._schemes())
            raise UsageError(f"the model {self._name} cannot give {scheme.name}. It can give {possible}.")
        return self.scheme_ if scheme.name == self.scheme_.name else scheme

    def _predicting_files(self) -> dict[str, bytes]:
        shared = {"scheme.json": self.scheme_, "decision.json": self._decision}
        return {name: msgspec.json.encode(content) for name, content in shared.items()} | self._weight_files()

    def _fingerprint(self, files: dict[str, bytes] | None = None) -> str:
        """`files` are the predicting files, if the caller has them at hand."""
        if not self._known_fingerprint:
            self._known_fingerprint = checksum(b"".join((files or self._predicting_files()).values()))[:6]
        return self._known_fingerprint

    def _identity(self) -> str:
        return f"{self._name}@{self._fingerprint()}"

    def _check_fitted(self) -> None:
        if not hasattr(self, "_decision"):
            raise UsageError("this model has not been fitted. Call `fit`, or get one from `load_model`.")
