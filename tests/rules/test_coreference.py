import pytest

import cca_toolkit as cca


def explained(passage, number=0):
    return cca.explain(passage, model="rules")[number]


@pytest.mark.parametrize(
    ("passage", "mentions"),
    [
        ("Holt (2004) dug a pit. They hit clay. Their model says why.", [(1, "They"), (2, "Their model")]),
        ("A pit was dug [3]. The authors hit clay.", [(1, "The authors")]),
        ("Pits show the soil [3]. This simple approach is slow.", [(1, "This simple approach")]),
        ("Holt (2004) dug a pit. It rained. Snow fell. Holt gave up.", [(3, "Holt")]),
        ("We fit curves with Glowfit [3]. Runs are short in Glowfit.", [(1, "Glowfit")]),
        ("Pits fill [2-4]. Ponds do too [3].", [(1, "[3]")]),
        ("Holt (2004) built a model. It is slow.", [(1, "It")]),
        # No mention
        ("Newts breed in May [3]. They then leave the pond.", []),
        ("Pits show the soil [3]. In this paper we dig one.", []),
        ("Holt (2004) dug a pit. Varga (2009) used a drill. Their method is fast.", []),
        ("Holt (2004) dug a pit. It rained. Snow fell. They met in town.", []),
    ],
)
def test_mentions(passage, mentions):
    assert [(each.sentence, each.text) for each in explained(passage).mentions] == mentions


def test_the_former_and_the_latter():
    passage = "Holt (2004) and Varga (2009) surveyed the fen. The former waded. The latter rowed."
    assert [explained(passage, number).citation.context for number in (0, 1)] == [[0, 1], [0, 2]]


@pytest.mark.parametrize(
    ("passage", "context"),
    [
        ("Frost kills seedlings [3]. However, some recover. The fen is wide.", [0, 1]),
        ("Frost does harm. For example, it kills seedlings [3]. The fen is wide.", [-1, 0]),
        ("Frost kills seedlings [3]. However, moss thrives [5].", [0]),
        ("The fen is wide. Frost kills seedlings [3]. Herons fish there.", [0]),
    ],
)
def test_connectives(passage, context):
    assert explained(passage).citation.context == context


def test_a_heading_ends_a_chain():
    record = cca.Citation(sentence="Holt (2004) dug a pit.", after=["Their model is slow."])
    assert explained(record).citation.context == [0, 1]
    record.discourse = cca.Discourse(section_span=(0, 0))
    assert explained(record).citation.context == [0]
