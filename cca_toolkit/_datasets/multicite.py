"""MultiCite: the same rows as citing sentences, as gold contexts and as windows, none of them split into sentences."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from cca_toolkit._datasets.published_rows import canonical_label, damaged, json_rows, sentences_of
from cca_toolkit._records import Citation, Discourse
from cca_toolkit._targets import find_target, overlapping_segment, strip_cite_tags
from cca_toolkit._text.markers import Span
from cca_toolkit._text.segments import find_segments

_LABELS = {
    "background": "Background",
    "motivation": "Motivation",
    "uses": "Uses",
    "extends": "Extends",
    "similarities": "Similarities",
    "differences": "Differences",
    "future_work": "FutureWork",
}

_RULE = r"-{20,}"
# Headings are in capitals. Stars beside a space or a digit are footnote and significance marks.
_HEADING = r"(?<!\S) \*\* (?!\s) (?P<heading> (?: </?cite> | [^a-z] )*? ) \*\* (?!\S)"
_SECTION_BREAK = re.compile(rf"{_RULE} | {_HEADING}", re.VERBOSE)

# A shorter sentence, such as a footnote's number, can occur in the gold text by chance.
_FEWEST_WORDS_TO_MATCH = 4
_ONE_DEV_PAPER_STAYS_IN = 3


class _Row(msgspec.Struct):
    id: str
    x: str | list[str]
    y: str

    @property
    def pieces(self) -> list[str]:
        return [piece.strip() for piece in ([self.x] if isinstance(self.x, str) else self.x) if piece.strip()]

    @property
    def text(self) -> str:
        return " ".join(self.pieces)


@dataclass(frozen=True)
class _Context:
    """Sentences as published, with their tags."""

    before: list[str]
    citance: str
    after: list[str]
    heading: str | None = None
    section_span: tuple[int, int] | None = None

    @property
    def sentences(self) -> list[str]:
        return [*self.before, self.citance, *self.after]


def read_contexts(citing_path: Path, gold_path: Path, window_path: Path | None = None) -> Iterator[Citation]:
    """The windows, or without `window_path` the gold contexts."""
    citing_rows, gold_rows = _rows_by_id(citing_path), _rows_by_id(gold_path)
    for place, row in json_rows(window_path or gold_path, _Row):
        citing = _citing_sentences(_same_row(citing_rows, row, citing_path))
        gold = _gold_context(_same_row(gold_rows, row, gold_path), citing)
        context = _split_around(row.text, gold) if window_path else gold
        yield _record(row, place, context, _gold_positions(context, gold), len(gold.sentences))


def read_windows(split: str, *paths: Path) -> Iterator[Citation]:
    """Wide windows are published only for dev and test, so most dev papers move to train. `paths` come in threes."""
    for first in range(0, len(paths), 3):
        from_dev = split == "dev" or first > 0
        for record in read_contexts(*paths[first : first + 3]):
            stays = zlib.crc32((record.paper or "").encode()) % _ONE_DEV_PAPER_STAYS_IN == 0
            if not from_dev or stays == (split == "dev"):
                yield record


def read_citances(citing_path: Path, gold_path: Path) -> Iterator[Citation]:
    """The citing sentences alone. They have a `gold_context` only where they are the whole of it."""
    gold_rows = _rows_by_id(gold_path)
    for place, row in json_rows(citing_path, _Row):
        citing = _citing_sentences(row)
        gold = _gold_context(_same_row(gold_rows, row, gold_path), citing)
        is_whole = citing.sentences == gold.sentences
        yield _record(row, place, citing, _gold_positions(citing, gold) if is_whole else None, len(gold.sentences))


def _rows_by_id(path: Path) -> dict[str, _Row]:
    return {row.id: row for _, row in json_rows(path, _Row)}


def _same_row(rows: dict[str, _Row], row: _Row, path: Path) -> _Row:
    if row.id not in rows:
        raise damaged(str(path), f"no row has the id {row.id}")
    return rows[row.id]


def _citing_sentences(row: _Row) -> _Context:
    """The citance is the first that tags a marker, since others tag only a mention such as "their parser"."""
    pieces = row.pieces or [""]
    index = next((index for index, piece in enumerate(pieces) if _tagged_segment(piece)), 0) if pieces[1:] else 0
    return _Context(pieces[:index], pieces[index], pieces[index + 1 :])


def _gold_context(row: _Row, citing: _Context) -> _Context:
    if citing.citance:
        return _split_around(row.text, citing)
    # With nothing tagged, the first sentence that cites anything is the best guess.
    sentences = _split(row.text, []) or [""]
    index = next((index for index, sentence in enumerate(sentences) if find_segments(sentence)), 0)
    return _Context(sentences[:index], sentences[index], sentences[index + 1 :])


def _split_around(text: str, known: _Context) -> _Context:
    """Splits a passage so that the sentences of a narrower view of it stay as they are."""
    # The windows that lack their citance stop short of it, so `partition` rightly puts them before it.
    head, found, tail = text.partition(known.citance) if known.citance else (text, "", "")
    breaks = list(_SECTION_BREAK.finditer(head))
    heading = breaks[-1]["heading"] if found and breaks else None
    before, after = _split(head, known.before), _split(tail, known.after)
    next_break = _SECTION_BREAK.search(tail)
    first = -len(_split(head[breaks[-1].end() :], known.before)) if breaks else -len(before)
    last = len(_split(tail[: next_break.start()], known.after)) if next_break else len(after)
    crosses_a_heading = (first, last) != (-len(before), len(after))
    return _Context(before, known.citance, after, heading, (first, last) if crosses_a_heading else None)


def _split(text: str, known_sentences: list[str]) -> list[str]:
    sentences = []
    for known in known_sentences:
        if match := re.search(rf"(?<!\S){re.escape(known)}(?!\S)", text) if known in text else None:
            sentences += [*_split(text[: match.start()], []), known]
            text = text[match.end() :]
    # `split` gives the captured headings at the odd places.
    return sentences + [sentence for run in _SECTION_BREAK.split(text)[::2] for sentence in sentences_of(run)]


def _gold_positions(context: _Context, gold: _Context) -> list[int]:
    gold_text = " ".join(gold.sentences)
    return [
        position
        for position, sentence in enumerate(context.sentences, -len(context.before))
        if sentence in gold.sentences or (sentence in gold_text and len(sentence.split()) >= _FEWEST_WORDS_TO_MATCH)
    ]


def _without_section_breaks(tagged: str) -> str:
    """For a citing sentence, which may itself be a heading and then keeps its words."""
    return _SECTION_BREAK.sub(lambda match: match["heading"] or "", tagged).strip()


def _plain(tagged: str) -> str:
    return strip_cite_tags(_without_section_breaks(tagged))[0].strip()


def _tagged_segment(tagged: str) -> Span | None:
    sentence, spans = strip_cite_tags(tagged)
    return next(filter(None, (overlapping_segment(sentence, span) for span in spans)), None)


def _record(row: _Row, place: str, context: _Context, gold_context: list[int] | None, gold_length: int) -> Citation:
    citance = _without_section_breaks(context.citance)
    segment = _tagged_segment(citance)
    labels = {canonical_label(label, _LABELS, place) for label in row.y.split()}
    record = Citation(
        id=row.id,
        paper=row.id.rpartition("_")[0],
        section=_plain(context.heading or "") or None,
        before=[_plain(sentence) for sentence in context.before],
        sentence=strip_cite_tags(citance)[0] if segment else citance,
        after=[_plain(sentence) for sentence in context.after],
        start=segment[0] if segment else None,
        end=segment[1] if segment else None,
        discourse=Discourse(section_span=context.section_span) if context.section_span else None,
        # The published order differs from folder to folder.
        labels=[label for label in _LABELS.values() if label in labels],
        gold_context=gold_context,
        extra={"gold_context_length": gold_length},
    )
    return find_target(record)[0]
