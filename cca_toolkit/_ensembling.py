"""Gathering runs that can be combined, and making an ensemble of them."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._model_loading import ENSEMBLE
from cca_toolkit._models.folder import MANIFEST, check_replaceable
from cca_toolkit._models.model import Model
from cca_toolkit._runs import RUNS_FOLDER
from cca_toolkit._schemes import Scheme, SchemeLike, load_scheme
from cca_toolkit.ensembles._candidates import Candidate, common_scheme
from cca_toolkit.ensembles._classifier import EnsembleClassifier
from cca_toolkit.ensembles._recipe import TOP
from cca_toolkit.ensembles._report import OUT_OF_REACH

RunLike = Model | str | PathLike[str]

_NOTHING_HELD_OUT = "has no held-out predictions, which only a run on labelled data keeps"


def ensemble(
    runs: RunLike | Sequence[RunLike] | None = None,
    *,
    method: str | None = None,
    target: str | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    scheme: SchemeLike | None = None,
    top: int = TOP,
    soft: bool = False,
    diverse: bool = False,
    out: str | PathLike[str] | None = None,
) -> EnsembleClassifier:
    """Combines and calibrates runs on the same data, from their held-out predictions. One run is only calibrated.

    `runs` are models, model folders, or folders of those; by default those under runs/ that go with the newest.
    `method` is `stack` (the default), `vote` or `per-class`. The model is saved only if `out` names a folder.
    """
    model = EnsembleClassifier(
        scheme=scheme,
        method=method,
        target=target,
        min_precision=min_precision,
        min_recall=min_recall,
        top=top,
        soft=soft,
        diverse=diverse,
    )
    model._asked()
    wanted = None if scheme is None else load_scheme(scheme)
    if runs is None:
        candidates, wanted = _going_with_the_newest(wanted)
    else:
        candidates = _named([runs] if isinstance(runs, Model | str | PathLike) else runs)
    if out is not None:
        _check_apart(Path(out), candidates)
        check_replaceable(Path(out))
    model._combine(_with_distinct_names(candidates), wanted or common_scheme(candidates))
    if (goal := model.report_["goal"]) and goal["outcome"] == OUT_OF_REACH:
        warn(f"the goal for {model.report_['target']} is out of reach of these runs. Lower it, or add better runs.")
    if out is not None:
        model.save(out)
    return model


def _named(runs: Sequence[RunLike]) -> list[Candidate]:
    candidates = []
    for run in runs:
        if isinstance(run, Model):
            candidates.append(Candidate.of(run))
        elif not Path(run).exists():
            raise UsageError(f"{run}: no such run. Name a folder that `cca train` or `cca label-weak` wrote.")
        elif (Path(run) / MANIFEST).exists() or not (inside := _run_folders(Path(run))):
            candidates.append(Candidate.in_folder(Path(run)))
        else:
            candidates += _single_runs(inside)
    if not candidates:
        raise UsageError("there is no run to combine. Name some that `cca train` or `cca label-weak` wrote.")
    for candidate in candidates:
        if not candidate.run.held_out:
            raise UsageError(f"{_place(candidate)}: {_NOTHING_HELD_OUT}. Leave it out.")
        if reason := _other_data(candidate, candidates[0]):
            raise UsageError(f"{_place(candidate)}: {reason}. Only runs on the same data can be combined.")
    return candidates


def _going_with_the_newest(scheme: Scheme | None) -> tuple[list[Candidate], Scheme]:
    found = _single_runs(_run_folders(RUNS_FOLDER))
    if not found:
        raise UsageError(f"there is no run to combine under {RUNS_FOLDER}/. Make some with `cca train`, or name them.")
    newest, kept = found[0], []
    scheme = scheme or newest.scheme
    for candidate in found:
        if reason := _other_data(candidate, newest):
            warn(f"skipped {candidate.path}: it {reason}.")
        elif not candidate.gives(scheme):
            warn(f"skipped {candidate.path}: its scheme {candidate.scheme.name} cannot give {scheme.name}.")
        else:
            kept.append(candidate)
    if not kept:
        raise UsageError(f"no run on the data of {newest.path} can give {scheme.name}. Choose another --scheme.")
    if len(kept) == 1:
        warn(f"only one run is left, {kept[0].path}, so there is nothing to combine it with. It is calibrated.")
    return kept, scheme


def _run_folders(parent: Path) -> list[Path]:
    """Newest first."""
    manifests = sorted(parent.glob(f"*/{MANIFEST}"))
    return [file.parent for file in sorted(manifests, key=lambda file: -file.stat().st_mtime_ns)]


def _single_runs(folders: Sequence[Path]) -> list[Candidate]:
    """For folders that nobody named one by one, so that one which cannot serve does not stop the work."""
    usable = []
    for folder in folders:
        try:
            candidate = Candidate.in_folder(folder)
        except InputError as error:
            warn(f"skipped {error}")
            continue
        if candidate.kind == ENSEMBLE:
            warn(f"skipped {folder}: it is an ensemble itself.")
        elif not candidate.run.held_out:
            warn(f"skipped {folder}: it {_NOTHING_HELD_OUT}.")
        else:
            usable.append(candidate)
    return usable


def _other_data(candidate: Candidate, first: Candidate) -> str | None:
    """A run's first data is that of its held-out rows. Without a record of it, the rows alone must agree."""
    if not (candidate.run.data and first.run.data):
        return None
    own, wanted = candidate.run.data[0], first.run.data[0]
    if own.sha256 == wanted.sha256:
        return None
    if own.name == wanted.name:
        return f"was trained on another version of {own.name} than {_place(first)}"
    return f"was trained on {own.name}, and {_place(first)} on {wanted.name}"


def _place(candidate: Candidate) -> str:
    return str(candidate.path or candidate.name)


def _with_distinct_names(candidates: Sequence[Candidate]) -> list[Candidate]:
    names = [candidate.name for candidate in candidates]
    return [
        replace(each, name=f"{each.name} ({number})") if names.count(each.name) > 1 else each
        for number, each in enumerate(candidates, 1)
    ]


def _check_apart(out: Path, candidates: Sequence[Candidate]) -> None:
    for path in (candidate.path for candidate in candidates if candidate.path):
        if path.resolve().is_relative_to(out.resolve()) or out.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"{out}: saving there would change the run {path}. Choose another folder.")
