"""Gold data for a run: read, split, brought into one scheme, and cleared of other data sets' held-out text."""

from collections.abc import Sequence

from msgspec.structs import replace

from cca_toolkit._errors import InputError, warn
from cca_toolkit._fingerprints import data_hash
from cca_toolkit._labels import check_class_sizes, in_scheme, labelled, scheme_of_rows
from cca_toolkit._models.gold import Gold
from cca_toolkit._overlaps import near_matches
from cca_toolkit._record_files import Row
from cca_toolkit._records import Citation
from cca_toolkit._schemes import Scheme
from cca_toolkit._schemes.scheme import Label
from cca_toolkit._sources import Input, name_of, read_all
from cca_toolkit._splits import assign_splits

# The labels of a model that is trained only to find contexts.
EXTENT = Scheme(
    name="extent",
    labels=[
        Label("Citance", "The citing sentence is the whole context."),
        Label("Wider", "The context takes in other sentences."),
    ],
)


def labelled_gold(rows: list[Row], source: str, scheme: Scheme | None, folds: int | None) -> Gold:
    rows = labelled(rows, source)
    scheme = scheme or scheme_of_rows(rows)
    if source == "multicite":
        warn("the length of a gold context gives its label away. For real papers, train on multicite-3.")
    digest = data_hash(row.record for row in rows)
    # Split before mapping, so that runs on different schemes hold out the same rows.
    rows, losses = in_scheme(_with_splits(rows, folds, source), scheme)
    for loss in losses:
        warn(loss)
    gold = Gold(source, digest, scheme, [row.record for row in rows])
    check_class_sizes(gold.part("train"), scheme)
    return gold


def rows_with_context(rows: list[Row], source: str) -> list[Row]:
    kept = [row for row in rows if row.record.gold_context is not None and row.record.sentence.strip()]
    if not kept:
        raise InputError(
            f"{source}: no row has a `gold_context`. List there the sentences of each context, with the citance as 0."
        )
    return kept


def labelled_by_extent(rows: list[Row], source: str) -> list[Row]:
    return [
        Row(place, replace(record, labels=[EXTENT.names[any(record.gold_context or ())]], label_scheme=EXTENT.name))
        for place, record in ((row.place, row.record) for row in rows_with_context(rows, source))
    ]


def further_gold(inputs: list[Input], task: str, schemes: Sequence[Scheme]) -> Gold:
    """A data set beside the main one. `schemes` are those of the data sets before it."""
    rows, source = read_all(inputs), name_of(inputs)
    if task == "context" or (task == "both" and not any(row.record.labels for row in rows)):
        # No head is tuned on it, so it needs no dev split.
        records = [replace(row.record, split=row.record.split or "train") for row in rows_with_context(rows, source)]
        return Gold(source, data_hash(records), None, records)
    own = scheme_of_rows(labelled([row for row in rows if row.record.labels] or rows, source))
    same = next((scheme for scheme in schemes if all(name in scheme for name in own.names)), None)
    taken = [scheme.name for scheme in schemes]
    if same is not None and (own.name == same.name or not own.mappings):
        own = same
    elif own.name in taken:  # Two files, each with labels of its own.
        own = replace(own, name=f"{own.name}-{len(taken) + 1}")
    return labelled_gold(rows, source, own, None)


def held_out_of(inputs: list[Input]) -> list[Citation]:
    """Its dev and test rows; of data without splits, all."""
    return [row.record for row in read_all(inputs) if row.record.split != "train"]


def without_overlaps(golds: Sequence[Gold], kept_clear: Sequence[Citation]) -> list[Gold]:
    """Drops the training rows that nearly match `kept_clear`, or a dev or test sentence of another data set."""
    cleared = []
    for gold in golds:
        held_out = [r for other in golds if other is not gold for r in other.records if r.split != "train"]
        held_out += kept_clear
        matches = near_matches(gold.records, held_out) if held_out else [False] * len(gold.records)
        kept = [r for r, match in zip(gold.records, matches, strict=True) if not match or r.split != "train"]
        if dropped := len(gold.records) - len(kept):
            warn(
                f"{gold.source}: {dropped} training rows nearly match another data set's dev or test, and are left out."
            )
        cleared.append(gold._replace(records=kept))
        if not cleared[-1].part("train"):
            raise InputError(f"{gold.source}: has no train split. Choose other data, or mark rows as train.")
    return cleared


def _with_splits(rows: list[Row], folds: int | None, source: str) -> list[Row]:
    """Folds take in every row but the data's own test rows."""
    records = [row.record for row in rows]
    try:
        splits = ["test" if r.split == "test" else "train" for r in records] if folds else assign_splits(records)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    if "train" not in splits:
        raise InputError(f"{source}: has no train split. Choose other data, or mark rows as train.")
    return [Row(row.place, replace(row.record, split=split)) for row, split in zip(rows, splits, strict=True)]
