import gc

import openpyxl
import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit import CcaWarning, Citation, InputError
from cca_toolkit._sheets import draw_audit, pick_uncertain
from tests.made_up import made_up


def scored(name, predicted, **scores):
    return Citation(id=name, sentence=f"Of {name} [1].", scheme="multicite", predicted=predicted, scores=scores)


def test_the_narrowest_margins_come_first():
    records = [
        scored("sure", ["Uses"], Uses=0.95, Background=0.02),
        scored("sure of both", ["Uses", "Extends"], Uses=0.9, Extends=0.89, Background=0.1),
        scored("torn", ["Uses"], Uses=0.5, Background=0.45),
        scored("unsure of the second", ["Uses", "Extends"], Uses=0.99, Extends=0.4, Background=0.1),
        scored("abstains", []),
    ]
    assert [record.id for record in pick_uncertain(records, 3)] == ["abstains", "torn", "unsure of the second"]


def test_no_row_is_labelled_or_blank_or_a_repeat():
    torn = scored("torn", ["Uses"], Uses=0.5, Background=0.45)
    records = [replace(torn, id="again", scores={"Uses": 0.9}), torn, replace(torn, sentence=" ")]
    with pytest.warns(CcaWarning, match="only 1 different sentences"):
        assert [record.id for record in pick_uncertain([*records, replace(scored("done", []), labels=[])], 3)] == [
            "torn"
        ]


@pytest.mark.parametrize("choose", [pick_uncertain, draw_audit])
def test_a_stream_is_not_kept(choose):
    class Counted(Citation):
        pass

    def stream():
        for n in range(2000):
            yield Counted(sentence=f"Row {n}.", predicted=["Uses"], scores={"Uses": n * 7 % 2000 / 2000})
        held.append(sum(type(each) is Counted for each in gc.get_objects()))

    held = []
    assert len(choose(stream(), 10)) == 10
    assert 10 <= held[0] <= 25


def test_records_need_predictions():
    with pytest.raises(InputError, match="r0: has no prediction"):
        pick_uncertain(made_up(1), 1)


@pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
def test_a_filled_in_sheet_trains_a_model_of_the_same_scheme(tmp_path):
    gold = made_up(90)
    names = {"Tool": "uses", "Rival": "Differences", "Lore": "Background"}
    answers = {record.id: names[record.labels[0]] for record in gold}
    predicted = cca.predict([replace(record, labels=None) for record in gold], model="rules", scheme="multicite")
    cca.write_records(pick_uncertain(predicted, 80), path := tmp_path / "sheet.xlsx")

    workbook = openpyxl.load_workbook(path)
    for row in list(workbook.active.iter_rows(min_row=2))[:75]:
        row[4].value = answers[row[0].value]
    workbook.save(path)
    model = cca.train(path, features=["ngrams"])
    (record,) = cca.predict(Citation(sentence="Our moor sieve differs from that of [7]."), model=model)
    assert (record.scheme, record.predicted) == ("multicite", ["Differences"])

    workbook.active["E2"] = "Usses"
    workbook.save(path)
    with pytest.raises(InputError, match="row 2: 'Usses' is not a label"):
        cca.train(path)
