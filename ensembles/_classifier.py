"""An ensemble as a model like any other."""

import tempfile
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import asdict, replace

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._labels import in_scheme, labelled, rows_of
from cca_toolkit._model_loading import load_model
from cca_toolkit._models.folder import MANIFEST, ModelFolder, checksum
from cca_toolkit._models.model import Evidence, Model
from cca_toolkit._models.run import Run
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._runs import held_out_rows
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme
from cca_toolkit._splits import assign_folds
from cca_toolkit._targets import with_target
from cca_toolkit.ensembles._blend import FOLDS, Blend, cross_fit, fit_blend
from cca_toolkit.ensembles._candidates import Candidate, common_scheme
from cca_toolkit.ensembles._held_out import HeldOut, line_up
from cca_toolkit.ensembles._opinions import Opinions
from cca_toolkit.ensembles._recipe import TOP, Recipe
from cca_toolkit.ensembles._report import cross_fitted_run, report_on
from cca_toolkit.ensembles._target import TargetDecision

ENSEMBLE_FORMAT = 1


class _Stored(msgspec.Struct):
    format: int
    members: list[str]
    blend: Blend


class EnsembleClassifier(Model):
    """Several models as one, with calibrated scores. `cca.ensemble` makes one of finished runs, with the same options.

    `fit` trains copies of `members` and combines them on `dev`, or without it on a fifth of the records.
    """

    _kind = "ensemble"

    members_: list[Model]
    """The members that were chosen."""
    report_: dict[str, Any]
    """The ensemble's cross-fitted scores beside those of each run that it was chosen from."""

    def __init__(
        self,
        members: Sequence[Model] = (),
        *,
        scheme: SchemeLike | None = None,
        seed: int = 0,
        method: str | None = None,
        target: str | None = None,
        min_precision: float | None = None,
        min_recall: float | None = None,
        top: int = TOP,
        soft: bool = False,
        diverse: bool = False,
    ) -> None:
        super().__init__(scheme=scheme, seed=seed)
        self.members = members
        self.method = method
        self.target = target
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.top = top
        self.soft = soft
        self.diverse = diverse

    def fit(self, records: Sequence[Citation], dev: Sequence[Citation] = ()) -> Self:
        self._asked()
        if not self.members:
            raise UsageError("an ensemble needs members. Give it some models, or combine runs with `cca.ensemble`.")
        if not dev:
            folds = list(zip(records, assign_folds(records, FOLDS), strict=True))
            records, dev = [each for each, fold in folds if fold], [each for each, fold in folds if not fold]
        candidates = [Candidate.of(_trained_copy(member, records, dev)) for member in self.members]
        return self._combine(candidates, common_scheme(candidates) if self.scheme is None else load_scheme(self.scheme))

    def _asked(self) -> Recipe:
        return Recipe(**{name: getattr(self, name) for name in Recipe.__struct_fields__}).checked()

    def _combine(self, candidates: Sequence[Candidate], scheme: Scheme) -> Self:
        """Only the runs that are chosen get loaded."""
        for candidate in candidates:
            if not candidate.gives(scheme):
                raise UsageError(
                    f"{candidate.name} has the scheme {candidate.scheme.name}, which cannot give {scheme.name}. "
                    "Leave it out, or choose another --scheme."
                )
        held_out = line_up(candidates, scheme)
        recipe = _with_resolved_target(self._asked(), held_out)
        fit = fit_blend(held_out.opinions, held_out.gold, scheme, recipe)
        scores, chosen = cross_fit(held_out, recipe)

        self._start(scheme)
        self.members_ = [candidates[run].load() for run in fit.members]
        self._member_names = [candidates[run].name for run in fit.members]
        self._recipe, self._blend, self._decision = recipe, fit.blend, fit.decision
        self.report_ = report_on(candidates, held_out, recipe, fit, scores, chosen)
        self._training_keys = frozenset().union(*(member._training_keys for member in self.members_))
        # The first is that of the held-out rows; the others' terms of use bind the ensemble too.
        data = {each.sha256: each for member in self.members_ for each in member._run.data}
        run = cross_fitted_run(held_out, scores, chosen)
        self._run = replace(run, data=list(data.values()), split=_joint_split(self.members_))
        return self

    def _learn(self, records: Sequence[Citation], targets: Floats, weights: Floats) -> None:
        raise UsageError("an ensemble is made of finished runs. Train them, then combine them with `cca ensemble`.")

    def _score(self, records: Sequence[Citation]) -> tuple[Floats, list[Evidence]]:
        return self._score_assessments([member._assess(records) for member in self.members_])

    def _score_assessments(self, assessed: Sequence[tuple[Floats, list[Evidence]]]) -> tuple[Floats, list[Evidence]]:
        """From what each member's `_assess` gave."""
        pairs = zip(assessed, self.members_, strict=True)
        opinions = Opinions.gather(((own, each.scheme_, each._decision) for (own, _), each in pairs), self.scheme_)
        evidence = [_pooled(found) for found in zip(*(found for _, found in assessed), strict=True)]
        return self._blend.scores(opinions, self.scheme_.multi_label), evidence

    @property
    def _voters(self) -> Any:
        """The rules by which `explain` reads a sentence: those of the first member that has any."""
        return next(filter(None, (getattr(member, "_voters", None) for member in self.members_)), None)

    def _contributions(self, record: Citation, label: str) -> dict[str, float]:
        """Those of the first member that can tell."""
        alike = (member for member in self.members_ if member.scheme_.name == self.scheme_.name)
        return next(filter(None, (member._contributions(record, label) for member in alike)), {})

    def _settings(self) -> dict[str, Any]:
        given = {name: value for name, value in asdict(self._recipe).items() if value}
        return given | {"members": self._member_names}

    def _weight_files(self) -> dict[str, bytes]:
        files = {
            "ensemble.json": msgspec.json.encode(_Stored(ENSEMBLE_FORMAT, self._member_names, self._blend)),
            "report.json": msgspec.json.encode(self.report_),
        }
        for number, member in enumerate(self.members_):
            files |= {f"members/{number}/{name}": content for name, content in _files_of(member).items()}
        return files

    def _restore(self, folder: ModelFolder) -> None:
        version = folder.read_json("ensemble.json", dict[str, Any])["format"]
        if version > ENSEMBLE_FORMAT:
            raise InputError(
                f"{folder.path}: has ensemble format {version}, newer than this release reads. Upgrade cca-toolkit."
            )
        stored = folder.read_json("ensemble.json", _Stored)
        self._member_names, self._blend = stored.members, stored.blend
        self._recipe = msgspec.convert(folder.manifest.settings, Recipe)
        vars(self).update(asdict(self._recipe))
        self._decision = folder.read_json("decision.json", TargetDecision)
        self.report_ = folder.read_json("report.json", dict[str, Any])
        self.members = self.members_ = []
        for number in range(len(stored.members)):
            # A member's manifest vouches for its files, and ours for that manifest.
            folder.read(f"members/{number}/{MANIFEST}")
            self.members_.append(load_model(folder.path / "members" / str(number)))

    def _fingerprint(self, files: dict[str, bytes] | None = None) -> str:
        """From the members' own, so that their weights need not be read."""
        if not self._known_fingerprint:
            parts = [self.scheme_, self._decision, self._blend, [member._fingerprint() for member in self.members_]]
            self._known_fingerprint = checksum(msgspec.json.encode(parts))[:6]
        return self._known_fingerprint


def _trained_copy(member: Model, records: Sequence[Citation], dev: Sequence[Citation]) -> Model:
    model = copy(member).fit(records, dev)
    rows = in_scheme(labelled(rows_of(dev), "the dev records"), model.scheme_)[0]
    held_out = [with_target(row.record) for row in rows]
    model._run = Run(held_out=held_out_rows(held_out, model.predict_proba(held_out), model.scheme_))
    return model


def _with_resolved_target(recipe: Recipe, held_out: HeldOut) -> Recipe:
    if recipe.target is None:
        return recipe
    try:
        target = held_out.scheme.resolve(recipe.target)
    except InputError as error:
        raise UsageError(str(error)) from error
    if not any(target in row.labels for row in held_out.rows):
        raise UsageError(f"no held-out row is labelled {target}. Label some, or train each run with --folds 5.")
    return replace(recipe, target=target)


def _joint_split(members: Sequence[Model]) -> dict[str, list[str]]:
    """A row is a test row only if no member learned from it."""
    trained = {key for member in members if member._run.folds for key in member._run.split.get("train", [])}
    keys = {split: {key for member in members for key in member._run.split.get(split, [])} for split in SPLITS}
    kept = {split: own if split == "train" else own - trained for split, own in keys.items()}
    return {split: sorted(own) for split, own in kept.items() if own}


def _pooled(found: Sequence[Evidence]) -> Evidence:
    cues = {(cue.rule, cue.sentence, cue.start, cue.end): cue for each in found for cue in each.cues}
    return Evidence(sorted({sentence for each in found for sentence in each.context}), list(cues.values()))


def _files_of(model: Model) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "member")
        copy(model).save(folder)
        return {
            file.relative_to(folder).as_posix(): file.read_bytes()
            for file in sorted(folder.rglob("*"))
            if file.is_file()
        }
