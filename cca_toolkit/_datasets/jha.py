"""Jha 2016: four sentences a row, each flagged as context or not. The second is the citance."""

import re
from collections.abc import Iterator
from pathlib import Path

from cca_toolkit._datasets.published_rows import damaged
from cca_toolkit._reading import read_text
from cca_toolkit._records import Citation
from cca_toolkit._targets import find_target

_COLUMNS = 13
_UNLABELLED = "0"
# The file has lost its brackets and most punctuation, so only its tags show where the markers are.
_SEGMENT = re.compile(r"<T?REF>.*?</T?REF>(?:[\s;,]*<T?REF>.*?</T?REF>)*")


def read_split(path: Path) -> Iterator[Citation]:
    """The distinct rows that were labelled and whose citance tags the target."""
    seen = set()
    for number, line in enumerate(read_text(path).split("\n"), 1):
        cells = line.rstrip("\r").split("\t")
        if not line.strip() or line in seen:
            continue
        seen.add(line)
        if len(cells) != _COLUMNS:
            raise damaged(f"{path}, line {number}", f"has {len(cells)} columns, not {_COLUMNS}")
        sentences, flags = cells[3:11:2], cells[4:11:2]
        if cells[11] == _UNLABELLED or "<TREF>" not in sentences[1]:
            continue
        before, citance, *after = (_bracketed(text, place == 1) for place, text in enumerate(sentences))
        after = after[: after.index("")] if "" in after else after
        present = range(-bool(before), len(after) + 1)
        record = Citation(
            paper=cells[0],
            before=[before] if before else [],
            sentence=citance,
            after=after,
            gold_context=[offset for offset in present if offset == 0 or flags[offset + 1] == "1"],
        )
        yield find_target(record)[0]


def _bracketed(text: str, is_citance: bool) -> str:
    def segment(match: re.Match[str]) -> str:
        plain = f"({re.sub('</?T?REF>', '', match[0]).replace(' ,', ',')})"
        return f"<cite>{plain}</cite>" if is_citance and "<TREF>" in match[0] else plain

    text = _SEGMENT.sub(segment, text).strip()
    return text + "." if text and not text.endswith(".") else text
