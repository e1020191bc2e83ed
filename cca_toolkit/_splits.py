"""Splits and folds that keep a paper, and a sentence, on one side."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from cca_toolkit._errors import InputError, warn
from cca_toolkit._fingerprints import sentence_key
from cca_toolkit._records import SPLITS, Citation

_SHARES = dict(zip(SPLITS, (0.65, 0.15, 0.20), strict=True))


def groups_of(records: Sequence[Citation], *, by_paper: bool = True) -> list[list[int]]:
    """Row numbers, grouped so that rows of one paper or with one sentence are together."""
    import numpy as np
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    first_rows: dict[tuple[str, str], int] = {}
    links = []
    for row, record in enumerate(records):
        links.append((row, first_rows.setdefault(("sentence", sentence_key(record)), row)))
        if by_paper and record.paper:
            links.append((row, first_rows.setdefault(("paper", record.paper), row)))
    graph = coo_matrix((np.ones(len(links)), tuple(zip(*links, strict=True))), shape=(len(records), len(records)))
    groups = defaultdict(list)
    for row, component in enumerate(connected_components(graph, directed=False)[1]):
        groups[component].append(row)
    return list(groups.values())


def assign_splits(records: Sequence[Citation]) -> list[str]:
    """A split for each record. Those given are kept; a missing dev split is cut from train."""
    given = {record.split for record in records} - {None}
    if not given:
        return _deal(records, _SHARES)
    splits = [record.split or "train" for record in records]
    train_rows = [row for row, split in enumerate(splits) if split == "train"]
    if train_rows and "dev" not in given:
        # Data that is all "train" has no splits to speak of.
        shares = {split: share for split, share in _SHARES.items() if split == "train" or split not in given}
        for row, split in zip(train_rows, _deal([records[row] for row in train_rows], shares), strict=True):
            splits[row] = split
    return splits


def assign_folds(records: Sequence[Citation], count: int) -> list[int]:
    return [int(fold) for fold in _deal(records, {str(fold): 1.0 for fold in range(count)})]


def _deal(records: Sequence[Citation], shares: dict[str, float]) -> list[str]:
    """Deals whole groups to the parts, each to the part that most lacks the group's labels.

    No seed enters, so that all runs on the same data share one split and can be combined.
    """
    groups = groups_of(records)
    if len(groups) < len(shares) or max(map(len, groups)) > 0.8 * len(records):
        groups, by_paper = groups_of(records, by_paper=False), groups
        if len(groups) > len(by_paper):
            warn("there are too few papers to split by paper, so the data is split by sentence.")
    if len(groups) < len(shares):
        raise InputError(f"{len(groups)} different sentences cannot be split {len(shares)} ways. Label more rows.")

    labels = [[label.casefold() for label in record.labels or [""]] for record in records]
    totals = Counter(label for row in labels for label in row)
    groups.sort(key=lambda rows: (-len(rows), _shuffling_key([records[row] for row in rows])))
    held: dict[str, Counter[str]] = {part: Counter() for part in shares}
    parts = [""] * len(records)
    for number, rows in enumerate(groups):
        counts = Counter(label for row in rows for label in labels[row])
        empty = [part for part in shares if not held[part]]
        candidates = empty if len(empty) >= len(groups) - number else list(shares)
        fullness = {
            part: sum(n * (held[part][label] + n / 2) / totals[label] for label, n in counts.items()) / shares[part]
            for part in candidates
        }
        part = min(candidates, key=lambda part: (fullness[part], held[part].total()))
        held[part] += counts
        for row in rows:
            parts[row] = part
    return parts


def _shuffling_key(group: list[Citation]) -> bytes:
    return hashlib.sha256(min(map(sentence_key, group)).encode()).digest()
