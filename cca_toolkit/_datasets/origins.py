"""Finds a dataset's file in $CCA_DATA or the cache, or downloads it from the commit that it is pinned to."""

import hashlib
import os
import sys
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from cca_toolkit._errors import InputError

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, kw_only=True)
class Origin:
    """`name` is the file's path on this machine, below $CCA_DATA or the cache; `path` is that in the repository."""

    name: str
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def url(self) -> str:
        base = os.environ.get("CCA_DATA_MIRROR") or _GITHUB
        return f"{base.rstrip('/')}/{self.repository}/{self.commit}/{quote(self.path)}"


@cache
def pinned_origins() -> dict[str, Origin]:
    import yaml

    commits = yaml.safe_load(files("cca_toolkit._datasets").joinpath("origins.yaml").read_text(encoding="utf-8"))
    return {
        name: Origin(name=name, repository=commit["repository"], commit=commit["commit"], **file)
        for commit in commits
        for name, file in commit["files"].items()
    }


def find_file(origin: Origin) -> Path | None:
    """The copy on this machine. One in $CCA_DATA is the user's own choice; one in the cache must match its hash."""
    if folder := os.environ.get("CCA_DATA"):
        own = Path(folder).expanduser() / origin.name
        if own.is_file():
            return own
    cached = _cached_path(origin)
    try:
        return cached if hashlib.sha256(cached.read_bytes()).hexdigest() == origin.sha256 else None
    except OSError:
        return None


def fetch_file(origin: Origin) -> Path:
    return find_file(origin) or _download(origin)


def _cached_path(origin: Origin) -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("CCA_CACHE") or user_cache_dir("cca-toolkit")).expanduser() / "data" / origin.name


def _download(origin: Origin) -> Path:
    import pooch
    import requests

    path = _cached_path(origin)
    by_hand = f"or put the file at $CCA_DATA/{origin.name}"
    # pooch names each file on stderr; a bar on top of that would only clutter a log.
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16)
    try:
        pooch.retrieve(origin.url, f"sha256:{origin.sha256}", fname=path.name, path=path.parent, downloader=downloader)
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise InputError(f"{origin.url}: the download failed ({cause}). Check the connection, {by_hand}.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be written. Set CCA_CACHE to a writable folder with free space.") from error
    except ValueError as error:
        raise InputError(f"{origin.url}: the download does not match its hash. Try again, {by_hand}.") from error
    return path
