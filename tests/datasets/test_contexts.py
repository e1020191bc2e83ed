"""The data sets that the context tagger learns from."""

import json

import pytest

import cca_toolkit as cca


def view(record):
    return (record.before, record.segment, record.after, record.gold_context)


def finecite_row(**changes):
    tokens = ["Rain", "fell.", "We", "use", "the", "trap", "(Holt, 2004).", "It", "is", "cheap.", "Fens", "are", "wet."]
    marks = [0, 0, 1, 1, 1, 1, 1, 2, 2, 0, 0, 0, 3]
    row = {"id": "a", "citing_paper": {"title": "Fens"}, "paragraph": tokens, "target_citation_location": 6}
    return json.dumps(row | {"annotations": [marks]} | changes)


def test_a_finecite_sentence_is_context_if_half_of_its_tokens_are(publish):
    publish("finecite/test.jsonl", finecite_row())
    (record,) = cca.load_dataset("finecite", "test")
    assert view(record) == (["Rain fell."], "(Holt, 2004)", ["It is cheap.", "Fens are wet."], [0, 1])
    assert (record.paper, record.labels) == ("Fens", None)


def test_finecite_marks_that_do_not_fit(publish):
    publish("finecite/test.jsonl", finecite_row(annotations=[[1]]))
    with pytest.raises(cca.InputError, match="do not fit the paragraph"):
        cca.load_dataset("finecite", "test")


def jha_row(citance, purpose="3"):
    return "\t".join(
        ["P1", "C1", "2009", "Rain fell", "0", citance, "1", "It is cheap", "1", "Fens are wet", "0", purpose, "1"]
    )


def test_jha_keeps_the_distinct_labelled_rows_that_have_a_target(publish):
    good = jha_row("Unlike <REF>Roy, 2001</REF> we use <REF>Ames et al , 1999</REF>; <TREF>Holt, 2004</TREF>")
    rows = [good, good, jha_row("We use <TREF>Holt, 2004</TREF>", purpose="0"), jha_row("We use <REF>Roy, 2001</REF>")]
    publish("jha2016/annotated_sentences.txt", "\r\n".join(rows) + "\r\n")
    (record,) = cca.load_dataset("jha2016")
    assert record.sentence == "Unlike (Roy, 2001) we use (Ames et al, 1999; Holt, 2004)."
    assert view(record) == (["Rain fell."], "(Ames et al, 1999; Holt, 2004)", ["It is cheap.", "Fens are wet."], [0, 1])


def test_a_short_jha_row(publish):
    publish("jha2016/annotated_sentences.txt", "P1\tC1\n")
    with pytest.raises(cca.InputError, match="line 1: has 2 columns"):
        cca.load_dataset("jha2016")


def test_no_paper_is_in_two_splits_of_the_windows(real_data):
    records = cca.load_dataset("multicite-windows")
    train, dev, test = ({r.paper for r in records if r.split == split} for split in ("train", "dev", "test"))
    assert not (train & dev or train & test or dev & test)
    assert len({record.id for record in records}) == len(records) == 5491 + 2447 + 3313
    assert 50 < len(dev) < 126


class TestFullTexts:
    SENTENCES = (
        "Rain fell.",
        'We use the trap of <span style="background: yellow">Holt (2004)</span>.',
        "It is cheap, but ours differs.",
        "Fens are wet.",
        "<span>Their</span> map is old.",
    )

    def paper(self, **marks):
        usual = {
            "@USE@": {"gold_contexts": [["s1"]], "cite_sentences": ["s1"]},
            "@DIF@": {"gold_contexts": [["s1", "s2"]], "cite_sentences": ["s1"]},
            "@UNSURE@": {"gold_contexts": [["s4"]], "cite_sentences": ["s4"]},
        }
        sentences = [{"sent_id": f"s{number}", "text": text} for number, text in enumerate(self.SENTENCES)]
        return {"fens": {"x": sentences, "y": usual | marks}}

    @pytest.mark.parametrize(("encoding", "indent"), [("utf-8", None), ("utf-8-sig", 2), ("utf-16", 2)])
    def test_a_citing_sentence_gets_all_its_labels_and_contexts(self, tmp_path, encoding, indent):
        (tmp_path / "full.json").write_text(json.dumps(self.paper(), indent=indent), encoding=encoding)
        used, unsure = cca.extract(tmp_path / "full.json")
        assert view(used) == (["Rain fell."], "Holt (2004)", [*self.SENTENCES[2:4], "Their map is old."], [0, 1])
        assert (used.paper, used.labels, used.label_scheme) == ("fens", ["Uses", "Differences"], "multicite")
        assert (unsure.segment, unsure.labels, unsure.gold_context) == ("Their", None, [0])

    @pytest.mark.parametrize(
        ("marks", "message"),
        [
            ({"@ODD@": {}}, "'@ODD@' is not a label"),
            ({"@USE@": {"cite_sentences": ["s9"]}}, "names the sentence s9"),
            ({"@USE@": {"gold_contexts": 3}}, "is damaged"),
        ],
    )
    def test_damage_is_named(self, tmp_path, marks, message):
        (tmp_path / "full.json").write_text(json.dumps(self.paper(**marks)))
        with pytest.raises(cca.InputError, match=message):
            cca.extract(tmp_path / "full.json")
