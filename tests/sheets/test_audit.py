import csv
import json
import random
from collections import Counter

import openpyxl
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit import CcaWarning, Citation, InputError
from cca_toolkit._cli.audit import audit as audit_command
from cca_toolkit._sheets import draw_audit, score_audit
from cca_toolkit._sheets.estimation import Part, total, with_shares

# The predicted labels, the true ones, and how many citations are so.
KINDS = [
    (["Background"], ["Background"], 400),
    (["Background"], ["Uses"], 80),
    (["Uses"], ["Uses"], 60),
    (["Uses"], ["Background"], 20),
    (["Uses", "Extends"], ["Uses"], 18),
    (["Extends"], ["Extends", "Uses"], 12),
    ([], ["Motivation"], 10),
]
TRUTH = {}
CORPUS = []
for predicted, true, size in KINDS:
    for _ in range(size):
        TRUTH[name := f"c{len(CORPUS)}"] = true
        CORPUS.append(Citation(id=name, sentence="See [1].", start=4, end=7, scheme="multicite", predicted=predicted))
COUNTS = Counter(label for labels in TRUTH.values() for label in labels)
PRECISIONS = {"Background": 400 / 480, "Uses": 78 / 98, "Extends": 12 / 30}


def filled_in(sheet):
    return [replace(record, labels=TRUTH[record.id]) for record in sheet]


def test_the_seed_decides_the_draw():
    assert draw_audit(CORPUS, 40, seed=1) == draw_audit(iter(CORPUS), 40, seed=1) != draw_audit(CORPUS, 40, seed=2)


def test_rare_predictions_get_more_than_their_share():
    drawn = Counter(label for record in draw_audit(CORPUS, 60) for label in record.predicted)
    assert drawn["Extends"] == 9
    assert drawn["Background"] == 31


def test_a_sheet_of_the_whole_corpus_leaves_no_doubt():
    with pytest.warns(CcaWarning, match="only 600 citations"):
        sheet = draw_audit([*CORPUS, replace(CORPUS[0], implicit=True)], 1000)
    result = score_audit(filled_in(sheet))
    for label, each in result.per_class.items():
        assert each.count == pytest.approx((COUNTS[label],) * 3)
        assert each.precision == (pytest.approx((PRECISIONS[label],) * 3) if label in PRECISIONS else None)
    assert (result.citations, result.per_class["Uses"].predicted) == (600, 98)


def test_the_intervals_cover_the_truth_and_the_estimates_centre_on_it():
    results = [score_audit(filled_in(draw_audit(CORPUS, 60, seed=seed))).per_class for seed in range(120)]
    for label, precision in PRECISIONS.items():
        for measure, truth in (("count", COUNTS[label]), ("precision", precision)):
            estimates = [getattr(result[label], measure) for result in results]
            assert sum(each.low <= truth <= each.high for each in estimates) >= 0.93 * len(results)
            assert sum(each.value for each in estimates) / len(results) == pytest.approx(truth, rel=0.08)


def test_one_large_stratum_has_the_clopper_pearson_interval():
    estimate = total(with_shares([Part(size=10**9, checked=20, hits=5)], presumed=0))
    assert [bound / 10**9 for bound in estimate] == pytest.approx([0.25, 0.0866, 0.4910], abs=1e-4)


def test_a_sheet_survives_a_spreadsheet(tmp_path):
    """Filled in blind, sorted, and saved as CSV where the list separator is a semicolon."""
    sheet = draw_audit(CORPUS, 40)
    cca.write_records(sheet, tmp_path / "sheet.xlsx")
    header, *rows = map(list, openpyxl.load_workbook(tmp_path / "sheet.xlsx").active.values)
    for row in rows:
        row[header.index("labels")] = ", ".join(TRUTH[row[0]]).lower()
    random.Random(0).shuffle(rows)
    blind = [[cell for cell, name in zip(row, header, strict=True) if name != "predicted"] for row in [header, *rows]]
    blind[0] = [name.upper() for name in blind[0]]
    with (tmp_path / "saved.csv").open("w", encoding="cp1252", newline="") as stream:
        csv.writer(stream, delimiter=";").writerows(blind)

    expected = score_audit(filled_in(sheet))
    assert score_audit(tmp_path / "saved.csv") == expected
    printed = json.loads(CliRunner().invoke(audit_command, [str(tmp_path / "saved.csv"), "--json"]).stdout)
    assert printed["per_class"]["Uses"]["count"]["high"] == expected.per_class["Uses"].count.high
    table = CliRunner().invoke(audit_command, [str(tmp_path / "saved.csv")]).stdout.splitlines()
    assert table[0] == "40 labelled rows of 600 citations, scheme multicite, seed 0"
    assert table[3].split()[:2] == ["Background", "480"]


def test_a_sheet_of_the_first_format_is_still_scored():
    design = '"design":{"scheme":"mine","labels":["A","B"],"seed":0,"rows":2,"groups":[[["A"],50,0]]}'
    cells = [f'{{"format":1,"row":{row},"group":0,{design}}}' for row in (1, 2)]
    sheet = [Citation(sentence="See.", labels=[label], extra={"audit": cells[n]}) for n, label in enumerate("ab")]
    assert [each.count.value for each in score_audit(sheet).per_class.values()] == [25, 25]


def test_blank_rows_are_left_out_and_widen_the_intervals():
    sheet = draw_audit(CORPUS, 80)
    with pytest.warns(CcaWarning, match="50 of the 80 rows drawn have no label"):
        part = score_audit([*filled_in(sheet[:30]), *sheet[30:]])
    narrow, wide = (result.per_class["Uses"].count for result in (score_audit(filled_in(sheet)), part))
    assert (part.labelled, wide.high - wide.low > narrow.high - narrow.low) == (30, True)


def test_a_users_field_named_audit_is_kept():
    (row,) = draw_audit([replace(CORPUS[0], extra={"audit": "mine"})], 1)
    assert row.extra["earlier audit"] == "mine"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": ["Usses"]}, "'Usses' is not a label"),
        ({"labels": ["FutureWork"]}, "repeats an earlier row"),
        ({"extra": {}}, "was not drawn at random"),
        ({"extra": {"audit": "{"}}, "cell was changed"),
        ({"extra": {"audit": '{"format": 2}'}}, "later release"),
        ({"extra": draw_audit(CORPUS, 9, seed=5)[0].extra}, "from another audit"),
    ],
)
def test_a_row_that_does_not_belong(change, message):
    sheet = filled_in(draw_audit(CORPUS, 9))
    with pytest.raises(InputError, match=message):
        score_audit([*sheet, replace(sheet[0], **change)])


def test_an_empty_sheet_is_not_scored():
    with pytest.raises(InputError, match="no row has a label"):
        score_audit(draw_audit(CORPUS, 9))
