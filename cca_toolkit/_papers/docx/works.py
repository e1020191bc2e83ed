"""The works that a document's fields cite, and their places in its printed reference list."""

import re
import unicodedata
from collections import defaultdict

from cca_toolkit._papers.draft import Block, Entry
from cca_toolkit._records import Reference, Work
from cca_toolkit._text.labels import number_keys
from cca_toolkit._text.markers import LabelKey

_WORD = re.compile(r"[^\W_]+")
_OPENING_WORDS = 6


class CitedWorks:
    """Each citation carries its own copy of a work, under an id that may repeat or differ from the last."""

    def __init__(self) -> None:
        self._anchors: dict[tuple[str, str, int | None], str] = {}
        self._works: dict[str, Reference] = {}

    def anchor_of(self, work: Reference) -> str:
        identity = (_letters(work.title), _letters(next(iter(work.authors), None)), work.year)
        anchor = self._anchors.setdefault(identity, f"field{len(self._anchors)}")
        self._works.setdefault(anchor, work)
        return anchor

    def joined_with(self, printed: list[Entry], blocks: list[Block]) -> list[Entry]:
        """The printed entries with the fields of their works, and then the works that are not printed."""
        index = _PrintedIndex(printed)
        labels_shown = _labels_shown(blocks)
        entries = list(printed)
        for anchor, work in self._works.items():
            entry = index.find(work, labels_shown[anchor])
            if entry is None:
                work.id = f"b{len(entries)}"
                entries.append(entry := Entry(work))
            for name in Work.__struct_fields__:
                setattr(entry.reference, name, getattr(work, name) or getattr(entry.reference, name))
            entry.anchors += (anchor,)
        return entries


class _PrintedIndex:
    def __init__(self, printed: list[Entry]) -> None:
        self._by_label = {entry.label: entry for entry in printed}
        self._by_doi = {entry.reference.doi.lower(): entry for entry in printed if entry.reference.doi}
        self._by_word: dict[str, list[Entry]] = defaultdict(list)
        self._letters = {id(entry): _letters(entry.reference.raw) for entry in printed}
        for entry in printed:
            opening = " ".join([*entry.reference.authors[:1], entry.reference.raw or ""])
            for word in set(_words(opening)[:_OPENING_WORDS]):
                self._by_word[word].append(entry)

    def find(self, work: Reference, labels: list[str]) -> Entry | None:
        """By the DOI or the title or, as some styles print neither, by the first author and the year."""
        if work.doi and work.doi.lower() in self._by_doi:
            return self._by_doi[work.doi.lower()]
        words = _words(work.authors[0] if work.authors else work.title)[:_OPENING_WORDS]
        named = min((self._by_word.get(word, []) for word in words), key=len, default=[])
        numbered = [self._by_label[label] for label in labels if label in self._by_label]
        title, author, year = _letters(work.title), "".join(words[-1:]), str(work.year or "")
        for candidates in (numbered, named):
            texts = [(entry, self._letters[id(entry)]) for entry in candidates]
            dated = [(entry, text) for entry, text in texts if year in text and author in text]
            titled = [entry for entry, text in dated or texts if title and title in text]
            if titled:
                return min(titled, key=lambda entry: _letters(entry.reference.title) != title)
            if len(dated) == 1 and not dated[0][0].anchors:
                return dated[0][0]
        return None


def _labels_shown(blocks: list[Block]) -> dict[str, list[str]]:
    """For each work, the numbers that its shortest marker prints."""
    shown: dict[str, list[str]] = defaultdict(list)
    for block in blocks:
        for tag in block.tags:
            labels = [key.label for key in number_keys(block.text, tag.start, tag.end) if isinstance(key, LabelKey)]
            for anchor in tag.targets if labels else ():
                shown[anchor] = min(shown[anchor] or labels, labels, key=len)
    return shown


def _words(text: str | None) -> list[str]:
    """Without case or accents."""
    decomposed = unicodedata.normalize("NFKD", (text or "").casefold())
    return _WORD.findall("".join(each for each in decomposed if not unicodedata.combining(each)))


def _letters(text: str | None) -> str:
    return "".join(_words(text))
