"""Short hashes that recognise a sentence, a row or a data set again without keeping its text.

Model folders store them, so they must never change.
"""

import hashlib
import re
from collections.abc import Iterable

import msgspec

from cca_toolkit._records import Citation

_NOT_LETTERS_OR_DIGITS = re.compile(r"[\W_]+")


def _bare(text: str) -> str:
    """Datasets differ in case, spacing and punctuation where the sentence is the same."""
    return _NOT_LETTERS_OR_DIGITS.sub("", text).lower()


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def sentence_key(record: Citation) -> str:
    return _short_hash(_bare(record.sentence))


def row_key(record: Citation) -> str:
    """The sentence's key, a colon, and where in the sentence the target is."""
    return f"{sentence_key(record)}:{len(_bare(record.sentence[: record.start or 0]))}"


def data_hash(records: Iterable[Citation]) -> str:
    digest = hashlib.sha256()
    for r in records:
        digest.update(msgspec.json.encode([r.section, r.before, r.sentence, r.after, r.start, r.end, r.labels]))
    return digest.hexdigest()
