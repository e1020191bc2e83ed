import pytest

import cca_toolkit as cca
from cca_toolkit._targets import with_target
from cca_toolkit.rules._lexicon import BUILTIN_LEXICON, read_lexicon
from cca_toolkit.rules._matcher import CueMatcher
from cca_toolkit.rules._tokens import mask_sentence

LEXICON = read_lexicon(BUILTIN_LEXICON)
MATCHER = CueMatcher(LEXICON)

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")


def rules_in(sentence):
    record = with_target(cca.Citation(sentence=sentence))
    matches = MATCHER.find(mask_sentence(record.sentence, (record.start, record.end)))
    return {match.rule for match in matches if not match.negated}


@pytest.mark.parametrize("rule", LEXICON.rules, ids=lambda rule: rule.id)
def test_each_rule_on_its_own_examples(rule):
    assert rule.id in rules_in(rule.matches)
    assert rule.id not in rules_in(rule.misses)


def test_every_class_has_a_cue():
    assert {rule.label for rule in LEXICON.rules} >= set(cca.load_scheme("teufel13").names)


@pytest.mark.parametrize(
    ("sentence", "is_use"),
    [
        ("We don’t use the corer of [3].", False),
        ("We not only use the corer of [3].", True),
        ("We dig, but others use the corer of [3].", False),
        ("It is not; we use the corer of [3].", True),
    ],
)
def test_negation_and_terminators(sentence, is_use):
    assert ("use.first_person" in rules_in(sentence)) == is_use


def test_masking_keeps_offsets():
    text = "Müller’s TARGET (Holt, 2004; Varga, 2009) beats [3]."
    masked = mask_sentence(text, (17, 27))
    assert masked.words == ("müller", "'s", "target", "TARGET", "beats", "CITED", ".")
    assert text[slice(*masked.spans[masked.target])] == "(Holt, 2004; Varga, 2009)"


@pytest.mark.parametrize(
    ("pattern", "label", "cause"),
    [("$wee use", "PUse", r"\$wee is not a term. Use one of \$we"), ("use", "Tool", "Use one of Neut, Weak")],
)
def test_broken_lexicon_names_file_rule_and_allowed_values(tmp_path, pattern, label, cause):
    rule = f"{{id: mine, label: {label}, patterns: [{pattern}], matches: a, misses: b}}"
    (tmp_path / "cues.yaml").write_text(f"terms: {{we: [we]}}\nrules: [{rule}]")
    with pytest.raises(cca.InputError, match=f"cues.yaml, rule mine: .*{cause}"):
        read_lexicon(tmp_path / "cues.yaml")
