"""Mentions of a cited work that have no marker, as records of their own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cca_toolkit._records import Citation
from cca_toolkit.rules._coreference import chain_of, name_pattern, referent_of
from cca_toolkit.rules._paper_names import work_key
from cca_toolkit.rules._tokens import mask_sentence

_FIRST_WORD = re.compile(r"\w+")


class Placed(NamedTuple):
    """A record, and the number of its sentence in the paper."""

    number: int
    record: Citation


def implicit_mentions(
    sentences: Sequence[Citation], explicit: Sequence[Placed], introduced: Sequence[list[str]]
) -> list[Placed]:
    """One for each work and sentence, unless that sentence cites the work anyway.

    `sentences` holds a record without a target for every sentence of the paper.
    """
    cited = {(number, key) for number, record in explicit for key in work_key(record)}
    mentions = []
    for number, span, source in (*_by_name(sentences, explicit, introduced), *_by_anaphor(sentences, explicit)):
        keys = {(number, key) for key in work_key(source)}
        if not keys <= cited:
            cited |= keys
            start, end = span
            record = replace(sentences[number], implicit=True, start=start, end=end, references=source.references)
            mentions.append(Placed(number, record))
    return mentions


def _by_anaphor(
    sentences: Sequence[Citation], explicit: Sequence[Placed]
) -> Iterator[tuple[int, tuple[int, int], Citation]]:
    following: dict[int, list[int]] = {}
    for number, record in explicit:
        if number not in following:
            following[number] = _numbers_after(number, sentences)
        masked = {0: mask_sentence(record.sentence, (record.start or 0, record.end or 0))}
        masked |= {offset: mask_sentence(sentences[n].sentence) for offset, n in enumerate(following[number], 1)}
        # A name that only this citance has is as likely a gene's as a method's.
        for mention in chain_of(referent_of(masked[0]), masked):
            if mention.kind not in ("marker", "name"):
                yield following[number][mention.sentence - 1], (mention.start, mention.end), record


def _numbers_after(number: int, sentences: Sequence[Citation]) -> list[int]:
    """The sentences that follow directly, with no heading, figure or table between."""
    pairs = zip(sentences[number].after, sentences[number + 1 : number + 4], strict=False)
    count = next((n for n, (text, other) in enumerate(pairs) if text != other.sentence), len(sentences[number].after))
    return list(range(number + 1, number + 1 + count))


def _by_name(
    sentences: Sequence[Citation], explicit: Sequence[Placed], introduced: Sequence[list[str]]
) -> Iterator[tuple[int, tuple[int, int], Citation]]:
    """Names are looked up by their first word, which keeps the time linear in the paper's length."""
    by_first_word: dict[str, dict[str, Placed]] = defaultdict(dict)
    for placed, names in zip(explicit, introduced, strict=True):
        for name in names:
            if first := _FIRST_WORD.search(name):
                by_first_word[first[0]].setdefault(name, placed)
    for number, sentence in enumerate(sentences):
        for word in dict.fromkeys(_FIRST_WORD.findall(sentence.sentence)):
            for name, (since, source) in by_first_word.get(word, {}).items():
                if since < number and (match := name_pattern((name,)).search(sentence.sentence)):
                    yield number, match.span(), source
