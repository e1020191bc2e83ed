"""A paper's segments as citation records."""

from bisect import bisect_right
from collections import defaultdict

from cca_toolkit._papers.paper import Paper, Setting
from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation


def citations_of(paper: Paper) -> list[Citation]:
    """A record for each segment, in reading order. Context crosses paragraphs, but not sections or places."""
    sentences_in: dict[Setting, list[str]] = defaultdict(list)
    first_sentences = []
    for passage in paper.passages:
        first_sentences.append(len(sentences_in[passage.setting]))
        sentences_in[passage.setting] += (passage.text[start:end] for start, end in passage.sentences)

    citations: list[Citation] = []
    for passage, first in zip(paper.passages, first_sentences, strict=True):
        sentences = sentences_in[passage.setting]
        for segment in passage.segments:
            within = bisect_right(passage.sentences, segment.start, key=lambda span: span[0]) - 1
            offset, index = passage.sentences[within][0], first + within
            citation = Citation(
                id=f"{paper.name}#{len(citations) + 1}",
                paper=paper.name,
                citing=paper.work,
                section=" > ".join(passage.setting.section) or None,
                place=passage.setting.place,
                before=sentences[max(0, index - SENTENCES_BEFORE) : index],
                sentence=sentences[index],
                after=sentences[index + 1 : index + 1 + SENTENCES_AFTER],
                start=segment.start - offset,
                end=segment.end - offset,
                references=list(segment.references),
            )
            citations.append(citation)
    return citations
