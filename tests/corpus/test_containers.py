import gzip
import json
import pickle
from pathlib import Path

import pytest

import cca_toolkit as cca
from cca_toolkit._corpus import analyze_corpus
from cca_toolkit._corpus.tasks import tasks_of
from cca_toolkit._sources import inputs_of
from tests.papers.packing import docx, paragraph, tarred, zipped

pytestmark = pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")

ARTICLE = "<article><body><p>Pond {} freezes (Holt, 2004).</p></body></article>".format
LATEX = {
    "tex/main.tex": r"\documentclass{article}\begin{document}\input{part}\bibliography{works}\end{document}",
    "tex/part.tex": r"We use the corer of \citet{holt}.",
    "tex/works.bib": "@article{holt, author={Holt, T.}, title={A corer}, year=2004}",
}
WORD = docx(paragraph("Reeds bend (Holt, 2004)."))
MEMBERS = {
    "a.xml": ARTICLE(1),
    "b.xml.gz": gzip.compress(ARTICLE(2).encode()),
    "cut.xml": ARTICLE(3)[:30],
    "cut.xml.gz": gzip.compress(ARTICLE(4).encode())[:30],
    "inner.tar.gz": tarred(LATEX, "gz"),
    "word.docx": WORD,
    **LATEX,
}
LINES = [json.dumps({"body_text": [{"text": f"Dune {n} moves (Holt, 2004)."}], "bib_entries": {}}) for n in range(3)]
# Each with the number of its papers and failures, which is that of its tasks.
CONTAINERS = {
    "all.zip": (zipped(MEMBERS), 7),
    "all.tar.gz": (tarred(MEMBERS, "gz"), 7),
    "cut.tar": (tarred({"a.xml": ARTICLE(1), "b.xml": ARTICLE(2)})[:1600], 2),
    "shard.jsonl.gz": (gzip.compress("\n".join([*LINES, "{oh", LINES[0]]).encode()), 5),
    "set.xml": (f"<pmc-articleset>{ARTICLE(1)}{ARTICLE(2)}</pmc-articleset>".encode(), 2),
    "word.docx": (WORD, 1),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_a_container_is_a_task_for_each_paper_and_reads_as_it_does_whole(tmp_path, name):
    content, count = CONTAINERS[name]
    path, output = tmp_path / name, tmp_path / "out.jsonl"
    path.write_bytes(content)
    tasks = pickle.loads(pickle.dumps(list(tasks_of(inputs_of(path)))))
    assert [len(list(task.read())) for task in tasks] == [1] * count
    assert len({task.key for task in tasks}) == count

    errors = []
    whole = cca.extract(path, on_error=errors.append)
    assert analyze_corpus(path, output, model=None).failures == list(map(str, errors))
    assert cca.read_records(output) == whole


def test_a_workbook_of_records_is_no_archive_of_papers(tmp_path, example_paper):
    cca.write_records(cca.extract(example_paper), tmp_path / "saved.xlsx")
    assert cca.analyze(tmp_path / "saved.xlsx") == cca.analyze(example_paper)


def test_tasks_do_not_depend_on_the_working_folder(corpus, monkeypatch):
    corpus(2)
    tasks = list(tasks_of(inputs_of("papers") + inputs_of("papers/00.xml")))
    monkeypatch.chdir(Path("papers"))
    assert [paper.name for task in tasks for paper in task.read()] == ["00.xml", "01.xml", "00.xml"]
