import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from cca_toolkit import CcaWarning, Citation, Reference, UsageError, Work, load_scheme
from cca_toolkit._references import Analysis, PaperDigest, by_reference, cited_filter, rows_of_each
from cca_toolkit._references.importance import organic_kinds
from cca_toolkit._schemes import BUILTIN_SCHEMES
from tests.references.mentions import HOLT, ROY, mention

LABELS = st.sampled_from(load_scheme("multicite").names)
OPINIONS = st.tuples(
    st.dictionaries(LABELS, st.integers(0, 10_000).map(lambda n: n / 10_000)),
    st.lists(LABELS, min_size=1, max_size=3, unique=True),
)


def only_row(*records):
    [row] = by_reference(records)
    return row


def mentions_with(opinions):
    return [mention(number, scores, predicted=labels) for number, (scores, labels) in enumerate(opinions)]


@given(OPINIONS)
def test_one_mention_gives_its_own_answer_and_scores(opinion):
    [record] = mentions_with([opinion])
    row = only_row(record)
    assert (set(row.predicted), row.scores) == (set(record.predicted), record.scores)


@given(st.lists(OPINIONS, min_size=2, max_size=6))
def test_a_further_mention_takes_nothing_away(opinions):
    records = mentions_with(opinions)
    fewer, row = only_row(*records[:-1]), only_row(*records)
    assert set(fewer.predicted) <= set(row.predicted)
    assert fewer.importance <= row.importance <= 1
    assert (row.importance >= 0.5) == row.organic
    assert list(row.evidence) == row.predicted
    assert all(row.evidence.values())


def test_hints_add_up_but_one_hint_does_not():
    hint, blank = {"Background": 0.9, "Uses": 0.4}, {"Background": 0.9, "Uses": 0.01}
    row = only_row(mention(1, hint), mention(2, hint))
    assert (row.predicted, row.scores["Uses"]) == (["Background", "Uses"], 0.64)
    assert [each.id for each in row.evidence["Uses"]] == ["p#1", "p#2"]
    assert only_row(mention(1, hint), mention(2, blank)).predicted == ["Background"]
    assert only_row(mention(1, hint), mention(1, hint)).predicted == ["Background"]


def test_hints_of_a_single_label_model_do_not_add_up():
    hints = [mention(number, {"Neutral": 0.6, "Usage": 0.4}, scheme="jiang11") for number in range(3)]
    row = only_row(*hints, mention(9, {"Weakness": 0.7}, scheme="jiang11"))
    assert row.predicted == ["Neutral", "Weakness"]


def test_counts_sections_evidence_and_importance():
    row = only_row(
        mention(1, {"Uses": 0.6}, section="Methods > Traps", references=[HOLT, HOLT]),
        mention(2, {"Uses": 0.8}, implicit=True, before=["Far."], after=["It is cheap.", "No."], context=[0, 1, 7]),
        mention(3, {"Background": 0.9}, section="Introduction"),
    )
    assert (row.mentions, row.implicit_mentions, row.sections) == (2, 1, ["Methods > Traps", "Introduction"])
    assert [(each.id, each.passage, each.score) for each in row.evidence["Uses"]] == [
        ("p#2", "[1] is in sentence 2. It is cheap.", 0.8),
        ("p#1", "[1] is in sentence 1.", 0.6),
    ]
    assert row.importance == pytest.approx(0.5 + 0.25 * 0.92 + 0.25 * 2 / (2 + 2))


def test_one_use_outranks_many_passing_mentions():
    passing = [mention(number, {"Background": 0.9}) for number in range(30)]
    rows = by_reference([*passing, mention(99, {"Uses": 0.5}, references=[ROY])])
    assert [(row.reference, row.organic) for row in rows] == [(ROY, True), (HOLT, False)]


@pytest.mark.parametrize("scheme", BUILTIN_SCHEMES)
def test_every_scheme_has_its_organic_functions(scheme):
    expected = {"Uses"} if scheme == "scicite" else {"Uses", "Extends", "Motivation"}
    assert set(organic_kinds(load_scheme(scheme)).values()) == expected


@pytest.mark.parametrize(("label", "scheme"), [("extends", None), ("Basis", "jiang11"), ("PModi", None)])
def test_labels_lead_over_predictions(label, scheme):
    row = only_row(mention(1, {"Background": 0.9}, labels=[label], label_scheme=scheme))
    assert (row.predicted, row.scores["Extends"], row.scores["Background"]) == (["Extends"], 1, 0)
    assert row.labelled_mentions == 1


def test_a_label_from_a_finer_scheme_is_mapped():
    assert only_row(mention(1, {"Uses": 0.9}, labels=["CoCoGM"])).predicted == ["Differences"]


def test_an_unknown_label_is_named_and_the_prediction_stands():
    with pytest.warns(CcaWarning, match="p#1: 'Usse' is not a label"):
        assert only_row(mention(1, {"Background": 0.9}, labels=["Usse"])).predicted == ["Background"]


def test_labels_alone_and_a_scheme_of_ones_own():
    labelled = Citation(sentence="See [1].", references=[HOLT], labels=["Praise"])
    assert only_row(labelled, replace(labelled, sentence="Not [1].", labels=["Blame"])).predicted == ["Praise", "Blame"]
    own = replace(labelled, labels=None, scheme="mine", predicted=["Uses"], scores={"Uses": 0.7, "Other": 0.3})
    row = only_row(own)
    assert (row.scheme, row.scores, row.organic) == ("mine", own.scores, True)


def test_an_abstention_is_a_mention_without_an_answer():
    row = only_row(mention(1, {"Uses": 0.6}, predicted=[]))
    assert (row.mentions, row.scheme, row.predicted, row.organic) == (1, "multicite", [], False)


def test_predictions_of_two_schemes_are_refused():
    with pytest.raises(UsageError, match="multicite and jiang11"):
        by_reference([mention(1, {"Uses": 0.9}), mention(2, {"Usage": 0.9}, scheme="jiang11")])


def test_namesakes_stay_apart():
    first = mention(1, {"Uses": 0.9}, citing=Work(title="One"))
    others = [replace(first, citing=Work(title="Two")), replace(first, references=[replace(ROY, id=HOLT.id)])]
    assert [row.mentions for row in by_reference([first, *others])] == [1, 1, 1]


def test_uncited_references_and_unresolved_markers_are_listed():
    lost = [mention(number, {"Uses": 0.9}, references=[]) for number in (1, 2)]
    digest = PaperDigest(paper="p", citing=Work(), references=[ROY, HOLT])
    [rows] = rows_of_each([Analysis([*lost, mention(3, {"Background": 0.9})], digest)])
    assert [(row.status, row.reference, row.mentions) for row in rows] == [
        ("cited", HOLT, 1),
        ("unresolved", Reference(raw="[1]"), 2),
        ("uncited", ROY, 0),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        *(
            (each, [HOLT])
            for each in ("10.1234/trap(4)", "https://doi.org/10.1234/TRAP(4)", "B1", "@b1", "pond-snails")
        ),
        *((each, [HOLT]) for each in ("Holt 2004", "holt2004", "Holt et al. (2004a)", "(Holt & Unal, 2004)")),
        *((each, [ROY]) for each in ("998877", "PMID: 998877", "Roy 2010", "van Roy, 2010", "Reefs in Winter.")),
        *((each, []) for each in ("10.1234/trap", "b", "snail", "Holt 2010", "Ünal 2004", "Holt and Roy 2004", "2004")),
    ],
)
def test_cited(query, expected):
    records = [mention(1, {"Uses": 0.9}), mention(2, {"Uses": 0.9}, references=[ROY])]
    is_wanted = cited_filter([query])
    assert [record.references[0] for record in filter(is_wanted, records)] == expected
    assert [row.reference for row in filter(is_wanted, by_reference(records))] == expected


def test_cited_finds_an_unresolved_marker_and_refuses_a_blank():
    record = Citation(sentence="As in (Lee et al., 2001b).", start=6, end=25)
    assert [cited_filter([query])(record) for query in ("Lee 2001", "Lee 2002")] == [True, False]
    with pytest.raises(UsageError, match="names no work"):
        cited_filter([" "])
