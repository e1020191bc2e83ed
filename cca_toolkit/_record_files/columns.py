"""Which column, or JSON key, holds which field of a record."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from cca_toolkit._records import Citation

SCORE_PREFIX = "score:"
EXTRA_PREFIX = "extra:"

FIELDS = (*Citation.__struct_fields__, "segment")

# In order of preference, after the field's own name.
_ALIASES = {
    "sentence": (
        *("text", "citance", "citation_context", "cite_context", "citing_sentence", "citation_sentence"),
        *("citation_text", "mid_sen", "string", "context"),
    ),
    "labels": (
        *("label", "intent", "citation_intent", "function", "citation_function", "citation_class_label"),
        *("gold_label", "class", "category", "purpose"),
    ),
    "id": ("unique_id", "record_id", "citation_id"),
    "paper": ("paper_id", "citing_id", "citing_paper", "citing_paper_id"),
    "section": ("section_name", "section_title"),
    "before": ("prev_sen", "previous_sentence"),
    "after": ("after_sen", "next_sentence"),
    "start": ("cite_start",),
    "end": ("cite_end",),
}
# In anyone else's file these words mean something else, and a prediction would overwrite the user's column.
_ONLY_IN_OUTPUT = ("model", "scheme", "context", "segment")
_SIGNS_OF_OUTPUT = ("predicted", "implicit")

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class NamedColumns:
    """The columns that the user named, if any."""

    text: str | None = None
    label: str | None = None

    def text_among(self, columns: Collection[str]) -> str | None:
        return _choose(self.text, "sentence", columns)

    def label_among(self, columns: Collection[str]) -> str | None:
        return _choose(self.label, "labels", columns)


@dataclass(frozen=True)
class Roles:
    """`fields` maps a column to the record's field. `is_output` says that this library wrote the columns."""

    fields: dict[str, str]
    is_output: bool


@lru_cache(maxsize=256)
def assign_roles(columns: tuple[str, ...], named: NamedColumns) -> Roles:
    is_output = _find(_SIGNS_OF_OUTPUT, columns) is not None
    label_column = named.label_among(columns)
    chosen = {named.text_among(columns): "sentence", label_column: "labels"}
    fields = {column: field for column, field in chosen.items() if column is not None}

    unclaimed = {"sentence", "labels", *(() if is_output else _ONLY_IN_OUTPUT)}
    if named.label and _find(["labels"], columns) not in (None, label_column):
        unclaimed.add("label_scheme")  # It describes the labels that were passed over.
    for field in FIELDS:
        free = [column for column in columns if column not in fields]
        if field not in unclaimed and (column := _choose(None, field, free)):
            fields[column] = field
    return Roles(fields, is_output)


def is_field_name(column: str) -> bool:
    return any(_plain(column) == _plain(field) for field in FIELDS)


def no_text_column(columns: Iterable[str], named: NamedColumns) -> str:
    """The cause and the fix, to follow a place."""
    if named.text:
        return f"no column {named.text!r} among {listed(columns)}. Give one of these to --text-column."
    return f"no text column among {listed(columns)}. Head it 'sentence', or name it with --text-column."


def listed(columns: Iterable[str], most: int = 12) -> str:
    names = [repr(column[:40]) for column in columns if column]
    return ", ".join(names[:most] + ["..."] * (len(names) > most)) or "no columns"


def _choose(named: str | None, field: str, columns: Collection[str]) -> str | None:
    return _find([named, EXTRA_PREFIX + named] if named else [field, *_ALIASES.get(field, ())], columns)


def _find(names: Iterable[str], columns: Collection[str]) -> str | None:
    by_spelling = {_plain(column): column for column in reversed(list(columns))}
    for name in names:
        if name in columns:
            return name
        if _plain(name) in by_spelling:
            return by_spelling[_plain(name)]
    return None


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    """`Citation Context`, `citationContext` and `citation_context` are one name."""
    for prefix in (EXTRA_PREFIX, SCORE_PREFIX):
        if name.startswith(prefix):
            return prefix + _plain(name.removeprefix(prefix))
    return _NOT_ALPHANUMERIC.sub("", name.casefold()) or name
