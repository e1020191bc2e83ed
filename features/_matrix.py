"""From named features to the sparse matrix that LightGBM reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix

from cca_toolkit.features._groups import Features


def vocabulary_of(rows: Iterable[Features], min_rows: int) -> list[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for group, features in row.items():
            counts[group].update(features.keys())
    return sorted(f"{group}:{name}" for group, names in counts.items() for name, n in names.items() if n >= min_rows)


class Columns:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self._by_group: dict[str, dict[str, int]] = defaultdict(dict)
        for column, feature in enumerate(vocabulary):
            group, _, name = feature.partition(":")
            self._by_group[group][name] = column

    def matrix(self, rows: Iterable[Features]) -> csr_matrix:
        """Features that have no column are left out."""
        values: list[float] = []
        indices: list[int] = []
        row_starts = [0]
        for row in rows:
            for group, features in row.items():
                columns = self._by_group[group]
                known = list(filter(columns.__contains__, features))
                indices += map(columns.__getitem__, known)
                values += map(features.__getitem__, known)
            row_starts.append(len(indices))
        shape = (len(row_starts) - 1, len(self.vocabulary))
        return csr_matrix((values, indices, row_starts), shape=shape, dtype=np.float32)
