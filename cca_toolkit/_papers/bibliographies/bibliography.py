"""The works that a paper's keys stand for."""

from dataclasses import dataclass

from cca_toolkit._errors import warn
from cca_toolkit._records import Reference

_KEYS_NAMED = 5


@dataclass(slots=True)
class Listed:
    """A work in a bibliography. `names` and `date` are how its marker is printed, if the bibliography says so."""

    reference: Reference
    other_keys: tuple[str, ...] = ()
    names: str = ""
    date: str = ""
    label: str | None = None


class Bibliography:
    """Of two works with one key, the first counts. A key in the wrong case is found too, as BibTeX finds it."""

    def __init__(self) -> None:
        self._by_key: dict[str, Listed] = {}
        self._by_folded_key: dict[str, Listed] = {}

    def add(self, works: list[Listed]) -> None:
        for work in works:
            for key in filter(None, (work.reference.id, *work.other_keys)):
                self._by_key.setdefault(key, work)
                self._by_folded_key.setdefault(_folded(key), work)

    def find(self, key: str) -> Listed | None:
        return self._by_key.get(key) or self._by_folded_key.get(_folded(key))

    def lacking(self, keys: list[str]) -> list[str]:
        return [key for key in keys if self.find(key) is None]


def _folded(key: str) -> str:
    """An address is the same with or without its last slash."""
    return key.casefold().rstrip("/")


def warn_of_unresolved(name: str, keys: list[str], missing_files: list[str]) -> None:
    if not keys:
        return
    shown = ", ".join(keys[:_KEYS_NAMED]) + (f" and {len(keys) - _KEYS_NAMED} more" if keys[_KEYS_NAMED:] else "")
    fix = f"Put {', '.join(missing_files)} in the paper's folder" if missing_files else "Check the keys, or add them"
    warn(f"{name}: no bibliography entry for {shown}, so those citations are not linked. {fix}.")
