import csv
import json

import openpyxl
import pyarrow.parquet as pq
import pytest
from msgspec.structs import replace

from cca_toolkit import Work
from cca_toolkit._cli.reference_output import send_references
from cca_toolkit._references import Analysis, PaperDigest, rows_of_each, write_references
from tests.references.mentions import HOLT, ROY, mention


@pytest.fixture
def rows():
    formula = replace(HOLT, title="=1+1")
    records = [mention(1, {"Uses": 0.9}, references=[formula]), mention(2, {"Background": 0.8}, references=[])]
    return next(rows_of_each([Analysis(records, PaperDigest(paper="p", citing=Work(), references=[formula, ROY]))]))


def sheet_rows(path):
    header, *rows = openpyxl.load_workbook(path).active.rows
    return [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]


def test_json_lines(rows, tmp_path):
    assert write_references(iter(rows), tmp_path / "out.jsonl") == 3
    first = json.loads((tmp_path / "out.jsonl").read_text("utf-8").splitlines()[0])
    assert {"paper", "citing", "reference", "mentions", "predicted", "scores", "importance"} < first.keys()
    assert first["evidence"] == {"Uses": [{"id": "p#1", "passage": "[1] is in sentence 1.", "score": 0.9}]}


@pytest.mark.parametrize(("name", "delimiter"), [("out.csv", ","), ("out.TSV", "\t")])
def test_delimited_files_have_the_scores_of_later_rows(rows, tmp_path, name, delimiter):
    write_references(reversed(rows), tmp_path / name)
    with (tmp_path / name).open(encoding="utf-8-sig", newline="") as stream:
        uncited, _, used = csv.DictReader(stream, delimiter=delimiter)
    assert (uncited["status"], uncited["reference_pmid"], uncited["score:Uses"]) == ("uncited", "998877", "")
    assert (used["reference"], used["score:Uses"], used["organic"]) == ("Holt and Ünal 2004", "0.9", "true")
    assert (used["evidence:Uses"], used["evidence_ids"]) == ("[1] is in sentence 1.", "Uses: p#1")
    assert used["reference_title"] == "'=1+1"


def test_a_sheet_holds_any_text_as_text(rows, tmp_path):
    rows[2].reference = replace(ROY, raw="a\x01b" + "🐌" * 20_000)
    write_references(rows, tmp_path / "out.xlsx")
    used, _, uncited = sheet_rows(tmp_path / "out.xlsx")
    assert (used["reference_title"].value, used["reference_title"].data_type) == ("=1+1", "s")
    assert used["score:Uses"].value == 0.9
    raw = uncited["reference_raw"].value
    assert (raw[:4], raw[-1], len(raw.encode("utf-16-le")) // 2 < 32_767) == ("a b🐌", "…", True)


def test_parquet_keeps_the_structure(rows, tmp_path):
    write_references(rows, tmp_path / "out.parquet")
    used, _, uncited = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert (used["reference"]["authors"], used["score:Uses"], uncited["score:Uses"]) == (HOLT.authors, 0.9, None)
    assert dict(used["evidence"]) == rows[0].to_dict()["evidence"]


def test_the_terminal_table(rows, capsys):
    send_references([rows], None, "table")
    shown = capsys.readouterr().out
    assert "[1] (unresolved)" in shown
    assert "1 cited: 1 organic, 0 perfunctory" in shown
    assert "Never cited: van Roy 2010: Reefs in winter" in shown
