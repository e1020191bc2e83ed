"""The model folder: a manifest, and the files whose checksums it lists. Nothing in it is code."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._models.run import TrainingData
from cca_toolkit._reading import read_bytes
from cca_toolkit._writing import whole_folder

MODEL_FORMAT = 1
MANIFEST = "manifest.json"
CARD = "README.md"

Shape = TypeVar("Shape")


class Manifest(msgspec.Struct, kw_only=True):
    format: int = MODEL_FORMAT
    kind: str
    scheme: str
    fingerprint: str
    settings: dict[str, Any]
    seed: int
    data: list[TrainingData]
    folds: int | None
    dev_scores: dict[str, Any] | None
    test_scores: dict[str, dict[str, float]]
    files: dict[str, str] = {}


class _Version(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        if not (path / MANIFEST).is_file():
            raise InputError(f"{path}: not a model folder, as it has no {MANIFEST}. Name one that `cca train` wrote.")
        content = read_bytes(path / MANIFEST)
        version = _decode(content, _Version, path / MANIFEST).format
        if version > MODEL_FORMAT:
            raise InputError(f"{path}: has model format {version}, newer than this release reads. Upgrade cca-toolkit.")
        return cls(path, _decode(content, Manifest, path / MANIFEST))

    def read(self, name: str) -> bytes:
        """Checked first, because native libraries may crash on damaged weights."""
        file = self.path / name
        content = file.read_bytes() if file.is_file() else None
        if content is None or checksum(content) != self.manifest.files.get(name):
            raise InputError(f"{file}: missing, damaged or edited since training. Restore it, or train again.")
        return content

    def read_json(self, name: str, shape: type[Shape]) -> Shape:
        return _decode(self.read(name), shape, self.path / name)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def check_replaceable(path: Path) -> None:
    """Only an empty folder or a model folder may be written over, so that no file of the user's is lost."""
    if not path.exists():
        return
    if path.is_dir():
        present = {file.relative_to(path).as_posix() for file in path.rglob("*") if not file.is_dir()}
        own = {MANIFEST, CARD, *ModelFolder.open(path).manifest.files} if MANIFEST in present else set()
        if present <= own:
            return
    raise UsageError(f"{path}: exists, and holds something other than a model. Choose a new or empty folder.")


def write_folder(path: Path, manifest: Manifest, files: dict[str, bytes], card: str) -> None:
    check_replaceable(path)
    manifest = msgspec.structs.replace(manifest, files={name: checksum(content) for name, content in files.items()})
    listing = {MANIFEST: msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n", CARD: card.encode()}
    with whole_folder(path) as folder:
        for name, content in (files | listing).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _decode(content: bytes, shape: type[Shape], path: Path) -> Shape:
    try:
        return msgspec.json.decode(content, type=shape)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: damaged ({error}). Restore it, or train again.") from error
