"""`--cited`: the citations of chosen works."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cca_toolkit._errors import UsageError
from cca_toolkit._papers.reference_fields import find_doi
from cca_toolkit._records import Citation, Reference
from cca_toolkit._references.row import ReferenceUse
from cca_toolkit._text.patterns import ET_AL, YEAR

_AUTHORS_AND_YEAR = re.compile(rf"[(\[]?(?P<names>\D+?)[\s,(]*(?P<year>{YEAR})[a-z]?[)\]]?")
_BETWEEN_NAMES = re.compile(rf"{ET_AL}|[,;&]|\sand\s")
_WORD = re.compile(r"[^\W_]+")
_KEY_DECORATION = re.compile(r"^(?:@|\[|pmid:?\s*)|\]$")


def cited_filter(queries: Iterable[str]) -> Callable[[Citation | ReferenceUse], bool]:
    """A test of whether a record or row cites one of the works. Without queries, everything passes.

    A query is a DOI, a PMID, the paper's own key, words of the title in their order, or author and year.
    """
    parsed = [_Query.parse(query) for query in ([queries] if isinstance(queries, str) else queries)]

    def is_wanted(item: Citation | ReferenceUse) -> bool:
        if not parsed:
            return True
        references = item.references if isinstance(item, Citation) else [item.reference]
        if isinstance(item, Citation) and not references:
            references = [Reference(raw=item.segment)]
        return any(query.matches(reference) for query in parsed for reference in references)

    return is_wanted


def plain_words(text: str) -> str:
    """The words without case, accents or punctuation, with a space on each side of each."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return f" {' '.join(_WORD.findall(''.join(c for c in decomposed if not unicodedata.combining(c))))} "


@dataclass(frozen=True)
class _Query:
    key: str
    doi: str | None
    words: str
    names: list[str]
    year: int | None

    @classmethod
    def parse(cls, text: str) -> "_Query":
        text = text.strip()
        if not plain_words(text).strip():
            raise UsageError(f"--cited {text!r} names no work. Give a DOI, a key, a title, or an author and a year.")
        dated = _AUTHORS_AND_YEAR.fullmatch(text)
        names = [plain_words(name) for name in _BETWEEN_NAMES.split(dated["names"])] if dated else []
        return cls(
            key=_KEY_DECORATION.sub("", text.casefold()),
            doi=find_doi(text.casefold()),
            words=plain_words(text),
            names=[name for name in names if len(name.strip()) > 1],
            year=int(dated["year"]) if dated else None,
        )

    def matches(self, reference: Reference) -> bool:
        if self.doi:
            return self.doi == find_doi((reference.doi or reference.raw or "").casefold())
        if self.key in ((reference.id or "").casefold(), reference.pmid):
            return True
        # A bare number is a key. As a word it would match years, volumes and pages.
        if self.key.isdecimal():
            return False
        return self.words in plain_words(reference.title or reference.raw or "") or self._is_by(reference)

    def _is_by(self, reference: Reference) -> bool:
        if not self.names:
            return False
        if not reference.authors:
            raw = plain_words(reference.raw or "")
            return all(name in raw for name in self.names) and f" {self.year}" in raw
        authors = [plain_words(author) for author in reference.authors]
        return (
            reference.year == self.year
            and self.names[0] in authors[0]
            and all(any(name in author for author in authors) for name in self.names[1:])
        )
