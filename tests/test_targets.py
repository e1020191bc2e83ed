import pytest

from cca_toolkit._errors import CcaWarning, InputError
from cca_toolkit._records import Citation
from cca_toolkit._targets import widen_to_segment, with_target

pytestmark = pytest.mark.filterwarnings("error")


def test_a_record_with_offsets_is_returned_as_it_is():
    record = Citation(sentence="See [1] and <cite>[2]</cite>.", start=4, end=7)
    assert with_target(record) is record


@pytest.mark.parametrize(("start", "end"), [(-1, 3), (4, 9), (5, 4), (4, None), (None, 7)])
def test_offsets_outside_the_sentence_are_refused(start, end):
    with pytest.raises(InputError, match=r"^r1: .*start"):
        with_target(Citation(id="r1", sentence="See [1].", start=start, end=end))


@pytest.mark.parametrize(
    ("given", "sentence", "start", "segment"),
    [
        ("Unlike [1], we use<cite> [2] </cite>here.", "Unlike [1], we use [2] here.", 19, "[2]"),
        ("<CITE>They</CITE> dig <cite>[2]</cite>.", "They dig [2].", 0, "They"),
        ("Unlike [1], CITSEG digs <cite>[2]</cite>.", "Unlike [1], CITSEG digs [2].", 12, "CITSEG"),
        ("As (Roy, 2010) and #AUTHOR_TAG say.", "As (Roy, 2010) and #AUTHOR_TAG say.", 19, "#AUTHOR_TAG"),
        ("See @@CITATION.", "See @@CITATION.", 4, "@@CITATION"),
        ("Soil <cite></cite>dries [3].", "Soil dries [3].", 11, "[3]"),
        ("Soil <cite>dries [3].", "Soil dries [3].", 11, "[3]"),
        ("Soil dries.", "Soil dries.", 0, "Soil dries."),
        ("", "", 0, ""),
    ],
)
def test_the_target_is_the_first_mark_else_the_segment_else_the_sentence(given, sentence, start, segment):
    record = Citation(sentence=given)
    found = with_target(record)
    assert (found.sentence, found.start, found.segment) == (sentence, start, segment)
    assert record == Citation(sentence=given)


def test_tags_leave_the_neighbours_too():
    found = with_target(Citation(before=["<cite>Ames</cite> dug."], sentence="See [1].", after=["<cite>It</cite> is."]))
    assert (found.before, found.after) == (["Ames dug."], ["It is."])


def test_a_choice_among_segments_is_warned_of():
    with pytest.warns(CcaWarning, match="several segments"):
        assert with_target(Citation(sentence="Unlike [1], we dig [2].")).segment == "[1]"


def test_a_span_widens_to_the_segment_that_it_overlaps():
    sentence = "The Auger tool digs (Ames, 2011; Roy, 2010)."
    assert sentence[slice(*widen_to_segment(sentence, (33, 41)))] == "(Ames, 2011; Roy, 2010)"
    assert sentence[slice(*widen_to_segment(sentence, (3, 10)))] == "Auger"
