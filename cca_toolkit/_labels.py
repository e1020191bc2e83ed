"""People's labels, as typed, brought into the spellings of one scheme."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from cca_toolkit._errors import InputError, warn
from cca_toolkit._record_files import Row
from cca_toolkit._records import Citation
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme, scheme_of_labels

_TINY_CLASS = 10


def rows_of(records: Sequence[Citation]) -> list[Row]:
    return [Row(record.id or f"record {number}", record) for number, record in enumerate(records, 1)]


def labelled(rows: Sequence[Row], source: str) -> list[Row]:
    """The rows that have both a label and some text."""
    kept = [row for row in rows if row.record.labels and row.record.sentence.strip()]
    if not kept:
        raise InputError(f"{source}: no row has a label. Add a `label` column, or name yours with --label-column.")
    if len(kept) < len(rows):
        warn(f"{source}: {len(rows) - len(kept)} of {len(rows)} rows have no label or no text, and are left out.")
    return kept


def scheme_of_rows(rows: Sequence[Row]) -> Scheme:
    """The built-in scheme that the rows name, else the one that their labels make."""
    named = {(row.record.label_scheme or "").lower() for row in rows if row.record.labels} - {""}
    if len(named) == 1 and named <= set(BUILTIN_SCHEMES):
        return load_scheme(named.pop())
    return scheme_of_labels([row.record.labels or [] for row in rows])


def in_scheme(rows: Sequence[Row], target: Scheme, also_known: Sequence[Scheme] = ()) -> tuple[list[Row], list[str]]:
    """Copies of the rows labelled in `target`, less those that a mapping drops, and what the mappings lose."""
    known = {scheme.name.lower(): scheme for scheme in (*also_known, target)}
    fallback = _unnamed_source([row for row in rows if not row.record.label_scheme], target, also_known)
    converted = []
    losses: dict[str, None] = {}
    for place, record in ((row.place, row.record) for row in rows):
        name = (record.label_scheme or "").lower()
        source = known.get(name) or (load_scheme(name) if name in BUILTIN_SCHEMES else fallback)
        try:
            labels = source.convert(record.labels or [], target)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
        if len(labels) > 1 and not target.multi_label:
            raise InputError(f"{place}: has {len(labels)} labels, but {target.name} takes one a row. Keep one.")
        if source.name != target.name:
            losses[source.mappings[target.name].lossy] = None
        if labels:
            converted.append(Row(place, replace(record, labels=labels, label_scheme=target.name)))
    if not converted:
        raise InputError(
            f"{rows[0].place}: no label here or below has a place in {target.name}. Choose another scheme."
        )
    return converted, [loss for loss in losses if loss]


def check_class_sizes(records: Sequence[Citation], scheme: Scheme) -> None:
    counts = Counter(label for record in records for label in record.labels or [])
    if len(counts) < 2:
        raise InputError(f"every training row is labelled {next(iter(counts))}. Label rows of a second class too.")
    if tiny := [f"{name} ({counts[name]})" for name in scheme.names if counts[name] < _TINY_CLASS]:
        warn(f"too few training rows to learn well: {', '.join(tiny)}. Label more, or merge classes.")


def _unnamed_source(rows: Sequence[Row], target: Scheme, also_known: Sequence[Scheme]) -> Scheme:
    """Labels that name no scheme are the target's own, unless they all belong to a scheme that maps to it."""
    labels = {label for row in rows for label in row.record.labels or []}
    for scheme in (target, *also_known, scheme_of_rows(rows), *map(load_scheme, BUILTIN_SCHEMES)):
        if (scheme is target or target.name in scheme.mappings) and all(label in scheme for label in labels):
            return scheme
    return target
