"""A labelling scheme: its labels, their other names, and its mappings to other schemes."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

import msgspec

from cca_toolkit._errors import InputError

SCHEME_FORMAT = 1
# A hyphen at the end is kept, since it is all that marks Teufel's "CoCo-" or a grade such as "A-".
_SEPARATORS = re.compile(r"[\s_]+|(?<=\w)-(?=\w)")


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    """What is left of a label's name when case and word separators do not count."""
    return _SEPARATORS.sub("", name).casefold()


class Label(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    definition: str = ""
    aliases: tuple[str, ...] = ()
    cito: str = ""


class Mapping(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where each label goes in another scheme; an empty name leaves it out. `lossy` says what goes wrong."""

    labels: dict[str, str]
    lossy: str = ""


class Scheme(msgspec.Struct, kw_only=True, dict=True, forbid_unknown_fields=True):
    """A set of citation functions. Get one with `load_scheme`."""

    format: int = SCHEME_FORMAT
    name: str = ""
    description: str = ""
    multi_label: bool = False
    labels: list[Label]
    mappings: dict[str, Mapping] = {}

    @cached_property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]

    @cached_property
    def _names_by_spelling(self) -> dict[str, str]:
        aliases = {spelling_key(alias): label.name for label in self.labels for alias in label.aliases}
        return aliases | {spelling_key(name): name for name in self.names}

    @property
    def neutral(self) -> str | None:
        """The label for a citation with no special function, which is what an abstention is taken for."""
        return next((self.resolve(name) for name in ("Neutral", "Background") if name in self), None)

    def __contains__(self, name: str) -> bool:
        return spelling_key(name) in self._names_by_spelling

    def resolve(self, name: str) -> str:
        """The label that `name` stands for, in any case or by alias."""
        if name not in self:
            raise InputError(f"{name!r} is not a label of the scheme {self.name}. Use one of {', '.join(self.names)}.")
        return self._names_by_spelling[spelling_key(name)]

    def convert(self, labels: Iterable[str], target: "Scheme") -> list[str]:
        """The labels as `target` has them, in its order. Mappings are direct, never chained."""
        names = [self.resolve(label) for label in labels]
        if target.name != self.name:
            if target.name not in self.mappings:
                others = ", ".join([self.name, *self.mappings])
                raise InputError(f"{self.name} labels do not map to {target.name}. Choose one of the schemes {others}.")
            names = [self.mappings[target.name].labels[name] for name in names]
        converted = {target.resolve(name) for name in names if name}
        return [name for name in target.names if name in converted]
