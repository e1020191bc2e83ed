"""A data set as a model is given it."""

from collections import Counter
from typing import NamedTuple

from cca_toolkit._fingerprints import row_key
from cca_toolkit._records import SPLITS, Citation
from cca_toolkit._schemes import Scheme


class Gold(NamedTuple):
    """Records that each have a split. Without a scheme they teach only contexts."""

    source: str
    digest: str
    scheme: Scheme | None
    records: list[Citation]

    def part(self, split: str) -> list[Citation]:
        return [record for record in self.records if record.split == split]

    def sizes(self) -> Counter[str]:
        return Counter(record.split or "" for record in self.records)

    def row_keys(self) -> dict[str, list[str]]:
        return {split: sorted(map(row_key, records)) for split in SPLITS if (records := self.part(split))}
