"""Schemes by name, from a user's file, or from the labels in a user's data."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from os import PathLike
from pathlib import Path

from cca_toolkit._data_files import read_data_file
from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._schemes.scheme import SCHEME_FORMAT, Label, Mapping, Scheme, spelling_key

BUILTIN_SCHEMES = (
    *("multicite", "teufel13", "jiang11", "jiang10", "jiang9"),
    *("jiang8", "jiang7", "jurgens6", "scicite"),
)
OWN_SCHEME = "custom"

SchemeLike = Scheme | str | PathLike[str]


def load_scheme(scheme: SchemeLike) -> Scheme:
    """A built-in scheme by its name, or the scheme in a YAML or JSON file."""
    if isinstance(scheme, Scheme):
        return scheme
    if isinstance(scheme, str) and scheme.lower() in BUILTIN_SCHEMES:
        return _builtin(scheme.lower())
    if not Path(scheme).is_file():
        raise UsageError(f"{scheme}: no such scheme. Name a scheme file or one of {', '.join(BUILTIN_SCHEMES)}.")
    return _read_scheme(Path(scheme))


def scheme_of_labels(label_lists: Sequence[Sequence[str]]) -> Scheme:
    """The built-in scheme that has exactly these labels, else one made of them in their commonest spellings."""
    spellings: dict[str, str] = {}
    for label, _ in Counter(label for labels in label_lists for label in labels).most_common():
        spellings.setdefault(spelling_key(label), label)
    multi_label = any(len({spelling_key(label) for label in labels}) > 1 for labels in label_lists)
    for scheme in map(_builtin, BUILTIN_SCHEMES):
        if set(map(spelling_key, scheme.names)) == set(spellings) and (scheme.multi_label or not multi_label):
            return scheme
    labels = [Label(name) for name in sorted(spellings.values())]
    return Scheme(name=OWN_SCHEME, multi_label=multi_label, labels=labels)


def closest_builtin(labels: Sequence[str]) -> Scheme:
    """The built-in scheme that knows most of the labels, by their own names rather than by alias if it can."""

    def fit(scheme: Scheme) -> tuple[int, int]:
        known = [label for label in labels if label in scheme]
        return len(known), sum(scheme.resolve(label).lower() == label.lower() for label in known)

    return max(map(_builtin, BUILTIN_SCHEMES), key=fit)


def schemes_scored_by(scheme: Scheme) -> list[str]:
    """The schemes that a model of `scheme` can give. Scores add up only between single-label schemes."""
    if scheme.multi_label:
        return [scheme.name]
    multi_label = [name for name in scheme.mappings if name in BUILTIN_SCHEMES and _builtin(name).multi_label]
    return [scheme.name, *(name for name in scheme.mappings if name not in multi_label)]


@cache
def _builtin(name: str) -> Scheme:
    return read_data_file(Path(__file__).with_name("builtin") / f"{name}.yaml", Scheme, SCHEME_FORMAT)


def _read_scheme(path: Path) -> Scheme:
    scheme = read_data_file(path, Scheme, SCHEME_FORMAT)
    scheme.name = scheme.name or path.stem
    try:
        _check_names(scheme)
        scheme.mappings = {target: _complete(scheme, target) for target in scheme.mappings}
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return scheme


def _check_names(scheme: Scheme) -> None:
    if scheme.name.lower() in BUILTIN_SCHEMES and scheme != _builtin(scheme.name.lower()):
        raise InputError(f"the name {scheme.name} is that of a built-in scheme. Give yours another `name`.")
    if len(scheme.labels) < 2:
        raise InputError("a scheme needs two labels or more. Add them under `labels`.")
    owners: dict[str, int] = {}
    for number, label in enumerate(scheme.labels):
        for name in (label.name, *label.aliases):
            if not spelling_key(name):
                raise InputError(f"label {number + 1} has a blank name or alias. Fill it in.")
            if owners.setdefault(spelling_key(name), number) != number:
                raise InputError(f"{name!r} names two labels. Rename one of them.")


def _complete(scheme: Scheme, target: str) -> Mapping:
    """The mapping to `target` in the labels' own spellings, checked to cover them all."""
    mapping = scheme.mappings[target]
    labels = {scheme.resolve(source): destination for source, destination in mapping.labels.items()}
    if missing := [name for name in scheme.names if name not in labels]:
        raise InputError(f'the mapping to {target} lacks {", ".join(missing)}. Map each label, or give "" to drop it.')
    if target in BUILTIN_SCHEMES:
        labels = {
            source: destination and _builtin(target).resolve(destination) for source, destination in labels.items()
        }
    return Mapping(labels, mapping.lossy)
