import spacy
from spacy.tokens import DocBin

import cca_toolkit as cca


def test_cues_have_outcomes():
    (explanation,) = cca.explain("We use the model of Holt (2004) and extend it, but we do not follow it.")
    outcomes = {each.cue.rule: (each.label, each.outcome) for each in explanation.findings}
    assert outcomes["use.first_person"] == ("Uses", "overwritten")
    assert outcomes["basis.takes_further"] == ("Extends", "vote")
    assert outcomes["use.following"] == ("Uses", "negated or hedged")


def test_contributions_point_at_the_cue():
    (explanation,) = cca.explain("In future work we plan to try the kite of [3].")
    feature, added = next(iter(explanation.contributions["FutureWork"].items()))
    assert "future" in feature.lower()
    assert added > 0


def test_only_a_marked_segment_is_explained():
    (explanation,) = cca.explain("Nets [2] came before traps <cite>[3]</cite>.", scheme="jurgens6")
    assert explanation.citation.segment == "[3]"


def test_the_spacy_component_sets_spans_that_survive_saving():
    nlp = spacy.blank("en")
    nlp.add_pipe("cca_citations", config={"scheme": "scicite"})
    doc = nlp("Ponds freeze from the top [2].\n\nWe used the corer of Holt (2004) for all samples.")
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (doc,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    spans = doc.spans["citations"]
    assert [(span.label_, span._.citation["sentence"][:7]) for span in spans] == [
        ("Background", "Ponds f"),
        ("Method", "We used"),
    ]
    assert spans[1].text == "Holt (2004)"
