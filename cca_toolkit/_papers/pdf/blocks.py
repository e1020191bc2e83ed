"""The text of paragraphs, with their superscripts and links, and without their footnote marks."""

import re
from collections import Counter
from itertools import pairwise

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block
from cca_toolkit._papers.pdf.lines import CELL_BREAK
from cca_toolkit._papers.pdf.links import ListLinks
from cca_toolkit._papers.pdf.paragraphs import Paragraph
from cca_toolkit._papers.pdf.sheets import Destination
from cca_toolkit._papers.text_lines import mark_broken_words, space_between
from cca_toolkit._text.markers import Span

_FEWEST_CITATIONS = 10
_MARK = re.compile(r"\d{1,3}(?!\d)|[*∗⋆†‡§¶]{1,3}")
_BEFORE_MARK = re.compile(r"(?:[^\W\d_]{3}|[^\d\s][.,;:!?”’]|[)\]][.,;:]?|\d[.,;:])\Z")
_AFTER_STOP = re.compile(r"\D[.,;:!?”]\Z")


def blocks_of(
    paragraphs: list[Paragraph], links: ListLinks, vocabulary: Counter[str], is_list_numbered: bool
) -> list[Block]:
    mark_broken_words([line for paragraph in paragraphs for line in paragraph.lines], vocabulary)
    notes = {
        (paragraph.lines[0].page, mark[0])
        for paragraph in paragraphs
        if paragraph.setting.place == "footnote" and (mark := _MARK.match(paragraph.lines[0].text))
    }
    if is_list_numbered and _cites_by_superscript(paragraphs, notes):
        notes = {(page, mark) for page, mark in notes if not mark.isdecimal()}
    blocks = (_block(paragraph, links, notes, is_list_numbered) for paragraph in paragraphs)
    return [block for block in blocks if block.text]


def _cites_by_superscript(paragraphs: list[Paragraph], notes: set[tuple[int, str]]) -> bool:
    """Then numbered footnotes belong to the authors' names, and a raised number in the text is a citation."""
    after_words = Counter(
        (line.page, mark[0]) in notes
        for paragraph in paragraphs
        for line in paragraph.lines
        for before, run in pairwise(line.runs)
        if run.is_raised and (mark := _MARK.match(run.text.strip())) and _BEFORE_MARK.search(before.text[-3:])
    )
    return after_words[False] > max(_FEWEST_CITATIONS, 3 * after_words[True])


def _block(paragraph: Paragraph, links: ListLinks, notes: set[tuple[int, str]], is_list_numbered: bool) -> Block:
    builder = BlockBuilder(paragraph.setting)
    linked: list[tuple[Span, Destination]] = []
    cell_break = " | " if paragraph.setting.place == "table" else " "
    for line, following in zip(paragraph.lines, [*paragraph.lines[1:], None], strict=True):
        if not line.runs:
            builder.add(line.text)
        for run in line.runs:
            text = run.text.replace(CELL_BREAK, cell_break)
            if run is line.runs[-1] and line.breaks_word and following:
                text = text[:-1]
            if run.is_raised and _MARK.fullmatch(mark := text.strip()):
                ending = builder.ending()
                calls_note = (line.page, mark) in notes and (not ending or _BEFORE_MARK.search(ending))
                # Where no entry has a number, one after a stop calls an endnote, and would hide the sentence's end.
                if calls_note or (not is_list_numbered and _AFTER_STOP.search(ending)):
                    continue
            start = builder.length
            builder.add(text)
            if run.is_raised:
                builder.superscripts.append((start, builder.length))
            if run.link:
                linked.append(((start, builder.length), run.link))
        if following:
            builder.add(space_between(line, following))
    block = builder.block()
    block.tags = links.tags(block.text, linked)
    block.numbering = links.numbering_at(paragraph.lines[0])
    return block
