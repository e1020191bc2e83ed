"""MultiCite's full-text file: whole papers, with the sentences that cite one work and their contexts by label."""

import re
from collections.abc import Iterator

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._reading import ascii_opening, decode_text
from cca_toolkit._record_files import Row
from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation
from cca_toolkit._targets import strip_cite_tags, widen_to_segment

_LABELS = {
    "@BACK@": "Background",
    "@MOT@": "Motivation",
    "@USE@": "Uses",
    "@EXT@": "Extends",
    "@SIM@": "Similarities",
    "@DIF@": "Differences",
    "@FUT@": "FutureWork",
}
_UNSURE = "@UNSURE@"
_OPENING = re.compile(
    r'\s* \{ \s* "[^"]*" \s*:\s* \{ \s* "[xy]" \s*: .*? "(?:sent_id|gold_contexts)"', re.DOTALL | re.VERBOSE
)
_MENTION_TAG = re.compile(r"<(/?)span\b[^>]*>")

SentenceId = str | int


class _Sentence(msgspec.Struct):
    sent_id: SentenceId
    text: str


class _Marks(msgspec.Struct):
    gold_contexts: list[list[SentenceId]] = []
    cite_sentences: list[SentenceId] = []


class _Paper(msgspec.Struct):
    x: list[_Sentence]
    y: dict[str, _Marks]


def is_multicite_papers(head: bytes) -> bool:
    return _OPENING.match(ascii_opening(head)) is not None


def rows_of_multicite_papers(data: bytes, name: str) -> list[Row]:
    """A row for each citing sentence, with the labels of all the contexts that it is in."""
    try:
        papers = msgspec.json.decode(decode_text(data, name), type=dict[str, _Paper])
    except msgspec.DecodeError as error:
        raise InputError(
            f"{name}: looks like MultiCite's full texts, but is damaged ({error}). Fetch it again."
        ) from error
    return [row for key, paper in papers.items() for row in _rows(key, paper, f"{name}, paper {key}")]


def _rows(key: str, paper: _Paper, place: str) -> Iterator[Row]:
    sentences = [strip_cite_tags(_MENTION_TAG.sub(r"<\1cite>", sentence.text)) for sentence in paper.x]
    for citance, (labels, context) in sorted(_marks_by_citance(paper, place).items()):
        text, mentions = sentences[citance]
        start, end = widen_to_segment(text, mentions[0]) if mentions else (0, len(text))
        first, last = min(citance - SENTENCES_BEFORE, *context), max(citance + SENTENCES_AFTER, *context)
        record = Citation(
            id=f"{key}#{paper.x[citance].sent_id}",
            paper=key,
            before=[text for text, _ in sentences[max(first, 0) : citance]],
            sentence=text,
            after=[text for text, _ in sentences[citance + 1 : last + 1]],
            start=start,
            end=end,
            labels=[label for label in _LABELS.values() if label in labels] or None,
            label_scheme="multicite",
            gold_context=sorted(number - citance for number in context),
        )
        yield Row(place, record)


def _marks_by_citance(paper: _Paper, place: str) -> dict[int, tuple[set[str], set[int]]]:
    numbers = {sentence.sent_id: number for number, sentence in enumerate(paper.x)}
    found: dict[int, tuple[set[str], set[int]]] = {}
    for tag, marks in paper.y.items():
        if tag not in _LABELS and tag != _UNSURE:
            raise InputError(f"{place}: {tag!r} is not a label of MultiCite. Use one of {', '.join(_LABELS)}.")
        for named in (each for ids in (marks.cite_sentences, *marks.gold_contexts) for each in ids):
            if named not in numbers:
                raise InputError(
                    f"{place}: {tag} names the sentence {named}, which the paper lacks. Fetch the file again."
                )
        citing = {numbers[each] for each in marks.cite_sentences}
        contexts = [{numbers[each] for each in ids} for ids in marks.gold_contexts if ids]
        for context in (*contexts, *({number} for number in citing)):
            for citance in context & citing or {min(context)}:
                labels, sentences = found.setdefault(citance, (set(), set()))
                labels.add(_LABELS.get(tag, ""))
                sentences |= context
    return found
