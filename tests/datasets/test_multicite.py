import json

import pytest

from cca_toolkit._datasets import load_dataset

CITANCE = "Unlike Lee (2001), we dig (Roy, 2010;<cite> Ames, 2011)</cite> ."
PLAIN = "Unlike Lee (2001), we dig (Roy, 2010; Ames, 2011) ."
MENTION = "We like <cite>their probe</cite> ."
RULE = "-" * 34


@pytest.fixture
def sizes(publish):
    """Publishes one row, and returns its record as a citing sentence, a gold context and a window."""

    def load(citing, gold, window):
        for size, x in {"1": citing, "gold": gold, "3": window}.items():
            row = {"id": "abc_4", "x": x, "y": "future_work uses"}
            publish(f"multicite/classification_{size}_context/dev.json", json.dumps([row], indent=1))
        return [load_dataset(name, "dev")[0] for name in ("multicite-1", "multicite", "multicite-3")]

    return load


def test_every_size_has_the_same_citance_target_and_gold_length(sizes):
    gold = f"{CITANCE} It is cheap."
    citing, context, window = records = sizes([CITANCE], gold, f"Wells fail. Rain is rare. Soil dries. {gold} We stop.")
    for record in records:
        assert (record.sentence, record.segment) == (PLAIN, "(Roy, 2010; Ames, 2011)")
        assert (record.id, record.paper, record.labels) == ("abc_4", "abc", ["Uses", "FutureWork"])
        assert record.extra == {"gold_context_length": 2}
    assert (citing.after, citing.gold_context) == ([], None)
    assert (context.after, context.gold_context) == (["It is cheap."], [0, 1])
    assert window.before == ["Wells fail.", "Rain is rare.", "Soil dries."]
    assert (window.after, window.gold_context) == (["It is cheap.", "We stop."], [0, 1])


def test_the_citance_is_the_sentence_that_tags_a_marker(sizes):
    citing, _, window = sizes([MENTION, CITANCE], f"{MENTION} {CITANCE}", f"{MENTION} Rain is rare. {CITANCE}")
    assert (citing.before, citing.sentence, citing.gold_context) == (["We like their probe ."], PLAIN, [-1, 0])
    assert (window.before, window.gold_context) == (["We like their probe .", "Rain is rare."], [-2, 0])


def test_headings_and_rules_leave_the_sentences(sizes):
    text = f"Soil dries {RULE} **OUR METHOD** {CITANCE} Gains of 2** and 3** hold. {RULE} **RESULTS** We win."
    window = sizes([CITANCE], CITANCE, text)[2]
    assert (window.before, window.after) == (["Soil dries"], ["Gains of 2** and 3** hold.", "We win."])
    assert (window.section, window.gold_context) == ("OUR METHOD", [0])
    assert window.discourse.section_span == (0, 1)


def test_a_citance_that_is_a_heading_keeps_its_words(sizes):
    heading = "**THE <cite>AUGER</cite> TOOL**"
    window = sizes([heading], heading, f"{RULE} {heading} We dig.")[2]
    assert (window.sentence, window.segment, window.after) == ("THE AUGER TOOL", "AUGER", ["We dig."])


def test_a_row_with_no_tag_is_empty_alone_and_guessed_in_context(sizes):
    gold = "Soil dries. Ames (2011) dug."
    citing, context, window = sizes([], [gold], [f"{gold} We stop."])
    assert (citing.sentence, citing.gold_context, citing.extra["gold_context_length"]) == ("", None, 2)
    assert context.segment == window.segment == "Ames (2011)"
    assert context.gold_context == window.gold_context == [-1, 0]


def test_a_window_that_stops_short_of_its_citance_gets_it_back(sizes):
    window = sizes([CITANCE], CITANCE, ["Rain is rare. Soil dries."])[2]
    assert (window.before, window.sentence, window.gold_context) == (["Rain is rare.", "Soil dries."], PLAIN, [0])
