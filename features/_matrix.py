"""From named features to the sparse matrix that LightGBM reads."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_matrix

from cca_toolkit.features._groups import Features


def vocabulary_of(rows: Iterable[Features], min_rows: int) -> list[str]:
    counts = Counter(name for row in rows for name in row)
    return sorted(name for name, count in counts.items() if count >= min_rows)


def columns_of(vocabulary: Sequence[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(vocabulary)}


def to_matrix(rows: Iterable[Features], columns: Mapping[str, int]) -> csr_matrix:
    """Features that have no column are left out."""
    values: list[float] = []
    indices: list[int] = []
    row_starts = [0]
    for row in rows:
        known = [name for name in row if name in columns]
        indices += [columns[name] for name in known]
        values += [row[name] for name in known]
        row_starts.append(len(indices))
    return csr_matrix((values, indices, row_starts), shape=(len(row_starts) - 1, len(columns)), dtype=np.float32)
