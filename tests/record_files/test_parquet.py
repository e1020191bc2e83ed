import datetime
import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cca_toolkit as cca
from cca_toolkit import Citation, Discourse, InputError, Reference, UsageError


def record(**fields):
    return Citation(**{"id": "1", "sentence": "We use [1].", "start": 7, "end": 10, **fields})


def test_columns_have_their_own_types(tmp_path):
    records = [
        record(predicted=["Uses"], scores={"Uses": 1}, references=[Reference(year=2011)], extra={"n": 1, "mixed": 2}),
        record(scores={"Uses": 0.5}, discourse=Discourse(section_span=(-1, 2)), extra={"mixed": "two"}),
    ]
    cca.write_records(records, tmp_path / "out.parquet")
    columns = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert columns["predicted"] == [["Uses"], None]
    assert columns["references"][0][0]["year"] == 2011
    assert (columns["score:Uses"], columns["n"], columns["mixed"]) == ([1.0, 0.5], [1, None], ["2", "two"])
    assert cca.read_records(tmp_path / "out.parquet") == records


def test_a_column_that_first_appears_after_many_rows_is_kept(tmp_path):
    records = [*[record()] * 4200, record(extra={"note": "late"})]
    cca.write_records(records, tmp_path / "out.parquet")
    assert pq.ParquetFile(tmp_path / "out.parquet").num_row_groups == 2
    assert pq.read_table(tmp_path / "out.parquet")["note"].to_pylist()[-2:] == [None, "late"]


def test_anyones_table_is_read(tmp_path):
    table = {
        "Text": [b"We use [1].", b"See [2]."],
        "label": pa.array(["Uses", None]).dictionary_encode(),
        "seen": [datetime.date(2020, 1, 2), None],
        "share": [0.5, float("nan")],
        "__index_level_0__": [7, 9],
    }
    pq.write_table(pa.table(table), tmp_path / "mine.parquet")
    first, second = cca.read_records(tmp_path / "mine.parquet")
    assert (first.segment, first.labels, first.extra) == ("[1]", ["Uses"], {"seen": "2020-01-02", "share": 0.5})
    assert (second.labels, second.extra) == (None, {"seen": None, "share": None})


def test_it_is_known_by_content_under_any_name(tmp_path):
    cca.write_records([record()], tmp_path / "out.parquet")
    (tmp_path / "part-0.gz").write_bytes(gzip.compress((tmp_path / "out.parquet").read_bytes()))
    assert cca.extract(tmp_path / "part-0.gz") == [record()]


def test_a_cut_off_file_is_refused(tmp_path):
    path = tmp_path / "out.parquet"
    cca.write_records([record()], path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match="out.parquet: not a Parquet file, or one that is cut off"):
        cca.read_records(path)


def test_a_number_too_large_leaves_no_file(tmp_path):
    with pytest.raises(UsageError, match="does not fit"):
        cca.write_records([record(references=[Reference(year=10**30)])], tmp_path / "out.parquet")
    assert list(tmp_path.iterdir()) == []
