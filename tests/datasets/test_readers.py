import csv
import io
import json

import pytest

from cca_toolkit._datasets import load_dataset
from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._records import Reference

pytestmark = pytest.mark.filterwarnings("error")


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def jiang_row(**changes):
    citance = "Probes drift (Ames, 2011; Roy, 2010) . "
    return {
        "string": f"Wells fail. Rain is rare. Soil dries. {citance}We fix it. It works. It is cheap. It is small.",
        "prev_sen": "Soil dries. ",
        "mid_sen": citance,
        "after_sen": "We fix it. ",
        "citeStart": 26,
        "citeEnd": 35,
        "sectionName": "UNKNOWN SECTION NAME",
        "title": "UNKNOWN TITLE",
        "label": "Weakness",
    } | changes


def test_jiang_widens_the_target_and_takes_further_neighbours_from_the_passage(publish):
    publish("jiang2021/dev.jsonl", lines(jiang_row(), jiang_row(string=jiang_row()["mid_sen"], after_sen="")))
    wide, narrow = load_dataset("jiang2021", "dev")
    assert wide.segment == "(Ames, 2011; Roy, 2010)"
    assert (wide.before, wide.after) == (["Rain is rare.", "Soil dries."], ["We fix it.", "It works.", "It is cheap."])
    assert (wide.id, wide.split, wide.labels, wide.label_scheme) == ("jiang2021/dev#1", "dev", ["Weakness"], "jiang11")
    assert (wide.section, wide.citing, wide.paper) == (None, None, None)
    assert (narrow.before, narrow.after) == (["Soil dries."], [])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"label": "Praise"}, "unknown label 'Praise'"), ({"citeEnd": 99}, "outside"), ({"mid_sen": None}, "mid_sen")],
)
def test_a_damaged_row_is_named(publish, changes, cause):
    publish("jiang2021/dev.jsonl", lines(jiang_row(), jiang_row(**changes)))
    with pytest.raises(InputError, match=f"dev.jsonl, line 2: .*{cause}"):
        load_dataset("jiang2021", "dev")


def test_scicite_joins_its_train_files_and_reads_bare_nan(publish):
    nan = float("nan")
    row = {"string": "We use\nprobes [4, 9].", "citingPaperId": "p", "citedPaperId": "q", "sectionName": "Methods"}
    row |= {"citeStart": 13.0, "citeEnd": 16.0}
    gaps = {"citeStart": nan, "citeEnd": nan, "sectionName": nan, "citedPaperId": "None"}
    publish("scicite/train-short.jsonl", lines(row | {"label": "method"}))
    publish("scicite/train-med.jsonl", lines(row | gaps | {"label": "result"}))
    publish("scicite/train-long.jsonl", lines(row | {"label": "background"}))
    records = load_dataset("scicite", "train")
    assert [record.labels for record in records] == [["Method"], ["Result"], ["Background"]]
    assert {(record.sentence, record.segment, record.paper) for record in records} == {
        ("We use probes [4, 9].", "[4, 9]", "p")
    }
    assert [(record.section, record.references) for record in records[:2]] == [
        ("Methods", [Reference(id="q")]),
        (None, []),
    ]


def test_acl_arc_takes_the_first_segment_without_a_warning_and_loads_every_split(publish):
    for split in ("train", "dev", "test"):
        row = {"text": "Soil ( Ames , 2011 ) and rain ( Roy , 2010 ) .", "label": "Uses"}
        publish(f"acl-arc/{split}.jsonl", lines(row))
    assert [(record.split, record.segment) for record in load_dataset("acl-arc")] == [
        (split, "( Ames , 2011 )") for split in ("train", "dev", "test")
    ]


@pytest.mark.parametrize(
    ("name", "own_columns", "section"),
    [
        ("acl-arc-paragraph", {"citing_id": "7", "cited_authors": "['Jo Ames']", "section_title": "method"}, "method"),
        ("sdp-act", {"core_id": "7", "cited_author": '["J Ames", " "]'}, None),
    ],
)
def test_paragraphs_give_neighbours_titles_and_coded_labels(publish, name, own_columns, section):
    row = own_columns | {
        "unique_id": "CC1",
        "citing_title": "Dry soil",
        "cited_title": "A probe",
        "citation_context": 'We extend the "probe" of #AUTHOR_TAG .',
        "cite_context_paragraph": str(
            ["A.", "B.", "C.", "We extend the probe of #AUTHOR_TAG.", "D.", "E.", "F.", "G."]
        ),
        "citation_class_label": "2",
    }
    table = io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows([row, row.values()])
    publish(f"{name}/train.tsv", table.getvalue())
    (record,) = load_dataset(name, "train")
    assert (record.before, record.segment, record.after) == (["B.", "C."], "#AUTHOR_TAG", ["D.", "E.", "F."])
    assert (record.id, record.paper, record.section, record.labels) == ("CC1", "7", section, ["Extends"])
    assert (record.citing.title, record.references) == ("Dry soil", [Reference(title="A probe", authors=["Ames"])])


def test_unknown_names_and_splits_list_what_there_is():
    with pytest.raises(UsageError, match=r"no 'train' split. Choose from: dev, test"):
        load_dataset("multicite-7", "train")
    with pytest.raises(UsageError, match="Choose from: jiang2021, multicite,"):
        load_dataset("jiang")
