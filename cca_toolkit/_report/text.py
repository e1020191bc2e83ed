"""A paper's text in blocks, with each record's segment in its place."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cca_toolkit._records import Citation
from cca_toolkit._references.digest import Paragraph

_SentenceKey = tuple[str | None, str, str]


class Piece(NamedTuple):
    text: str
    record: int | None = None
    """The number of the record whose segment this is."""


class Block(NamedTuple):
    place: str
    pieces: list[Piece]
    depth: int = 0
    """Of a heading, from 0."""


def text_blocks(
    paragraphs: Sequence[Paragraph], records: Sequence[Citation], only: Collection[int] | None = None
) -> list[Block]:
    """Records that are in none of the paragraphs follow them as bare citances. `only` narrows the text to some."""
    occurrences = _occurrences(records)
    placed = []
    for paragraph in paragraphs:
        waiting = (occurrences.get((paragraph.section, paragraph.place, each)) for each in paragraph.sentences)
        placed.append((paragraph, [queue.popleft() if queue else [] for queue in waiting]))
    for numbers in sorted(numbers for queue in occurrences.values() for numbers in queue):
        record = records[numbers[0]]
        placed.append((Paragraph(record.section, record.place, [record.sentence]), [numbers]))

    blocks: list[Block] = []
    outline = _Outline()
    for paragraph, numbers_by_sentence in placed:
        if only is not None:
            numbers_by_sentence = [[n for n in numbers if n in only] for numbers in numbers_by_sentence]
            if not any(numbers_by_sentence):
                continue
        pieces = [
            piece
            for sentence, numbers in zip(paragraph.sentences, numbers_by_sentence, strict=True)
            for piece in _pieces(sentence, numbers, records)
        ]
        blocks += outline.blocks_up_to(paragraph, pieces)
    return blocks


def _occurrences(records: Sequence[Citation]) -> dict[_SentenceKey, deque[list[int]]]:
    """The records' numbers by sentence. A sentence that is printed twice has a list for each time."""
    found: dict[_SentenceKey, deque[list[int]]] = defaultdict(deque)
    for key, run in groupby(enumerate(records), lambda pair: (pair[1].section, pair[1].place, pair[1].sentence)):
        seen: set[Hashable] = set()
        for number, record in run:
            target = (record.start, record.implicit, *(each.id for each in record.references))
            if not seen or target in seen:
                found[key].append([])
                seen = set()
            seen.add(target)
            found[key][-1].append(number)
    return found


def _pieces(sentence: str, numbers: list[int], records: Sequence[Citation]) -> Iterator[Piece]:
    """Where segments overlap, the later one gets what is left, which may be nothing but its tag."""
    done = 0
    for number in sorted(numbers, key=lambda n: records[n].start or 0):
        start, end, _ = slice(records[number].start, records[number].end).indices(len(sentence))
        start, end = max(start, done), max(start, end, done)
        yield Piece(sentence[done:start])
        yield Piece(sentence[start:end], number)
        done = end
    yield Piece(sentence[done:] + " ")


class _Outline:
    """Supplies the headings that the text lacks, from the paragraphs' section paths."""

    def __init__(self) -> None:
        # None is a printed heading, which the paths may spell without its number.
        self._open: list[str | None] = []

    def blocks_up_to(self, paragraph: Paragraph, pieces: list[Piece]) -> Iterator[Block]:
        path = paragraph.section.split(" > ") if paragraph.section else []
        shared = 0
        while shared < min(len(path), len(self._open)) and self._open[shared] in (None, path[shared]):
            shared += 1
        for depth in range(shared, len(path)):
            yield Block("heading", [Piece(path[depth])], depth)
        if paragraph.place == "heading":
            self._open = [*path, None]
        elif path:
            self._open = [*path]
        yield Block(paragraph.place, pieces, len(path))
