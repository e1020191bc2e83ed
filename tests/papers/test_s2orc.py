import gzip
import json
import re

import pytest

import cca_toolkit as cca

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

TEXT = "Dunes  move [1]. Crusts form [2], [3]."
WORKS = [("Abara", "Dunes on the move", 2014), ("Sone", "Salt crusts", 2009), ("Ünal", "Wind over ridges", 2011)]


def spans_in(text, prefix):
    return [(*found.span(), f"{prefix}{int(found[1]) - 1}") for found in re.finditer(r"\[(\d)\]", text)]


def parse(text=TEXT, **paragraph):
    spans = [{"start": start, "end": end, "ref_id": key} for start, end, key in spans_in(text, "BIBREF")]
    entries = {
        f"BIBREF{n}": {
            "title": title,
            "authors": [{"last": name}],
            "year": year,
            "other_ids": {"DOI": [f"10.1000/{n}"]},
        }
        for n, (name, title, year) in enumerate(WORKS)
    }
    return {"body_text": [{"text": text, "cite_spans": spans, "section": "Sand"} | paragraph], "bib_entries": entries}


def bulk(text=TEXT, missing=(), repeats=1):
    text = f"Moving dunes\nSand\n{text}\n"
    annotations = {
        "title": [{"start": 0, "end": 12}],
        "sectionheader": [{"start": 13, "end": 17, "attributes": {"n": "1"}}],
        "paragraph": [{"start": "18", "end": len(text) - 1}],
        "bibref": [{"start": s, "end": e, "attributes": {"ref_id": key}} for s, e, key in spans_in(text, "b")],
    }
    for n, (name, title, year) in enumerate(WORKS):
        entry = f"{title}. T {name}, Geoderma. 5T. {name}. {year}. {title}. Geoderma 5.\n"
        for kind, part in {"bibentry": entry, "bibtitle": title, "bibauthorlastname": name}.items():
            start = len(text) + entry.index(part)
            found = {"start": start, "end": start + len(part), "attributes": {"id": f"b{n}"}}
            annotations.setdefault(kind, []).extend([] if n in missing else [found])
        text += entry
    stored = {kind: json.dumps(found * repeats) for kind, found in annotations.items()} | {"table": None}
    return {"corpusid": 7, "externalids": {"doi": "10.1000/x"}, "content": {"text": text, "annotations": stored}}


def second_version():
    content = bulk()["content"]
    names = {"bibref": "bib_ref", "sectionheader": "section_header", "bibentry": "bib_entry"}
    content["annotations"] = {names.get(kind, kind): found for kind, found in content["annotations"].items()}
    return {"corpusid": 7, "title": "Moving dunes", "body": content, "bibliography": content}


FORMS = {
    "2019": {"metadata": {"title": "Moving dunes", "year": "2017"}, "grobid_parse": parse(), "latex_parse": None},
    "2020": {"title": "Moving dunes", **parse()},
    "CORD-19": {"metadata": {"title": "Moving dunes", "authors": []}, "abstract": [], **parse()},
    "doc2json": {"title": "Moving dunes", "year": "", "abstract": "Sand.", "pdf_parse": parse()},
    "bulk": bulk(),
    "bulk, repeated": bulk(repeats=2),
    "bulk, second version": second_version(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("indent", [None, 2])
def test_each_form(cite, form, indent):
    first, second = cite(json.dumps(FORMS[form], indent=indent))
    assert (first.citing.title, first.section, first.sentence) == ("Moving dunes", "Sand", "Dunes move [1].")
    assert second.segment == "[2], [3]"
    assert [(*each.authors, each.title, each.year) for each in first.references + second.references] == WORKS


def test_a_missing_entry_is_unresolved_and_its_neighbour_is_not_taken(links):
    content = json.dumps(bulk("Dunes move [1]. Crusts form [2]. Wind blows [3].", missing=[1], repeats=2))
    assert links(content) == [("[1]", ["b0"]), ("[2]", []), ("[3]", ["b2"])]


def test_bulk_footnotes_have_no_annotation(cite):
    paper = bulk("Dunes move [1].\n4 But see [2].")
    paper["content"]["annotations"]["paragraph"] = [{"start": 18, "end": 33}]
    assert [(c.place, c.sentence) for c in cite(json.dumps(paper))] == [
        ("body", "Dunes move [1]."),
        ("footnote", "But see [2]."),
    ]


def test_placeholders_shifted_offsets_and_spans_outside_the_text(cite):
    spans = [
        {"start": 6, "end": 13, "ref_id": "BIBREF1"},
        {"start": 23, "end": 27, "text": "Ünal", "ref_id": "BIBREF2"},
        {"start": 90, "end": 99, "ref_id": "BIBREF0"},
    ]
    citations = cite(
        json.dumps(parse("As in BIBREF1 and by Ünal too.", cite_spans=spans, section="Sieves ::: Methods"))
    )
    assert [(c.segment, c.references[0].doi) for c in citations] == [("[2]", "10.1000/1"), ("Ünal", "10.1000/2")]
    assert citations[0].section == "Methods > Sieves"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_paper_a_line_and_bad_lines_spoil_only_themselves(tmp_path, pack):
    good = json.dumps(bulk()).encode()
    lines = [good[:-40], good, b"\n", b'{"corpusid": 1}', b'{"body_text": 3}', b"\xff\0", json.dumps(parse()).encode()]
    (tmp_path / "bulk.jsonl").write_bytes(pack(b"\r\n".join(lines)))
    errors = []
    records = cca.extract(tmp_path, on_error=errors.append)
    assert [each.id for each in records] == ["bulk.jsonl:2#1", "bulk.jsonl:2#2", "bulk.jsonl:8#1", "bulk.jsonl:8#2"]
    assert [str(error).partition(":")[0] for error in errors] == [f"bulk.jsonl, line {n}" for n in (1, 5, 6, 7)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_array_of_papers(tmp_path, encoding):
    (tmp_path / "all.json").write_text(json.dumps([parse(), bulk()]), encoding=encoding)
    assert {each.paper for each in cca.extract(tmp_path / "all.json")} == {"all.json:1", "all.json:2"}


def test_lines_that_end_in_a_carriage_return(tmp_path):
    (tmp_path / "all.jsonl").write_bytes(f"{json.dumps(parse())}\r".encode() * 2)
    assert {each.paper for each in cca.extract(tmp_path / "all.jsonl")} == {"all.jsonl:1", "all.jsonl:2"}


def test_records_that_speak_of_s2orc_stay_records(tmp_path):
    (tmp_path / "rows.json").write_text(json.dumps({"sentence": 'Its "body_text": [1].', "extra": parse()}))
    assert [each.id for each in cca.extract(tmp_path / "rows.json")] == ["rows.json#1"]


def test_every_entry_that_a_real_span_points_to_is_cited(real_papers):
    for path in sorted((real_papers / "s2orc").glob("*.json")):
        pointed_to = set(re.findall(r'"ref_id":\s*"(BIBREF\d+)"', path.read_text(encoding="utf-8")))
        assert pointed_to <= {reference.id for each in cca.extract(path) for reference in each.references}, path.name
