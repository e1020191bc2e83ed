import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cca_toolkit as cca
from cca_toolkit._corpus import analyze_corpus
from tests.papers.packing import zipped

pytestmark = pytest.mark.filterwarnings("ignore:.*xml:cca_toolkit.CcaWarning")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and file locks")


def stop(error):
    raise KeyboardInterrupt


def stopped_run(output, papers="papers", **options):
    """Ctrl-C, at the first broken paper."""
    with pytest.raises(KeyboardInterrupt):
        analyze_corpus(papers, output, on_error=stop, **options)


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def files():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


@needs_posix
def test_kill_9_then_resume_gives_the_records_of_an_unbroken_run(corpus):
    psutil = pytest.importorskip("psutil")
    papers = corpus(40)
    analyze_corpus(papers, "unbroken.jsonl", model="fast")
    # Nobody writes to this pipe, so the run cannot end before it is killed.
    papers[-1].rename("last.xml")
    os.mkfifo(papers[-1])
    command = [sys.executable, "-m", "cca_toolkit", "analyze", *papers, "--model", "fast", "-o", "out.jsonl"]
    journal = Path("out.jsonl.journal")
    with subprocess.Popen([*command, "--jobs", "2"], stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 5)
            workers = psutil.Process(process.pid).children()
            with pytest.raises(cca.UsageError, match="another run is writing it"):
                analyze_corpus(papers, "out.jsonl", model="fast", resume=True)
        finally:
            process.kill()
    assert files() == ["last.xml", "out.jsonl.journal", "out.jsonl.partial", "unbroken.jsonl"]

    Path("last.xml").replace(papers[-1])
    assert 5 <= analyze_corpus(papers, "out.jsonl", model="fast", resume=True).resumed < 40
    assert Path("out.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()
    assert files() == ["out.jsonl", "unbroken.jsonl"]

    def is_gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len(workers) >= 2
    wait_until(lambda: all(map(is_gone, workers)))


@pytest.mark.parametrize(
    ("suffix", "options"),
    [
        (".csv", {"cited": "Figmentova 2018"}),
        (".jsonl", {"by": "reference"}),
        (".tsv", {"by": "reference", "implicit": True}),
        (".html", {}),
        (".jsonl", {"audit": 9, "seed": 3}),
    ],
)
def test_every_kind_of_output_resumes(corpus, suffix, options):
    corpus(4, broken=[2])
    stopped_run(f"out{suffix}", model="fast", **options)
    summary = analyze_corpus("papers", f"out{suffix}", model="fast", resume=True, **options)
    assert (summary.papers, summary.resumed, len(summary.failures)) == (3, 2, 1)
    assert files() == [f"out{suffix}", f"out{suffix}.failed.tsv"]
    assert analyze_corpus("papers", f"unbroken/out{suffix}", model="fast", **options).rows == summary.rows > 0
    assert Path(f"out{suffix}").read_bytes() == Path(f"unbroken/out{suffix}").read_bytes()


def test_an_archive_resumes_in_its_middle(corpus):
    Path("all.zip").write_bytes(zipped({path.name: path.read_bytes() for path in corpus(4, broken=[2])}))
    stopped_run("out.jsonl", "all.zip", model=None)
    assert analyze_corpus("all.zip", "out.jsonl", model=None, resume=True, jobs=2).resumed == 2
    assert cca.read_records("out.jsonl") == cca.extract("all.zip", on_error=print)


def test_papers_may_be_mended_changed_added_and_removed_in_between(corpus):
    papers = corpus(6, broken=[4])
    stopped_run("out.jsonl", model=None)
    shutil.copy(papers[0], papers[4])
    shutil.copy(papers[0], "papers/02a.xml")
    papers[1].write_bytes(papers[1].read_bytes().replace(b"snail", b"limpet"))
    papers[0].unlink()
    assert analyze_corpus("papers", "out.jsonl", model=None, resume=True).resumed == 2
    assert cca.read_records("out.jsonl") == cca.extract("papers")
    assert files() == ["out.jsonl"]


@pytest.mark.parametrize(
    ("ending", "damage", "resumed"),
    [
        ("journal", lambda content: content[:-1], 2),
        ("journal", lambda content: content[:-20], 2),
        ("partial", lambda content: content + b'{"id": "half a', 3),
        ("partial", lambda content: content[:-5], 2),
        ("partial", lambda content: content[:-5] + bytes(5), 2),
        ("partial", lambda content: b"", 0),
    ],
)
def test_a_torn_end_is_done_again_however_often_the_run_stops(corpus, ending, damage, resumed):
    corpus(5, broken=[3])
    path = Path(f"out.jsonl.{ending}")
    for again in False, True:
        stopped_run("out.jsonl", model=None, resume=again)
        path.write_bytes(damage(path.read_bytes()))
    assert analyze_corpus("papers", "out.jsonl", model=None, resume=True).resumed == resumed
    assert cca.read_records("out.jsonl") == cca.extract("papers", on_error=print)


@pytest.mark.parametrize(
    "other",
    [{"model": "rules"}, {"scheme": "scicite"}, {"implicit": True}, {"by": "reference"}, {"min_confidence": 0.5}],
)
def test_a_run_is_not_resumed_with_other_settings_and_nothing_is_lost(corpus, other):
    corpus(2, broken=[1])
    stopped_run("out.jsonl", model="fast")
    with pytest.raises(cca.UsageError, match=f"the unfinished run had --{next(iter(other)).replace('_', '-')}"):
        analyze_corpus("papers", "out.jsonl", resume=True, **{"model": "fast"} | other)
    cca.write_records([], "out.jsonl")
    assert analyze_corpus("papers", "out.jsonl", model="fast", resume=True).resumed == 1


def test_starting_afresh_is_warned_of(corpus):
    corpus(2, broken=[1])
    with pytest.warns(cca.CcaWarning, match="no unfinished run"):
        stopped_run("out.jsonl", model=None, resume=True)
    with pytest.warns(cca.CcaWarning, match="--resume was not given"):
        assert analyze_corpus("papers", "out.jsonl", model=None, on_error=print).resumed == 0
    assert len(cca.read_records("out.jsonl")) == 12


@pytest.mark.parametrize(
    ("content", "cause"),
    [("My field notes\n", "is no journal"), (json.dumps({"cca": "journal", "format": 2}), "newer format 2")],
)
def test_a_journal_that_is_not_ours_to_read_is_left_alone(corpus, content, cause):
    corpus(1)
    Path("out.jsonl.journal").write_text(content)
    with pytest.raises(cca.UsageError, match=cause):
        analyze_corpus("papers", "out.jsonl", model=None, resume=True)
    assert (files(), Path("out.jsonl.journal").read_text()) == (["out.jsonl.journal"], content)


def test_the_work_for_one_table_can_be_resumed_as_another(corpus):
    corpus(3, broken=[2])
    stopped_run("out.xlsx", model=None)
    for ending in "partial", "journal":
        Path(f"out.xlsx.{ending}").rename(f"out.csv.{ending}")
    assert analyze_corpus("papers", "out.csv", model=None, resume=True).resumed == 2
    assert cca.read_records("out.csv") == cca.extract("papers", on_error=print)
