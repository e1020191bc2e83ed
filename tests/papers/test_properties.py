"""Whatever the text, markers are where the records say, and reading loses none of it."""

import json
from itertools import pairwise
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cca_toolkit._errors import InputError
from cca_toolkit._papers import citations_of
from cca_toolkit._text.segments import find_segments
from tests.papers.packing import docx, paragraph, tarred, zipped

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
# Each example overwrites the same file.
with_one_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)

ENTRIES = [f"Abara T. Dunes of type {n}. Geoderma. 200{n};3:1-9." for n in range(1, 4)]
REFERENCES_OF = {"[1]": [2001], "[2,3]": [2002, 2003], "[1–3]": [2001, 2002, 2003]}

words = st.sampled_from(["sand", "drifts", "Müller’s", "𝛼-quartz", "R&D", "<5", "e.g.", "4.5%", "(dry)", "砂丘", "m²"])
gaps = st.sampled_from([" ", "  ", "\u00a0", "\u2009"])
phrases = st.lists(st.tuples(words, gaps).map("".join), max_size=6).map("".join)
sentences = st.tuples(phrases.map("We saw {}as did ".format), st.sampled_from(list(REFERENCES_OF)), st.just(". "))
paragraphs = st.lists(st.lists(sentences, min_size=1, max_size=3), min_size=1, max_size=3)
tokens = [*"[]()[],;-–. \n", "1", "23", "2011", "a", "Abara", " et al.", " and ", "van ", "²", "p. 4", "see ", "𝛼"]
clutter = st.lists(st.sampled_from(tokens), max_size=40).map("".join)


def plain(its_sentences):
    return "".join(map("".join, its_sentences))


def tagged(paper, tag):
    def sentence(lead, marker, stop):
        return escape(lead) + tag.format(escape(marker)) + stop

    return "".join(f"<p>{''.join(sentence(*each) for each in its)}</p>" for its in paper)


def as_jats(paper):
    refs = "".join(f"<ref><mixed-citation>{entry}</mixed-citation></ref>" for entry in ENTRIES)
    body = tagged(paper, "<xref ref-type='bibr'>{}</xref>")
    return f"<article><body>{body}</body><back><ref-list>{refs}</ref-list></back></article>"


def as_tei(paper):
    refs = "".join(f"<bibl>{entry}</bibl>" for entry in ENTRIES)
    body = tagged(paper, "<ref type='bibr'>{}</ref>")
    return f"<TEI><text><body><div>{body}</div></body><back><listBibl>{refs}</listBibl></back></text></TEI>"


def as_text(paper):
    return "\n\n".join([*map(plain, paper), "References", *(f"{n}. {entry}" for n, entry in enumerate(ENTRIES, 1))])


def as_docx(paper):
    text = [paragraph(*(piece for sentence in its for piece in sentence)) for its in paper]
    return docx(*text, paragraph("References"), *(paragraph(f"{n}. {entry}") for n, entry in enumerate(ENTRIES, 1)))


def as_s2orc(paper):
    def spans(its):
        starts = [len(plain(its[:n])) + len(lead) for n, (lead, _, _) in enumerate(its)]
        return [{"start": start, "end": start + len(each[1])} for start, each in zip(starts, its, strict=True)]

    body = [{"text": plain(its), "cite_spans": spans(its)} for its in paper]
    return json.dumps(
        {"body_text": body, "bib_entries": {f"BIBREF{n}": {"raw_text": e} for n, e in enumerate(ENTRIES)}}
    )


each_format = pytest.mark.parametrize("write", [as_jats, as_tei, as_text, as_docx, as_s2orc])


def letters(text):
    return "".join(text.split())


@each_format
@with_one_file
@given(paper=paragraphs)
def test_offsets_slice_to_the_marker_and_no_text_is_lost(read, write, paper):
    found = read(write(paper))
    assert [
        (each.sentence[each.start : each.end], [r.year for r in each.references]) for each in citations_of(found)
    ] == [(marker, REFERENCES_OF[marker]) for its in paper for _, marker, _ in its]
    kept = "".join(passage.text[start:end] for passage in found.passages for start, end in passage.sentences)
    assert letters(kept) == letters("".join(map(plain, paper)))


@each_format
@with_one_file
@given(sentence=st.tuples(clutter, clutter, clutter))
def test_in_clutter_segments_lie_within_sentences_that_cover_the_text(read, write, sentence):
    found = read(write([[sentence]]))
    for passage in found.passages:
        assert letters("".join(passage.text[start:end] for start, end in passage.sentences)) == letters(passage.text)
    segments = [passage.text[each.start : each.end] for passage in found.passages for each in passage.segments]
    assert [each.segment for each in citations_of(found)] == segments


@given(clutter)
def test_detected_segments_are_in_order_and_apart(text):
    segments = find_segments(text)
    assert all(0 <= each.start < each.end <= len(text) and each.size > 0 for each in segments)
    assert all(left.end <= right.start for left, right in pairwise(segments))


@given(
    phrases, st.sampled_from([*REFERENCES_OF, "(Abara, 2011a; van Roy et al., 2010)", "Abara and Roy (2011)"]), phrases
)
def test_a_marker_is_detected_wherever_it_stands(before, marker, after):
    text = f"{before}as did {marker} once {after}"
    assert [text[each.start : each.end] for each in find_segments(text)] == [marker]


SAMPLE = [[("We saw sand as did ", "[1]", ". ")]]
SAMPLES = [
    *(as_jats(SAMPLE).encode(), as_s2orc(SAMPLE).encode(), as_docx(SAMPLE)),
    *(zipped({"a.txt": as_text(SAMPLE)}), tarred({"a.txt": as_text(SAMPLE)}, "xz")),
]


@settings(with_one_file, max_examples=200)
@given(sample=st.sampled_from(SAMPLES), at=st.floats(0, 1), patch=st.binary(max_size=3), cut=st.booleans())
def test_a_damaged_file_is_read_or_refused_in_one_line(read, sample, at, patch, cut):
    offset = int(at * len(sample))
    try:
        read(sample[:offset] + patch + (b"" if cut else sample[offset + len(patch) :]))
    except InputError as error:
        assert str(error).startswith("paper")
        assert "\n" not in str(error)
