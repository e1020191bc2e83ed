import datetime
import json

import openpyxl
import pytest

from cca_toolkit._errors import CcaWarning, InputError
from cca_toolkit._record_files import holds_records, read_rows
from cca_toolkit._records import Citation

pytestmark = pytest.mark.filterwarnings("error")

SENTENCE = "Soil dries, as Müller (2011) says."
EXPECTED = Citation(id="7", sentence=SENTENCE, start=15, end=28, labels=["1"], split="dev", extra={"note": "ok"})
CLEAN = f'id,sentence,label,split,note\n7,"{SENTENCE}",1,dev,ok\n'


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read_content(name, content, **columns):
        path = (tmp_path / name).relative_to(tmp_path)
        if isinstance(content, openpyxl.Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rows(path, **columns)

    return read_content


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


AS_JSON = {"ID": 7, "Text": SENTENCE, "intent": 1.0, "split": "Validation", "note": "ok"}
SAVED_FILES = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": f"id\tsentence\tlabel\tsplit\tnote\r\n7\t{SENTENCE}\t1\tdev\tok\r\n".encode("utf-16"),
    "semicolons.csv": f"sep=;\nid;sentence;label;split;note\n7;{SENTENCE};1;val;ok\n",
    "titled.csv": "My labels, round 2,,,\n,,,,\n" + CLEAN + ",,,,\n\n",
    "joined.csv": CLEAN + "id,sentence,label,split,note\n",
    "spaced.csv": f'id, sentence, label, split, note\n7, "{SENTENCE}", 1, dev, ok\n',
    "floats.csv": f'ID,Citation Context,Intent,Split,note,start,end\n7.0,"{SENTENCE}",1.0,valid,ok,15.0,28.0\n',
    "keys.jsonl": "\n" + json.dumps(AS_JSON | {"start": float("nan"), "end": None}) + "\n\n",
    "array.json": json.dumps([AS_JSON], indent=2),
    "lines.txt": json.dumps(AS_JSON),
    "titled.xlsx": workbook(["Labels"], [], [None, *AS_JSON], [None, *AS_JSON.values()]),
}


@pytest.mark.parametrize("name", SAVED_FILES)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name):
    assert [row.record for row in read(name, SAVED_FILES[name])] == [EXPECTED]


@pytest.mark.parametrize("sentence", ["Levels of IFNγ rose [3].", "Doses ≥5 mg [3]."])
def test_utf8_with_one_symbol_stays_utf8(read, sentence):
    assert read("a.tsv", f"sentence\tlabel\n{sentence}\tx\n")[0].record.sentence == sentence


def test_places_count_as_the_spreadsheet_does_and_ids_count_records(read):
    rows = read("data.csv", 'Title\ntext,label\n"Two\nlines.",a\n\nOne.,b\n')
    assert [(row.place, row.record.id) for row in rows] == [
        ("data.csv, row 3", "data.csv#1"),
        ("data.csv, row 5", "data.csv#2"),
    ]


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("Uses; Extends|Future ,Uses", ["Uses", "Extends", "Future"]),
        ("['Uses', 'a;b']", ["Uses", "a;b"]),
        ("[]", []),
        (" ", None),
        ("0", ["0"]),
    ],
)
def test_label_cells(read, cell, labels):
    assert read("a.tsv", f"text\tlabel\nSoil.\t{cell}\n")[0].record.labels == labels


def test_neighbours_are_a_sentence_or_a_list(read):
    record = read("a.tsv", 'text\tbefore\tafter\nSoil.\t[3] says so [4]\t["One.", "Two."]\n')[0].record
    assert (record.before, record.after) == (["[3] says so [4]"], ["One.", "Two."])


def test_named_columns_win_and_the_usual_ones_pass_through(read):
    record = read("a.csv", "text,quote,label,mine\na,b,c,d\n", text_column="Quote", label_column="mine")[0].record
    assert (record.sentence, record.labels, record.extra) == ("b", ["d"], {"text": "a", "label": "c"})


def test_a_label_column_can_be_a_member_of_extra(read):
    line = json.dumps({"sentence": "a", "labels": ["Uses"], "label_scheme": "multicite", "extra": {"mine": "x"}})
    record = read("a.jsonl", line, label_column="mine")[0].record
    assert (record.labels, record.label_scheme) == (["x"], None)


def test_users_columns_that_only_share_a_name_with_ours_stay_theirs(read):
    own = {"model": "BERT", "context": "intro", "references": "Ames 2011", "segment": "B"}
    record = read("a.csv", f"sentence,{','.join(own)}\nSoil.,{','.join(own.values())}\n")[0].record
    assert (record.extra, record.model) == (own, None)


def test_unnamed_and_repeated_columns_are_kept(read):
    with pytest.warns(CcaWarning, match="two columns are headed 'note'"):
        record = read("a.csv", ",text,note,note,\n0,Soil.,a,b,\n")[0].record
    assert record.extra == {"column 1": "0", "note": "a", "note (column 4)": "b"}


def test_one_column_and_unquoted_tsv_keep_their_punctuation(read):
    assert read("a.csv", "sentence\nSoil dries, and; cracks.\n")[0].record.sentence == "Soil dries, and; cracks."
    assert read("a.tsv", 'text\tlabel\n"Dry" soil cracks.\ta\n')[0].record.sentence == '"Dry" soil cracks.'


def test_several_segments_are_warned_of_once(read):
    with pytest.warns(CcaWarning, match=r"a.tsv, row 3: .*several segments.*2 of 3 rows") as caught:
        read("a.tsv", "text\nSee [1].\nSee [1] but not [2].\nSee [3] but not [4].\n")
    assert len(caught) == 1


def test_a_blank_sentence_is_kept_with_a_warning(read):
    with pytest.warns(CcaWarning, match="row 3: the sentence is blank"):
        assert [row.record.sentence for row in read("a.csv", "id,text\n1,Soil.\nTotal,\n")] == ["Soil.", ""]


def test_a_last_row_that_looks_cut_off_is_warned_of(read):
    with pytest.warns(CcaWarning, match="row 3: .*cut off"):
        read("a.csv", "text,label\nSoil dries.,a\nRain i")


def test_workbooks_with_a_cover_sheet_merged_cells_and_dates(read):
    book = workbook(["paper", "text", "day", "n"], ["p", "One_x000D_.", datetime.date(2020, 1, 2), 3], [None, 1999])
    book.active.merge_cells("A2:A3")
    book.create_sheet("Read me", 0).append(["Labelled in May"])
    first, second = (row.record for row in read("a.xlsx", book))
    assert (first.sentence, first.extra) == ("One\r.", {"day": "2020-01-02", "n": 3})
    assert (second.paper, second.sentence) == ("p", "1999")


def test_unread_sheets_and_uncomputed_formulas_are_warned_of(read):
    book = workbook(["text"], ["=0.5 was used."])
    book.create_sheet("More").append(["text"])
    with pytest.warns(CcaWarning, match="not 'More'"), pytest.warns(CcaWarning, match="no saved result.*A2"):
        assert read("a.xlsx", book)[0].record.sentence == "=0.5 was used."


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv: the file is empty"),
        ("a.csv", "text,label\n", "a.csv: holds no records"),
        ("a.csv", bytes(range(256)), "a.csv: binary"),
        ("a.csv", "quote;label\nSoil, dry.;a\n", "a.csv: no text column among 'quote', 'label'. .*--text-column"),
        ("a.csv", 'text,label\nSoil.,a\n"Rain is', "a.csv, row 3: a quote is never closed"),
        ("a.csv", 'text,label\n"Dry" soil.,a\n', "a.csv, row 2: text follows a closing quote"),
        ("a.csv", "text,label\nSoil dries, fast.,a\n", "a.csv, row 2: 3 cells under 2 headings"),
        ("a.csv", "text,start,end\nSoil.,2,9\n", "a.csv, row 2: start 2 and end 9 lie outside"),
        ("a.csv", "text,start,end\nSoil.,1.5,3\n", "a.csv, row 2: 'start' must be a whole number"),
        ("a.csv", "text,split\nSoil.,fold 1\n", "a.csv, row 2: 'split' must be train, dev or test"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b",\n{"text": "c"}\n', "a.jsonl, line 2: broken or cut-off JSON"),
        ("a.jsonl", '{"text": "a"}\n\n"b"\n', "a.jsonl, line 3: not a JSON object"),
        ("a.jsonl", '{"text": "a"}\n{"label": "b"}\n', "a.jsonl, line 2: no text column"),
        ("a.jsonl", '{"text": 5}', "a.jsonl, line 1: 'text' must be text"),
        ("a.jsonl", '{"text": "a", "references": [{"year": "x"}]}', r"a.jsonl, line 1: 'references' .*\[0\].year"),
        ("a.jsonl", r'{"text": "\ud83d"}', "a.jsonl, line 1: half of a"),
        ("a.json", '[{"text": "a"}, {"text": "a", "labels": {}}]', "a.json, item 2: 'labels' must be text"),
        ("a.xlsx", b"PK\x03\x04 cut off", "a.xlsx: not an XLSX workbook"),
    ],
)
def test_bad_input_gets_one_line_with_the_place(read, name, content, message):
    with pytest.raises(InputError, match=rf"\A{message}[^\n]*\Z"):
        read(name, content)


@pytest.mark.parametrize("option", ["text_column", "label_column"])
def test_a_named_column_must_exist(read, option):
    with pytest.raises(InputError, match="no column 'mine' among 'text', 'label'"):
        read("a.csv", "text,label\nSoil.,a\n", **{option: "mine"})


@pytest.mark.parametrize(
    ("suffix", "content", "expected"),
    [
        (".csv", b"", True),
        (".txt", b'{"text": "Soil."}\n', True),
        ("", '{"text": "Soil."}\n'.encode("utf-16"), True),
        ("", b"id,sentence\n1,Soil.", True),
        (".txt", b"Text, context and soil\n", False),
        (".txt", b"[1] Soil dries.", False),
        (".tex", rb"{\bf Soil}: dry", False),
    ],
)
def test_records_files_are_told_from_papers(suffix, content, expected):
    assert holds_records(content, suffix) is expected
