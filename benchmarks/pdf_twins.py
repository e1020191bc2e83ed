"""The PDFs that also exist as JATS or TEI, and where a citation from one stands in the other's text."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from jats_truth import letters_and_digits

from cca_toolkit import Citation

ANCHOR = 24


def papers_folder() -> Path:
    folder = Path(os.environ.get("CCA_PAPERS", ""))
    if not any(folder.glob("pdf/*.pdf")):
        sys.exit("Set CCA_PAPERS to a folder that has PDFs in pdf/, and their twins of the same name in jats/ or tei/.")
    return folder


def twins(kind: str) -> list[tuple[Path, Path]]:
    folder = papers_folder()
    pairs = [(pdf, twin) for pdf in sorted(folder.glob("pdf/*.pdf")) for twin in folder.glob(f"{kind}/{pdf.stem}.*xml")]
    if not pairs:
        sys.exit(f"No PDF in {folder} has a twin in {kind}/.")
    return pairs


def places_in(body: str, citation: Citation) -> Iterator[tuple[int, int]]:
    """Where the segment may stand in `body`, a text's letters and digits, by the words on either side of it."""
    before = letters_and_digits("".join(citation.before) + citation.sentence[: citation.start])[-ANCHOR:]
    after = letters_and_digits(citation.sentence[citation.end :] + "".join(citation.after))[:ANCHOR]
    length = len(letters_and_digits(citation.segment))
    if len(before) * 2 >= ANCHOR:
        yield from ((found.end(), found.end() + length) for found in re.finditer(re.escape(before), body))
    if len(after) * 2 >= ANCHOR:
        yield from ((found.start() - length, found.start()) for found in re.finditer(re.escape(after), body))


def words_of(text: str) -> set[str]:
    """Without case or accents."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return set(re.findall(r"[a-z]{3,}|\d{4}", plain.lower()))
