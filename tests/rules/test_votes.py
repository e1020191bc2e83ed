"""What the built-in rules say of whole passages."""

import pytest

import cca_toolkit as cca


def labels(passage, scheme="jiang11", **options):
    explanations = cca.explain(passage, model="rules", scheme=scheme, **options)
    return ["+".join(sorted(each.citation.predicted)) for each in explanations]


@pytest.mark.parametrize(
    "sentence",
    [
        "We do not use the corer of [3].",
        "We don’t use the corer of [3].",
        "We could use the corer of [3].",
        "Holt (2004) uses a corer.",
        "We dig, but others use the corer of [3].",
        "In [3], cores were analysed using a scanner.",
        "Cores have been analysed using a scanner [3].",
    ],
)
def test_not_usage(sentence):
    assert labels(sentence) != ["Usage"]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("Ponds freeze [3].", [""]),
        ("We not only use the corer of [3].", ["Usage"]),
        ("Our data go to a support vector machine [3].", [""]),
        ("Larvae were reared as described previously [3].", ["Usage"]),
        ("Interviews were coded according to the protocol of Holt (2004).", ["Usage"]),
        ("The drop in trust is in line with Holt (2004).", ["Support"]),
        ("The drop in trust is not in line with Holt (2004).", ["CoCoRes"]),
        # Scope
        ("We use the corer of [3], unlike the spade of [5].", ["Usage", "CoCoGM"]),
        ("We use the corer of [3] and the spade of [5].", ["Usage", "Usage"]),
        ("We extend the corer of [3], which is kept in a shed [5].", ["Basis", "Usage"]),
        ("Our counter [3] outperforms the sonar of [5].", ["", "CoCoRes"]),
        # Distinctions
        ("We use the tide model of [3] and extend it.", ["Basis"]),
        ("Our method differs from that of [3].", ["CoCoGM"]),
        ("Our accuracy is lower than that of [3].", ["CoCoRes"]),
        ("We use the trap of [3], which has proved effective for moths.", ["Motivation"]),
        ("Holt (2004) proposed a counter. It runs on batteries. However, their method ignores wind.", ["Weakness"]),
        (
            "Although sonar counting [3] has been successful for large fish such as pike [5], it is less apt for fry.",
            ["Weakness", "Neutral"],
        ),
        (
            "Boat surveys have a long history (e.g., Holt, 2004), and have been tried on lakes (e.g., Varga, 2009). "
            "We contribute to this tradition with a survey of fens.",
            ["Similar", "Neutral"],
        ),
        # Meta-statements
        (
            "Different methods suit different ponds. Holt (2004) wades in. The Reed project [5], on the other hand, "
            "stays on the bank. As noted by Varga (2009), that is enough for newts.",
            ["CoCoXY", "CoCoXY", "Support"],
        ),
        (
            "The fen was recently surveyed by both (Holt, 2004) and (Varga, 2009). The former use a boat. "
            "The latter wade.",
            ["Neutral", "Neutral"],
        ),
        (
            "Here are the main differences between our survey and earlier work. Holt (2004) counts from the air. "
            "The plane flies low. Each pass takes a minute. Two people watch. Varga (2009) proposes a kite.",
            ["CoCoGM", "CoCoGM"],
        ),
        ("Our survey differs from earlier work.\n\nVarga (2009) proposes a kite.", ["Neutral"]),
    ],
)
def test_functions(passage, expected):
    assert labels(passage) == expected


def test_several_labels():
    assert labels("We adopt the counter of [3] and beat its accuracy.", "multicite") == ["Differences+Uses"]


def test_the_section_counts():
    assert labels("The tanks were kept dark [3].", section="Materials and methods") == ["Usage"]
    assert labels("The tanks were kept dark [3].", section="Introduction") == ["Neutral"]
