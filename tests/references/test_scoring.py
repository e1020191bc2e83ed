import pytest

from cca_toolkit import load_scheme
from cca_toolkit._references.mention import mentions_of
from cca_toolkit._references.pooling import Pooling
from cca_toolkit._references.scoring import Gold, score_pairs
from tests.references.mentions import mention


def test_a_pair_worked_by_hand():
    scheme = load_scheme("multicite")
    records = [mention(1, {"Uses": 0.6, "Extends": 0.7}), mention(2, {"Uses": 0.9, "Background": 0.8})]
    first, second = (record.sentence for record in records)
    golds = [
        Gold(["Uses", "Background"], frozenset([first])),
        Gold(["Uses", "Motivation"], frozenset([second, "It is cheap."])),
    ]
    scores = score_pairs([list(zip(mentions_of(records, scheme), golds, strict=True))], scheme, Pooling())
    # Extends is a wrong yes and Motivation a wrong no. Background is right, but for the wrong sentence.
    assert (scores.questions, scores.answer_f1) == (7, pytest.approx(5 / 7))
    # Three right noes, and one of the two sentences for Uses.
    assert scores.evidence_f1 == pytest.approx((3 + 2 / 3) / 7)
    assert scores.baselines["evidence_f1"] == pytest.approx(4 / 7)
    assert [scores.per_class[label].f1 for label in ("Uses", "Extends", "Motivation")] == [1, 0, 0]
