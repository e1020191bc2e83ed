"""What both kinds of sheet do to choose their rows from a stream."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._records import Citation


@dataclass
class Shortlist:
    """The `size` records of lowest rank among those offered, and of those with one key only the lowest."""

    size: int
    _entries: dict[Hashable, tuple[float, Citation]] = field(default_factory=dict)

    def offer(self, key: Hashable, rank: float, record: Citation) -> None:
        if key not in self._entries or rank < self._entries[key][0]:
            self._entries[key] = (rank, record)
        if len(self._entries) > 2 * self.size:
            self._entries = dict(self._lowest())

    def ranked(self) -> list[tuple[float, Citation]]:
        return [entry for _, entry in self._lowest()]

    def _lowest(self) -> list[tuple[Hashable, tuple[float, Citation]]]:
        return sorted(self._entries.items(), key=lambda item: item[1][0])[: self.size]


def candidates(records: Iterable[Citation], count: int) -> Iterator[Citation]:
    """The records that have text to label."""
    if count < 1:
        raise UsageError(f"a sheet cannot have {count} rows. Ask for 1 or more.")
    for number, record in enumerate(records, 1):
        if record.predicted is None:
            raise InputError(f"{record.id or f'record {number}'}: has no prediction. Run `cca predict` on the records.")
        if record.sentence.strip():
            yield record


def as_sheet_row(record: Citation) -> Citation:
    """The row names the scheme of the label to come, so that training refuses a misspelt one."""
    return replace(record, label_scheme=record.scheme) if record.labels is None else record
