import csv
import io
import json
import warnings
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._record_files import check_output_format, read_rows, write_jsonl, write_records
from cca_toolkit._records import Citation, Cue, Reference, Work

SUFFIXES = [".jsonl", ".csv", ".tsv", ".xlsx", ".parquet"]

FULL = Citation(
    id="soil.xml#1",
    paper="soil.xml",
    citing=Work(title="Dry soil", authors=["Roy"], year=2020),
    section="Methods",
    before=["Soil dries."],
    sentence="-We use Ames (2011).",
    after=["It is cheap.", "It is small."],
    start=8,
    end=19,
    references=[Reference(id="b0", authors=["Ames"], year=2011)],
    labels=["Uses", "Extends"],
    label_scheme="multicite",
    gold_context=[0, 1],
    split="test",
    model="fast@1",
    scheme="multicite",
    predicted=["Uses"],
    scores={"Uses": 0.1 + 0.2, "Extends": 0.0},
    context=[0],
    cues=[Cue(rule="use", text="We use", sentence=0, start=1, end=7)],
    extra={"coder": "A", "model": "mine"},
)
LATE = Citation(id="2", sentence="Rain.", start=0, end=5, predicted=[], extra={"year": 2020})


def read_back(path):
    with warnings.catch_warnings(action="ignore"):
        return [row.record for row in read_rows(path)]


def csv_rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_field_reads_back(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    assert write_records(iter([FULL, LATE]), path) == 2
    assert read_back(path) == [FULL, LATE]
    assert list(tmp_path.iterdir()) == [path]


def test_a_table_leads_with_what_people_read(tmp_path):
    write_records([FULL, LATE], tmp_path / "out.csv")
    first, second = csv_rows(tmp_path / "out.csv")
    assert list(first.items())[:10] == [
        ("id", "soil.xml#1"),
        ("sentence", "'-We use Ames (2011)."),
        ("segment", "Ames (2011)"),
        ("predicted", "Uses"),
        ("labels", "Uses; Extends"),
        ("score:Uses", "0.30000000000000004"),
        ("score:Extends", "0.0"),
        ("coder", "A"),
        ("extra:model", "mine"),
        ("year", ""),
    ]
    assert second["year"] == "2020"


def test_a_table_of_the_first_release_still_opens():
    assert read_back(Path(__file__).with_name("first_release.csv")) == [FULL, LATE]


_AWKWARD = st.sampled_from(
    [*"=+-@'\"\t\r\n\0\x0b ,;|[]é😀\ufeff\uffff", "_x0041_", "x005F_", "1.0", "-3", "#N/A", "Soil", "[]", "null"]
)
_TEXT = st.lists(_AWKWARD | st.characters(codec="utf-8"), max_size=5).map("".join)
_NAME = _TEXT.filter(str.strip)
_FIELD_NAME = _TEXT | st.sampled_from(
    ["Sentence", "text", "label", "extra", "extra:a", "score:a", "json_columns", "continued:2:id", "column 1"]
)
_NUMBER = st.floats(allow_nan=False, allow_infinity=False)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | _NUMBER | _TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXT, inner, max_size=2),
    max_leaves=3,
)
_RECORDS = st.builds(
    Citation,
    id=_NAME,
    sentence=_TEXT,
    section=st.none() | _NAME,
    implicit=st.booleans(),
    before=st.lists(_TEXT, max_size=2),
    references=st.lists(st.builds(Reference, title=_TEXT), max_size=1),
    labels=st.none() | st.lists(_NAME, max_size=2),
    scores=st.none() | st.dictionaries(_NAME, _NUMBER, max_size=2),
    extra=st.dictionaries(_FIELD_NAME, _JSON, max_size=3),
).map(lambda record: replace(record, start=len(record.sentence) // 2, end=len(record.sentence)))


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(records=st.lists(_RECORDS, min_size=1, max_size=3))
@example(records=[replace(LATE, scores={"S": 0.5}, extra={"\ufeff": None})])
def test_any_record_reads_back(tmp_path_factory, suffix, records):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    write_records(records, path)
    assert read_back(path) == records


FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1"]


def formula_records():
    return [Citation(id=text, sentence=text, labels=[text], extra={text: text}) for text in FORMULAS]


@pytest.mark.parametrize(("suffix", "delimiter"), [(".csv", ","), (".tsv", "\t")])
def test_no_delimited_cell_is_a_formula(tmp_path, suffix, delimiter):
    write_records(formula_records(), tmp_path / f"out{suffix}")
    rows = csv_rows(tmp_path / f"out{suffix}", delimiter)
    assert [row["sentence"] for row in rows] == [f"'{text}" for text in FORMULAS]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in [*row, *row.values()])


def test_no_workbook_cell_is_a_formula(tmp_path):
    write_records(formula_records(), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet["B"][1:]] == FORMULAS
    assert {cell.data_type for row in sheet for cell in row if cell.value is not None} == {"s"}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_long_cells_lose_nothing(tmp_path, suffix):
    records = [LATE, replace(FULL, sentence=FULL.sentence + "😀 " * 70_000, extra={"log": ["\0=" * 9_000]})]
    write_records(records, tmp_path / f"out{suffix}")
    assert read_back(tmp_path / f"out{suffix}") == records


def test_an_edit_that_moves_the_segment_is_noticed_and_can_be_mended(tmp_path):
    path = tmp_path / "out.csv"
    write_records([FULL], path)
    path.write_bytes(path.read_bytes().replace(b"'-We use", b"Unlike Roy (2010) we use"))
    with pytest.raises(InputError, match=r"row 2: .*not the segment 'Ames \(2011\)'. Clear start and end"):
        read_rows(path)
    path.write_bytes(path.read_bytes().replace(b",8,19,", b",,,"))
    (record,) = read_back(path)
    assert (record.start, record.segment) == (25, "Ames (2011)")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, suffix):
    def records():
        yield FULL
        raise InputError("a bad paper")

    path = tmp_path / f"out{suffix}"
    path.write_text("old")
    with pytest.raises(InputError):
        write_records(records(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_an_unknown_suffix_is_refused():
    check_output_format(Path("out.XLSX"))
    with pytest.raises(UsageError, match=r"out.pdf: .*\.jsonl, \.csv, \.tsv, \.xlsx or \.parquet"):
        check_output_format(Path("out.pdf"))


def test_a_workbook_offers_the_labels_without_insisting(tmp_path):
    write_records([FULL], tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    (choices,) = sheet.data_validations.dataValidation
    assert (sheet["E1"].value, "E2" in choices, choices.formula1) == ("labels", True, '"Uses,Extends"')
    assert not choices.showErrorMessage


def test_json_lines_go_to_a_stream():
    stream = io.BytesIO()
    write_jsonl([FULL, LATE], stream)
    first, second = map(json.loads, stream.getvalue().splitlines())
    assert (first["references"][0]["year"], second["extra"], "labels" in second) == (2011, {"year": 2020}, False)
