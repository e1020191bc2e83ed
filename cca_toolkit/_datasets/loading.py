"""From a dataset's name to its files and records."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from cca_toolkit._datasets.catalog import DATASETS, DatasetInfo, Layout
from cca_toolkit._datasets.origins import fetch_file, find_file, pinned_origins
from cca_toolkit._errors import UsageError
from cca_toolkit._records import Citation


def load_dataset(name: str, split: str | None = None) -> list[Citation]:
    """A record for each published row of one split, or of all. Files that are not on this machine are downloaded."""
    info = _info(name)
    if split is not None and split not in info.splits:
        raise UsageError(f"{name} has no {split!r} split. Choose from: {', '.join(info.splits)}.")
    return [
        replace(record, id=record.id or f"{name}/{part}#{number}", split=part, label_scheme=info.scheme)
        for part in (info.splits if split is None else (split,))
        for number, record in enumerate(_reader(info.layout, part)(*_fetch(info.files[part])), 1)
    ]


def fetch_dataset(name: str) -> list[Path]:
    """The dataset's files, downloaded where they are missing."""
    return _fetch(_all_files(name))


def is_available(name: str) -> bool:
    """Whether the dataset can be loaded without a download."""
    return all(find_file(pinned_origins()[file]) for file in _all_files(name))


def _info(name: str) -> DatasetInfo:
    if name not in DATASETS:
        raise UsageError(f"There is no dataset named {name!r}. Choose from: {', '.join(DATASETS)}.")
    return DATASETS[name]


def _all_files(name: str) -> list[str]:
    return list(dict.fromkeys(file for files in _info(name).files.values() for file in files))


def _fetch(files: Iterable[str]) -> list[Path]:
    return [fetch_file(pinned_origins()[file]) for file in files]


def _reader(layout: Layout, split: str) -> Callable[..., Iterable[Citation]]:
    # Imported late, so that listing the datasets does not compile the marker patterns.
    from cca_toolkit._datasets import acl_arc, finecite, jha, jiang, multicite, paragraphs, scicite

    readers: dict[Layout, Callable[..., Iterable[Citation]]] = {
        "jiang": jiang.read_split,
        "multicite": multicite.read_contexts,
        "multicite-citances": multicite.read_citances,
        "multicite-windows": partial(multicite.read_windows, split),
        "finecite": finecite.read_split,
        "jha": jha.read_split,
        "acl-arc": acl_arc.read_split,
        "paragraphs": paragraphs.read_split,
        "scicite": scicite.read_split,
    }
    return readers[layout]
