import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import zipfile

import pytest

import cca_toolkit as cca
from cca_toolkit import _limits
from cca_toolkit._papers import streams
from cca_toolkit._papers.containers import papers_in_file
from cca_toolkit._papers.folder import DiskFolder, NoFolder
from cca_toolkit._papers.opened_file import opened
from tests.papers.packing import as_bytes, docx, paragraph, tarred, zipped

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

JATS = (
    "<article><body><p>Dunes move [1].</p></body><back>"
    "<ref-list><ref id='r1'><mixed-citation>Abara T. Dunes. 2001.</mixed-citation></ref></ref-list></back></article>"
)
TEXT = "Dunes move [1].\n\nReferences\n\n1. Abara T. Dunes. 2001.\n"
S2ORC = json.dumps({"body_text": [{"text": "Dunes move [1]."}], "bib_entries": {"BIBREF0": {"title": "Dunes"}}})
ROOT = "\\documentclass{article}\n\\begin{document}\n%s\n\\bibliography{refs}\n\\end{document}\n"
PROJECT = {
    "main.tex": ROOT % "\\input{parts/intro}\\includegraphics[width=3cm]{art/ridge}",
    "parts/intro.tex": "Dunes move \\cite{abara}.",
    "unused.tex": "Crusts form \\cite{abara}.",
    "refs.bib": "@article{abara, author={Abara, T.}, title={Dunes}, year=2001}",
    "README.md": TEXT,
    "main.pdf": b"%PDF-1.4 compiled",
    "art/ridge.pdf": b"%PDF-1.4 drawn",
    "art/sketch.tex": "\\documentclass{standalone}\n\\begin{document}x\\end{document}",
    "figures/old.pdf": b"%PDF-1.4 drawn",
    "notes.txt": "Ask about [1].",
}
PACKERS = {"zip": zipped, "tar": tarred, "tar.gz": lambda files: tarred(files, "gz")}


@pytest.fixture
def found(tmp_path):
    """Saves files, reads their folder, and gives the names of the papers and the errors."""

    def found(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(as_bytes(content))
        errors = []
        records = cca.extract(tmp_path, on_error=errors.append)
        assert all(each.references and each.sentence.startswith("Dunes move") for each in records)
        return [each.paper for each in records], list(map(str, errors))

    return found


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def test_a_folder_of_papers_and_other_files(found):
    papers = {
        "2301.00234": gzip.compress(JATS.encode()),
        "a.xml.bz2": bz2.compress(JATS.encode()),
        "b.docx": docx(*map(paragraph, filter(None, TEXT.splitlines()))),
        "c.json": S2ORC,
        "d.pdf": JATS,
        "e.txt.xz": lzma.compress(TEXT.encode()),
        "fulltext": JATS,
    }
    others = {
        "~$b.docx": b"\x05owner",
        "._a.xml": b"\0\5",
        "README.md": TEXT,
        "Makefile": TEXT,
        "refs.bib": "@article{a, year=2001}",
        "refs.json": '[{"id": "a", "title": "Dunes"}]',
        "earlier.jsonl": '{"sentence": "Crusts form [1]."}',
    }
    assert found(papers | others) == (list(papers), [])


@pytest.mark.parametrize("kind", PACKERS)
def test_a_bad_member_spoils_only_itself(found, kind):
    members = {"./a/x.xml": JATS, "a/y.xml": JATS[:40], "../z.xml": JATS, "b.zip": zipped({"x.txt": TEXT})}
    papers, errors = found({f"all.{kind}": PACKERS[kind](members | {"__MACOSX/a/._x.xml": b"\0"})})
    assert papers == [f"all.{kind}/a/x.xml", f"all.{kind}/b.zip/x.txt"]
    assert [error.partition(".xml")[0] for error in errors] == [f"all.{kind}/a/y", f"all.{kind}: the member ../z"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda tar: tar[:1024],
        lambda tar: tar[:1600],
        lambda tar: tar[:1024] + b"?" * 512 + tar[1536:4096],
        lambda tar: gzip.compress(tar)[:-9000],
    ],
    ids=["between members", "in a member", "header", "gzip"],
)
def test_a_damaged_tar_gives_what_came_before(found, spoil):
    papers, (error,) = found({"all.tar": spoil(tarred({"a.xml": JATS, "b.png": random.Random(0).randbytes(50_000)}))})
    assert papers == ["all.tar/a.xml"]
    assert error.startswith("all.tar: damaged or cut off")


def test_names_in_utf8_that_the_zip_does_not_declare(found):
    assert found({"a.zip": zipped({"M??ller.xml": JATS}).replace(b"M??l", "Mül".encode())}) == (
        ["a.zip/Müller.xml"],
        [],
    )


def test_links_stay_inside_an_archive(found, tmp_path):
    links = [("b.xml", "a.xml"), ("c.xml", str(tmp_path / "outside.dat")), ("d.xml", "d.xml")]
    papers, errors = found({"all.tar": tarred({"a.xml": JATS}, links=links), "outside.dat": JATS})
    assert papers == ["all.tar/a.xml", "all.tar/b.xml"]
    assert [error.partition(" to ")[0] for error in errors] == ["all.tar/c.xml: a link", "all.tar/d.xml: a link"]


def test_a_folder_on_disk_gives_nothing_from_outside(tmp_path):
    (tmp_path / "paper").mkdir()
    (tmp_path / "private.tex").write_text("private")
    (tmp_path / "paper" / "empty.tex").touch()
    (tmp_path / "paper" / "link.tex").symlink_to(tmp_path / "private.tex")
    folder = DiskFolder(tmp_path / "paper")
    assert [folder.read(name) for name in ("empty.tex", "gone.tex", "x" * 999)] == [b"", None, None]
    for name in ("../private.tex", "link.tex", str(tmp_path / "private.tex")):
        with pytest.raises(cca.InputError, match="leads outside"):
            folder.read(name)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({}), "holds no file that looks like a paper"),
        (zipped({"a.xml": JATS})[:-25], "damaged or cut off"),
        (zipped({"a.xml": JATS}, zipfile.ZIP_STORED).replace(b"Dunes", b"Dunez"), "a.xml: damaged or cut off (Bad CRC"),
        (zipped({"a.xml": JATS}, zipfile.ZIP_BZIP2), "other than Deflate"),
        (gzip.compress(JATS.encode())[:-20], "damaged or cut off"),
    ],
    ids=["empty", "cut", "changed", "bzip2", "cut gzip"],
)
def test_bad_archives(found, content, cause):
    papers, (error,) = found({"all.zip": content})
    assert (papers, cause in error) == ([], True)


def test_an_article_set(found):
    linked = JATS.replace("<p>", "<p xlink:href='a'>")
    articles = "\n".join([linked, JATS.replace("</p>", "</b>"), JATS, JATS[:30]])
    papers, errors = found({"set.xml": f"<?xml version='1.0'?>\n<pmc-articleset xmlns:xlink='x'>\n{articles}"})
    assert papers == ["set.xml:1", "set.xml:3"]
    assert [error[:29] for error in errors] == ["set.xml, line 4: the XML is n", "set.xml, line 6: the XML brea"]


def test_other_wrappers_and_a_set_of_one(found):
    files = {"a.xml": f"<records><r>{JATS}</r><r>{JATS}</r></records>", "b.xml": f"<articles>{JATS}</articles>"}
    assert found(files) == (["a.xml:1", "a.xml:2", "b.xml"], [])


@pytest.mark.parametrize(("opening", "paper"), [("", f"{S2ORC}\n"), ("<pmc-articleset>", JATS)], ids=["S2ORC", "JATS"])
def test_bulk_files_are_streamed(opening, paper):
    source = io.BytesIO((opening + (paper + " " * 5000) * 500).encode())
    papers = papers_in_file(opened(source, "bulk", NoFolder(), "bulk"), None)
    assert next(papers).name == "bulk:1"
    assert source.tell() <= streams.CHUNK
    assert [each.name for each in papers] == [f"bulk:{n}" for n in range(2, 501)]


def test_a_latex_project_is_one_paper(found):
    assert found(PROJECT) == (["main.tex"], [])


@pytest.mark.parametrize("kind", PACKERS)
def test_projects_in_an_archive_keep_to_their_own_files(found, kind):
    other = PROJECT | {
        "refs.bib": PROJECT["refs.bib"].replace("abara", "other"),
        "parts/intro.tex": "Dunes move \\cite{other}.",
    }
    packed = PACKERS[kind](under("a", PROJECT) | under("ab", other))
    assert found({f"all.{kind}": packed}) == ([f"all.{kind}/a/main.tex", f"all.{kind}/ab/main.tex"], [])


def test_arxiv_archives_have_no_suffix_of_their_own(found):
    alone = (
        ROOT % "Dunes move \\cite{a}.\n\\begin{thebibliography}{1}\\bibitem{a} T. Abara. 2001.\\end{thebibliography}"
    )
    files = {"2301.00001.gz": tarred(PROJECT, "gz"), "2301.00002v1": gzip.compress(alone.encode())}
    assert found(files) == (["2301.00001.gz/main.tex", "2301.00002v1"], [])


def test_the_class_may_be_in_a_preamble_and_the_bibliography_a_level_up(found):
    main = "\\input{setup}\n\\begin{document}\nDunes move \\cite{abara}.\n\\bibliography{../refs}\n\\end{document}"
    files = {"paper/main.tex": main, "paper/setup.tex": "\\documentclass{article}", "refs.bib": PROJECT["refs.bib"]}
    assert found(files) == (["paper/main.tex"], [])


def test_a_broken_paper_beside_a_latex_root_is_an_error(found):
    papers, (error,) = found(PROJECT | {"cut.xml": JATS[:40], "drawing.xml": "<mxfile/>"})
    assert (papers, error[:15]) == (["main.tex"], "cut.xml, line 1")


def test_a_latex_root_hides_no_other_papers(found):
    with pytest.warns(cca.CcaWarning, match="notes.txt: has no reference list. It is passed over as belonging to main"):
        papers, errors = found(PROJECT | {"beside.txt": TEXT, "jats/a.xml": JATS} | under("second", PROJECT))
    assert (papers, errors) == (["beside.txt", "main.tex", "jats/a.xml", "second/main.tex"], [])


@pytest.mark.parametrize(
    "pack",
    [lambda data: zipped({"a.txt": data}), lambda data: tarred({"a.txt": data}, "gz"), gzip.compress],
    ids=["zip", "tar.gz", "gzip"],
)
def test_expansion_is_limited(found, monkeypatch, pack):
    monkeypatch.setattr(_limits, "FREE_EXPANSION", 100_000)
    papers, (error,) = found({"large.gz": pack(b" " * 2_000_000), "small.xml": JATS})
    assert (papers, error.partition(",")[0]) == (["small.xml"], "large.gz: unpacks to over 100 times its size")


def test_layers_are_limited(found):
    packed = [zipped({"a.xml": JATS})]
    for _ in range(_limits.MOST_LAYERS):
        packed.append(zipped({"a.zip": packed[-1]}))
    papers, (error,) = found({"a.zip": packed[-2], "b.zip": packed[-1]})
    assert (len(papers), "more than 8 layers deep" in error) == (1, True)


def test_size_is_limited(found, tmp_path):
    with (tmp_path / "large.txt").open("wb") as file:
        file.truncate(_limits.LARGEST_TEXT + 1)
    assert found({})[1][0].startswith("large.txt: over the limit of 128 MB")


@pytest.mark.parametrize(
    ("content", "first_id"),
    [
        (JATS, "stdin#1"),
        (zipped({"a.xml": JATS}), "stdin/a.xml#1"),
        (gzip.compress(f"{S2ORC}\n{S2ORC}\n".encode()), "stdin:1#1"),
        ('{"id": "mine", "sentence": "Dunes move [1]."}\n', "mine"),
        ("id,text\nmine,Dunes move [1].\n", "mine"),
    ],
    ids=["JATS", "zip", "S2ORC", "JSONL", "CSV"],
)
def test_standard_input(content, first_id):
    output = subprocess.check_output([sys.executable, "-m", "cca_toolkit", "extract", "-"], input=as_bytes(content))
    first = json.loads(output.splitlines()[0])
    assert (first["id"], first["sentence"]) == (first_id, "Dunes move [1].")


def test_gzipped_records(tmp_path):
    (tmp_path / "rows.csv.gz").write_bytes(gzip.compress(b"sentence\nDunes move [1].\n"))
    assert [each.segment for each in cca.extract(tmp_path / "rows.csv.gz")] == ["[1]"]
