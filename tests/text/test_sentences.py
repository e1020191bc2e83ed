import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit._text.segments import find_segments
from cca_toolkit._text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["We repeat the survey of Tembo et al. 2017.", "It took a year."],
        ["Quill et al. [2002] dug here.", "Abara et al. (2014) dug there."],
        ["It needs cofactor Q.", "Rates then double [6]."],
        ["Dunes move.[6]", "Grass holds them."],
        ["Dunes move.³,⁸", "Grass holds them."],
        ["Dunes move.3,8", "Grass holds them."],
        ["Dunes move. [6]", "Grass holds them."],
        ["Dunes move.", "[6] measured how fast."],
        ["Dunes move.", "Abara (2014) measured how fast."],
        ["This was shown by Tembo et al.", "We doubt it."],
        ["See Fig. 2, Eq. 4 and No. 7, i.e. Dune vs. Beach."],
        ["We grew E. coli and Vibrio sp. K12 at 3.5 bar (approx. 50 psi. Not more)."],
        ["We thank J. R. Abara and Dr. Ida M. Quill of the U.S. Army.", "They dug."],
        ["Cells died.", "mRNA was lost.", "p53 rose.", "12 dishes were left."],
        ["Is it sand?", "“It is.”", "So we dug."],
        ["It is known (Sone, n.d.; Abara, 2014, p. 3).", "We agree."],
    ],
    ids=lambda sentences: sentences[0],
)
def test_boundaries(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_spans_are_trimmed():
    assert split_sentences("  Sand moves.\n It piles up.  ") == [(2, 13), (15, 27)]
    assert split_sentences(" \n") == []


PIECES = ["Abara", " et al.", " 2014", "(", ")", "[3]", "fell", ".", "?", " ", "\n", "The", "B", "²", ", p. 4"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_text_is_lost_and_no_segment_is_cut(text):
    spans = split_sentences(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    for segment in find_segments(text):
        assert any(start <= segment.start and segment.end <= end for start, end in spans)
