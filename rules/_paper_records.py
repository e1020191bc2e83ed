"""A paper's citations as records, with what the rules need from the rest of the paper."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace as with_fields

from msgspec.structs import replace

from cca_toolkit._papers import Paper, citations_of
from cca_toolkit._papers.paper import LinkedSegment
from cca_toolkit._records import SENTENCES_BEFORE, Citation, Discourse
from cca_toolkit.rules._abbreviations import synonyms_in
from cca_toolkit.rules._implicit import Placed, implicit_mentions
from cca_toolkit.rules._paper_names import WorkKey, names_introduced, work_key

_MOST_NAMES = 8


def records_of(paper: Paper, *, implicit: bool = False, abbreviations: bool = False) -> list[Citation]:
    """In reading order. Implicit mentions are numbered apart, so that they leave the other ids as they are."""
    citations = citations_of(paper)
    synonyms = synonyms_in(passage.text for passage in paper.passages) if abbreviations else {}
    introduced = names_introduced(citations, synonyms)
    names: dict[WorkKey, list[str]] = defaultdict(list)
    placed = []
    for citation, (number, discourse), new_names in zip(citations, _places(paper), introduced, strict=True):
        known = names[work_key(citation)]
        known += new_names
        citation.discourse = replace(discourse, names=known[:_MOST_NAMES])
        placed.append(Placed(number, citation))
    if not implicit:
        return citations

    mentions = sorted(implicit_mentions(_every_sentence(paper), placed, introduced), key=_reading_order)
    for count, (_, mention) in enumerate(mentions, 1):
        mention.id = f"{paper.name}#i{count}"
    return [record for _, record in sorted([*placed, *mentions], key=_reading_order)]


def _places(paper: Paper) -> Iterator[tuple[int, Discourse]]:
    """For each segment, its sentence's number in the paper and its place in the paragraph."""
    passed = 0
    for passage in paper.passages:
        position = 0
        for segment in passage.segments:
            while position + 1 < len(passage.sentences) and passage.sentences[position + 1][0] <= segment.start:
                position += 1
            opening = passage.text[slice(*passage.sentences[0])] if position > SENTENCES_BEFORE else None
            yield passed + position, Discourse(position=position, opening=opening)
        passed += len(passage.sentences)


def _every_sentence(paper: Paper) -> list[Citation]:
    passages = [
        with_fields(passage, segments=[LinkedSegment(start, end, []) for start, end in passage.sentences])
        for passage in paper.passages
    ]
    whole = with_fields(paper, passages=passages)
    pairs = zip(citations_of(whole), _places(whole), strict=True)
    return [replace(record, discourse=discourse) for record, (_, discourse) in pairs]


def _reading_order(placed: Placed) -> tuple[int, int]:
    return placed.number, placed.record.start or 0
