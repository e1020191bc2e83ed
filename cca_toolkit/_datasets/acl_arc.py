"""ACL-ARC as SciBERT was tested on it: tokenised sentences with no target marked."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from cca_toolkit._datasets.published_rows import canonical_label, json_rows
from cca_toolkit._records import Citation
from cca_toolkit._targets import find_target

_LABELS = {label: label for label in ("Background", "CompareOrContrast", "Extends", "Future", "Motivation", "Uses")}


class _Row(msgspec.Struct):
    text: str
    label: str


def read_split(path: Path) -> Iterator[Citation]:
    for place, row in json_rows(path, _Row):
        # No warning about several segments: nobody could act on it.
        record, _ = find_target(Citation(sentence=row.text, labels=[canonical_label(row.label, _LABELS, place)]))
        yield record
