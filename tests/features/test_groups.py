import pytest
from hypothesis import given
from hypothesis import strategies as st

import cca_toolkit as cca
from cca_toolkit.features._groups import GROUPS, features_of
from cca_toolkit.rules._ballot import Voters
from cca_toolkit.rules._lexicon import load_lexicon

VOTERS = Voters(load_lexicon(), cca.load_scheme("teufel13"))
SENTENCE = "We use the corer of [3, 4], which beats the spade of Holt (2004)."


def features(group, segment="[3, 4]", **fields):
    start = SENTENCE.index(segment)
    record = cca.Citation(sentence=SENTENCE, start=start, end=start + len(segment), **fields)
    return features_of(VOTERS.ballot(record), [group])[group]


def test_ngrams_know_their_side_of_the_target():
    assert {"left=corer", "right=spade", "of TARGET", "of CITED"} <= features("ngrams").keys()
    assert {"left=spade", "near left=spade"} <= features("ngrams", "Holt (2004)").keys()


def test_a_cue_counts_for_more_near_the_target():
    assert features("cues")["use.first_person"] > features("cues", "Holt (2004)")["use.first_person"]


def test_form():
    assert {"segment size": 2, "parenthetical": 1, "words before": 5}.items() <= features("form").items()
    assert {"narrative": 1, "segments before": 1}.items() <= features("form", "Holt (2004)").items()


@pytest.mark.parametrize(
    ("section", "kinds"),
    [
        ("Materials and Methods > Earlier results", {"methods"}),
        ("Study 2 > RESULTS AND DISCUSSION", {"results", "discussion"}),
        ("Newts", {"other"}),
        (None, set()),
    ],
)
def test_section(section, kinds):
    assert features("section", section=section).keys() == kinds


def test_neighbours_within_the_window():
    found = features("neighbours", before=["We plan to dig.", "It rains.", "It snows."], after=["However, it fails."])
    assert {"after cue Weak", "after opens=however"} <= found.keys()
    assert "before cue Future" not in found


def test_votes_chains_and_context():
    after = ["However, their method rusts."]
    assert {"use.first_person", "winner PUse"} <= features("votes").keys()
    assert "pronoun after" in features("chains", "Holt (2004)", after=after)
    assert "pronoun after" not in features("chains", after=after)
    assert {"has +1", "link turn", "word=rusts"} <= features("context", "Holt (2004)", after=after).keys()


@given(st.text(" [],.;()-’İßWeusnot123\n", max_size=60), st.integers(0, 60), st.integers(0, 60))
def test_any_text_and_offsets_give_cues_that_slice(text, one, other):
    text = f"We use {text}"
    start, end = sorted((min(one, len(text)), min(other, len(text))))
    ballot = VOTERS.ballot(cca.Citation(sentence=text, start=start, end=end, before=[text], after=[text, ""]))
    assert features_of(ballot, list(GROUPS))["form"]["sentence length"] >= 1
    assert all(text[vote.cue.start : vote.cue.end] == vote.cue.text != "" for vote in ballot.votes)
