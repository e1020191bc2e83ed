"""Prints keyed citations as markers, and so turns keyed text into a draft."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

from cca_toolkit._papers.bibliographies.bibliography import Bibliography, Listed
from cca_toolkit._papers.bibliographies.keyed_text import (
    CitedKey,
    CrossReference,
    Form,
    Formula,
    KeyedCitation,
    Paragraph,
    Piece,
    words_of,
)
from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block, Draft, Entry, Tag
from cca_toolkit._papers.text_lines import Line
from cca_toolkit._papers.text_references import take_reference_lists
from cca_toolkit._records import Work

_KIND_OF_LABEL = re.compile(r"[^:_-]*(?=[:_-])|")
_CLOSING_PUNCTUATION = re.compile(r"[.,;:)](?:\s|\Z)")
_WORDS_OF_TITLE = 3


class MarkerPrinter:
    """`works` are the reference list, in order. `numbers` are what the labels of cross-references stand for."""

    def __init__(
        self, bibliography: Bibliography, works: list[Listed], numbers: dict[str, str], is_numbered: bool = False
    ) -> None:
        self._bibliography = bibliography
        self._works = list({id(work): work for work in works}.values())
        self._numbers = dict(numbers)
        self._undefined_labels: Counter[str] = Counter()
        self._is_numbered = is_numbered
        self._dates = _dates(self._works)
        self._labels = {id(work): work.label or str(place) for place, work in enumerate(self._works, 1)}

    def draft(self, work: Work, paragraphs: list[Paragraph]) -> Draft:
        blocks = [block for block in map(self._block, paragraphs) if any(map(str.isalnum, block.text)) or block.tags]
        if not self._works and not any(block.tags for block in blocks):
            return _with_typed_list(work, blocks)
        entries = [
            Entry(
                listed.reference,
                anchors=(str(listed.reference.id),),
                label=self._labels[id(listed)] if self._is_numbered else None,
                letter=self._dates[id(listed)][4:] if listed.reference.year else "",
            )
            for listed in self._works
        ]
        return Draft(work, blocks, entries)

    def _block(self, paragraph: Paragraph) -> Block:
        builder = BlockBuilder(paragraph.setting)
        for piece, following in pairwise([*paragraph.pieces, ""]):
            start = builder.length
            if isinstance(piece, str):
                if _CLOSING_PUNCTUATION.match(piece):
                    # A note or a label may have stood between the last word and its stop.
                    builder.drop_pending_space()
                builder.add(piece)
            elif isinstance(piece, KeyedCitation):
                is_closed = isinstance(following, str) and following.startswith(")")
                self._print(piece, builder, is_enclosed=is_closed and builder.ending().endswith("("))
            else:
                # As a formula, the number of an equation is not taken for a marker.
                builder.add(piece.text if isinstance(piece, Formula) else self._number(piece))
                if builder.length > start:
                    builder.formulas.append((start, builder.length))
        return builder.block()

    def _note(self, pieces: list[Piece]) -> str:
        return words_of([self._number(piece) if isinstance(piece, CrossReference) else piece for piece in pieces])

    def _number(self, reference: CrossReference) -> str:
        """Labels that the text does not define are counted as they come, each kind (`fig:`, `eq:`) by itself."""
        if reference.label not in self._numbers:
            kind = _KIND_OF_LABEL.findall(reference.label)[0]
            self._undefined_labels[kind] += 1
            self._numbers[reference.label] = str(self._undefined_labels[kind])
        return self._numbers[reference.label]

    def _print(self, citation: KeyedCitation, builder: BlockBuilder, is_enclosed: bool) -> None:
        by_number = self._is_numbered and citation.form not in (Form.AUTHORS, Form.YEAR)
        brackets = ""
        if citation.form is Form.PARENTHETICAL and (by_number or not is_enclosed):
            brackets = "[]" if by_number else "()"
        if builder.ending()[-1:].isalnum() or (not by_number and builder.ending().endswith((".", ","))):
            builder.add(" ")
        builder.add(brackets[:1])
        for index, cited in enumerate(citation.cited):
            if index:
                builder.add(", " if by_number else "; ")
            for text, is_marker in self._texts(cited, citation.form, by_number):
                start = builder.length
                builder.add(text)
                if is_marker:
                    work = self._bibliography.find(cited.key)
                    builder.tags.append(Tag(start, builder.length, (str(work.reference.id) if work else cited.key,)))
        builder.add(brackets[1:])

    def _texts(self, cited: CitedKey, form: Form, by_number: bool) -> Iterator[tuple[str, bool]]:
        """The stretches of text for one key, and whether each is the marker itself."""
        work = self._bibliography.find(cited.key)
        prefix, suffix = self._note(cited.prefix).lstrip(",; "), self._note(cited.suffix).strip(",; ")
        prefix, suffix = prefix and f"{prefix} ", suffix and f", {suffix}"
        if work is None:
            # A bare number would be linked to the entry at that place in the list.
            marker = cited.key if any(map(str.isalpha, cited.key)) else f"?{cited.key}"
        elif by_number:
            marker = self._labels[id(work)]
        elif form is Form.AUTHORS:
            marker = _names(work)
        elif form is Form.YEAR or cited.omits_authors:
            marker = self._dates[id(work)]
        elif form is Form.NARRATIVE:
            marker, prefix, suffix = f"{_names(work)} ({prefix}{self._dates[id(work)]}{suffix})", "", ""
        else:
            marker = f"{_names(work)}, {self._dates[id(work)]}"
        yield from ((prefix, False), (marker, True), (suffix, False))


def _names(work: Listed) -> str:
    authors = work.reference.authors
    if work.names:
        return work.names
    if not authors:
        return " ".join((work.reference.title or "Anonymous").split()[:_WORDS_OF_TITLE]).rstrip(".,:;")
    return f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)


def _dates(works: list[Listed]) -> dict[int, str]:
    """Works that would be printed alike get a letter each."""
    alike: dict[tuple[str, str], list[Listed]] = defaultdict(list)
    for work in works:
        alike[_names(work), work.date or str(work.reference.year or "n.d.")].append(work)
    dates = {}
    for (_, date), group in alike.items():
        needs_letters = date.isdecimal() and 1 < len(group) <= len(ascii_lowercase)
        for place, work in enumerate(group):
            dates[id(work)] = date + (ascii_lowercase[place] if needs_letters else "")
    return dates


def _with_typed_list(work: Work, blocks: list[Block]) -> Draft:
    """Authors who use no keys type their markers and their reference list."""
    lines = [Line(block.text, 0, True, level=1 if block.setting.place == "heading" else None) for block in blocks]
    text_lines, entries = take_reference_lists(lines)
    kept = set(map(id, text_lines))
    return Draft(work, [block for block, line in zip(blocks, lines, strict=True) if id(line) in kept], entries)
