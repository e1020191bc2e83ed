"""From S2ORC's text and offsets to blocks."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block, Draft, Tag
from cca_toolkit._papers.paper import Setting
from cca_toolkit._text.labels import number_keys
from cca_toolkit._text.markers import LabelKey

_NUMBER_IN_KEY = re.compile(r"(?:BIBREF|b)(\d{1,5})")


class CitationSpan(NamedTuple):
    """`shown` replaces the text, where that is only a placeholder."""

    start: int
    end: int
    target: str | None
    shown: str | None = None


def block_of(text: str, spans: Iterable[CitationSpan], setting: Setting) -> Block:
    """Spans that repeat or overlap make one tag, and those outside the text make none."""
    builder = BlockBuilder(setting)
    done = 0
    for span in sorted((span for span in spans if _may_cite(span, text)), key=lambda span: (span.start, -span.end)):
        if span.start >= done:
            builder.add(text[done : span.start])
            # The bulk files drop the space between a word and a name that cites.
            builder.add(" " if text[span.start - 1 : span.start].islower() and text[span.start].isupper() else None)
            builder.tags.append(Tag(builder.length, builder.length, ()))
            done = span.start
        if span.end > done:
            builder.add(span.shown or text[done : span.end])
            done = span.end
        tag = builder.tags[-1]
        tag.end = builder.length
        if span.target and span.target not in tag.targets:
            tag.targets += (span.target,)
    builder.add(text[done:])
    block = builder.block()
    block.superscripts = None
    return block


def _may_cite(span: CitationSpan, text: str) -> bool:
    """GROBID also marks words in brackets, such as an editor's `[sic]`, and finds no entry for them."""
    is_inside = 0 <= span.start < span.end <= len(text)
    return is_inside and (span.target is not None or any(map(str.isdigit, text[span.start : span.end])))


def number_in(key: str) -> int | None:
    numbered = _NUMBER_IN_KEY.fullmatch(key)
    return int(numbered[1]) if numbered else None


def label_by_tags(draft: Draft) -> None:
    """Where cited entries are missing, numbers the others, lest counting through the list reach a neighbour."""
    present = {entry.anchors[0] for entry in draft.entries}
    offsets: Counter[int] = Counter()
    missing = set()
    for block in draft.blocks:
        for tag in block.tags:
            key = next(iter(number_keys(block.text, tag.start, tag.end)), None)
            if isinstance(key, LabelKey) and tag.targets and (number := number_in(tag.targets[0])) is not None:
                offsets[int(key.label) - number] += 1
                if tag.targets[0] not in present:
                    missing.add(int(key.label))
    if missing:
        offset = offsets.most_common(1)[0][0]
        for entry in draft.entries:
            number = number_in(entry.anchors[0])
            entry.label = None if number is None or number + offset in missing else str(number + offset)
