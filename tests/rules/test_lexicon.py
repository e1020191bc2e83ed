import pytest

import cca_toolkit as cca
from cca_toolkit._passages import citations_in
from cca_toolkit.rules import RuleClassifier
from cca_toolkit.rules._lexicon import load_lexicon
from cca_toolkit.rules._matcher import CueMatcher
from cca_toolkit.rules._tokens import mask_sentence
from cca_toolkit.rules._votes import rule_votes
from cca_toolkit.rules._window import window_of

LEXICON = load_lexicon()
MATCHER = CueMatcher(LEXICON)


def fires(rule, passage):
    _, record = next(citations_in(passage, marked_only=True))
    record.section = next(iter(rule.sections), None)
    window = window_of(record, MATCHER)
    if rule.label:
        return rule in [voter for voter, _ in rule_votes(window, MATCHER)]
    return rule in [match.rule for match in window.matches[0] if not match.denied]


@pytest.mark.parametrize("rule", LEXICON.rules, ids=lambda rule: rule.id)
def test_each_rule_on_its_own_examples(rule):
    assert fires(rule, rule.matches)
    assert not fires(rule, rule.misses)


def test_every_class_has_a_cue():
    assert {rule.label for rule in LEXICON.rules} >= set(cca.load_scheme("teufel13").names)


def test_masking_keeps_offsets_and_lead_ins():
    text = "Müller’s TARGET (see Holt, 2004; Varga, 2009) beats [3]."
    masked = mask_sentence(text, (21, 31))
    assert masked.words == ("müller", "'s", "target", "see", "TARGET", "beats", "CITED", ".")
    assert text[slice(*masked.spans[masked.target])] == "(see Holt, 2004; Varga, 2009)"


@pytest.fixture
def labels_with(tmp_path):
    def labels(lexicon, sentence, scheme="jiang11"):
        (tmp_path / "cues.yaml").write_text(lexicon)
        model = RuleClassifier(scheme=scheme, rules=tmp_path / "cues.yaml").fit()
        return model.predict([cca.Citation(sentence=sentence)])[0]

    return labels


def test_a_lexicon_adds_rules_and_words(labels_with):
    added = "rules: [{id: mine, label: usage, patterns: [$we ... Dusted_Off]}]"
    assert labels_with(added, "We dusted off the corer of [3].") == ["Usage"]
    assert labels_with("terms: {extend: [piggyback on]}", "We piggyback on the survey of [3].") == ["Basis"]


def test_tabs_and_no_break_spaces_in_a_lexicon(labels_with):
    assert labels_with("terms:\n\textend:\xa0[piggyback on]", "We piggyback on the survey of [3].") == ["Basis"]


def test_a_lexicon_replaces_a_rule_or_all_of_them(labels_with):
    sentence = "Future work may try the corer of [3]."
    assert labels_with("rules: [{id: future.work, label: PMot, patterns: [future]}]", sentence) == ["Motivation"]
    assert labels_with("standalone: true\nrules: [{id: mine, label: Weak, patterns: [rusts]}]", sentence) == []


def test_rules_for_a_scheme_of_ones_own(labels_with, tmp_path):
    (tmp_path / "roles.yaml").write_text("labels: [{name: Tool}, {name: Data}]")
    lexicon = "overwrites: {Data: [Tool]}\nrules: [{id: a, label: Tool, patterns: [$use], confidence: 0.9},"
    lexicon += " {id: b, label: Data, patterns: [counts], confidence: 0.4}]"
    assert labels_with(lexicon, "We use the corer of [3].", tmp_path / "roles.yaml") == ["Tool"]
    assert labels_with(lexicon, "We use the counts of [3].", tmp_path / "roles.yaml") == ["Data"]
    with pytest.raises(cca.UsageError, match="no rule votes for a label of roles"):
        RuleClassifier(scheme=tmp_path / "roles.yaml").fit()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("patterns: [$wee use]", r"\$wee is not a term. Use one of \$we, "),
        ("patterns: [use ...]", "must begin and end with a word"),
        ("patterns: [use], label: Tool", "'Tool' is not a label.*Use one of Neutral, Weakness"),
        ("patterns: [use], scope: far", "scope cannot be 'far'. Use one of clause, after, before, sentence"),
        ("patterns: [use], where: here", "Use one of citance, following, lead"),
        ("patterns: [use], unless: [voice.mine]", "Use one of voice.ours"),
        ("patterns: [use], confidence: 80", "between 0 and 1"),
        ("pattern: use", "unknown field `pattern`.*id, patterns, label"),
        ("patterns: use", "Expected `array`"),
    ],
)
def test_a_broken_lexicon_names_the_file_the_rule_and_the_allowed_values(labels_with, fields, cause):
    with pytest.raises(cca.InputError, match=f"cues.yaml, rule mine: .*{cause}"):
        labels_with(f"rules: [{{id: mine, {fields}}}]", "Any [3].")
