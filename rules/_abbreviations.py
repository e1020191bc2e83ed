"""Acronyms and their long forms, by scispaCy's detector."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from cca_toolkit._errors import UsageError

if TYPE_CHECKING:
    from spacy.language import Language


def synonyms_in(passages: Iterable[str]) -> dict[str, list[str]]:
    """For each acronym and each long form, in lower case, the other one."""
    synonyms: dict[str, dict[str, None]] = defaultdict(dict)
    with warnings.catch_warnings():
        # The detector warns of an empty matcher on every passage that defines nothing.
        warnings.filterwarnings("ignore", r"\[W036\]")
        docs = list(_pipeline().pipe(passage for passage in passages if "(" in passage))
    for acronym in (acronym for doc in docs for acronym in doc._.abbreviations):
        short, long = acronym.text, acronym._.long_form.text
        synonyms[short.lower()][long] = synonyms[long.lower()][short] = None
    return {name: list(others) for name, others in synonyms.items()}


@cache
def _pipeline() -> "Language":
    import spacy

    try:
        import scispacy.abbreviation  # noqa: F401
    except ImportError as error:
        raise UsageError('finding abbreviations needs scispaCy. Install it with: pip install ".[sci]"') from error
    pipeline = spacy.blank("en")
    pipeline.add_pipe("abbreviation_detector")
    return pipeline
