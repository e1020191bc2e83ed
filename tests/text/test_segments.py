import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit._text.segments import find_segments


def found(text):
    return [(text[segment.start : segment.end], segment.size) for segment in find_segments(text)]


@pytest.mark.parametrize(
    ("marker", "size"),
    [
        ("(Abara, 2014; Quill et al., 2009)", 2),
        ("(Nyberg, 2008a,b; van den Oord & Ünal 2003, p. 17)", 3),
        ("(Nyberg 2008a, b, 2010)", 3),
        ("( Abara , 1994 ; Quill et al. , 1996a )", 2),
        ("[Abara, 1986]", 1),
        ("(e.g., Quill et al. 1991)", 1),
        ("(see also Abara, Quill, & Nyberg, 2001, and references therein)", 1),
        ("(Abara and Quill, 1977:31ff.)", 1),
        ("(Sone, in press)", 1),
        ("(Sone, n.d.; UNICEF, 1998)", 2),
        ("(Abara 2004; FAO 2006)", 2),
        ("(World Meteorological Organization, 2016)", 1),
        ("(Abara, 2014) (Quill, 2015)", 2),
        ("[Lam94]", 1),
        ("[GKP89, ABC+07a]", 2),
        ("[7-10]", 4),
        ("[112–5]", 4),
        ("[7]–[10]", 4),
        ("[7], [9]", 2),
        ("[7][8][12]", 3),
        ("[ 7 , 9 ]", 2),
        ("[7, p. 40]", 1),
        ("[5c]", 1),
        ("([7], [9])", 2),
        ("(12,15,40)", 3),
        ("(12–14)", 3),
    ],
)
def test_a_run_of_markers_is_one_segment_with_its_brackets(marker, size):
    text = f"The dunes move each winter {marker} ."
    assert found(text) == [(marker, size)]
    assert not find_segments(text)[0].narrative


@pytest.mark.parametrize(
    ("text", "marker"),
    [
        ("Recently, Abara (2014) mapped them.", "Abara (2014)"),
        ("Following Abara and Quill (2014), we map them.", "Abara and Quill (2014)"),
        ("In Namibia, Quill et al. [2002] mapped them.", "Quill et al. [2002]"),
        ("We use the Dune Atlas Abara(1999) as a guide.", "Abara(1999)"),
        ("Abara, Quill and de la Mora (2014, p. 3) agree.", "Abara, Quill and de la Mora (2014, p. 3)"),
        ("We test O'Hare's (2003) claim.", "O'Hare's (2003)"),
        ("It is given in Press et al. (1988).", "Press et al. (1988)"),
        ("We repeat the survey of Tembo et al. 2017.", "Tembo et al. 2017"),
        ("Tembo et al. [8] disagree.", "[8]"),
    ],
)
def test_narrative_segments(text, marker):
    assert found(text) == [(marker, 1)]
    assert find_segments(text)[0].narrative


@pytest.mark.parametrize(
    "text",
    [
        "We tag SemEval-2010 (October 2016 release).",
        "Sampling ended early (June, 2012).",
        "The shared task (CoNLL 2003) has four types.",
        "Since 2004, dunes have grown.",
        "Rates fell in Chile (2011 census).",
        "We added ¹⁵N to 9 m² beds, with p in [0, 1].",
        "Each weight lies in the interval [1, 5].",
        "The median was 4.5 [2-9].",
        "We plot t[1] against t[2].",
        "There are two steps: (1) dig and (2) sieve.",
        "This follows from Eq. (3) and f(2).",
        "Mice lacking Smad4 died.",
    ],
)
def test_things_that_look_like_markers(text):
    assert found(text) == []


def test_superscripts_raised_or_flattened():
    assert found("Dunes move.³⁻⁵ Grass holds them.") == [("³⁻⁵", 3)]
    assert found("Dunes move.3,8 Grass holds them.") == [("3,8", 2)]


def test_plain_markers_rule_out_ambiguous_ones():
    assert found("The second rule (2) is older [6].") == [("[6]", 1)]


def test_separate_segments_stay_apart():
    assert found("We take the sieve of [2], but not the scale of [9].") == [("[2]", 1), ("[9]", 1)]
    assert found("As known (Abara, 2014), Quill (2015) erred.") == [("(Abara, 2014)", 1), ("Quill (2015)", 1)]


def test_prose_in_a_bracket_is_not_part_of_the_segment():
    assert found("We used a sieve (a brass one, as in Abara, 2014).") == [("Abara, 2014", 1)]


def test_offsets_count_code_points():
    (segment,) = find_segments("Göransson’s 𝜌 law [6] fails.")
    assert (segment.start, segment.end) == (18, 21)


PIECES = ["Abara", " et al.", " and ", "2014", "a", "(", ")", "[", "]", "3", "-", ", ", "; ", ". ", " ", "²", "e.g."]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_segments_are_ordered_and_apart(text):
    end = 0
    for segment in find_segments(text):
        assert end <= segment.start < segment.end <= len(text)
        assert segment.size >= 1
        end = segment.end
