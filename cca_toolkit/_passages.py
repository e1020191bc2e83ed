"""Citations in a bare piece of text, which has no reference list and no headings."""

import re
from collections.abc import Iterator

from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation, Discourse
from cca_toolkit._targets import PLACEHOLDER, strip_cite_tags
from cca_toolkit._text.segments import find_segments
from cca_toolkit._text.sentences import split_sentences

_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")


def citations_in(text: str, *, marked_only: bool = False) -> Iterator[tuple[int, Citation]]:
    """Each segment's record, after the offset of its sentence. Blank lines part paragraphs.

    With `marked_only`, spans in `<cite>` tags and placeholders are the targets if there are any, and the offsets
    index the text without those tags.
    """
    marked: list[tuple[int, int]] = []
    if marked_only:
        text, marked = strip_cite_tags(text)
        marked = sorted([*marked, *(match.span() for match in PLACEHOLDER.finditer(text))])
    for paragraph in _PARAGRAPH.finditer(text):
        shift = paragraph.start()
        spans = [(start + shift, end + shift) for start, end in split_sentences(paragraph[0])]
        sentences = [text[start:end] for start, end in spans]
        for position, ((offset, end), sentence) in enumerate(zip(spans, sentences, strict=True)):
            targets = [(first - offset, min(last, end) - offset) for first, last in marked if offset <= first < end]
            for first, last in targets if marked else ((each.start, each.end) for each in find_segments(sentence)):
                yield (
                    offset,
                    Citation(
                        before=sentences[max(position - SENTENCES_BEFORE, 0) : position],
                        sentence=sentence,
                        after=sentences[position + 1 : position + 1 + SENTENCES_AFTER],
                        start=first,
                        end=last,
                        discourse=Discourse(
                            position=position, opening=sentences[0] if position > SENTENCES_BEFORE else None
                        ),
                    ),
                )
