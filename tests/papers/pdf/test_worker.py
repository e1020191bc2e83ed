import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cca_toolkit as cca
from cca_toolkit._papers.pdf import process, read_pdf
from tests.papers.pdf.typesetting import short_paper

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")
PAPER = short_paper()


def first_sentence(data):
    return read_pdf(data, "dune.pdf").blocks[1].text.partition(" The dunes")[0]


def worker():
    assert first_sentence(short_paper("It runs [1].")) == "It runs [1]."
    return process._worker._process


def script(tmp_path, source):
    (tmp_path / "dune.pdf").write_bytes(short_paper())
    opening = "from cca_toolkit._papers.pdf import process, read_pdf\ndata = open('dune.pdf', 'rb').read()\n"
    (tmp_path / "script.py").write_text(opening + source)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    command = [sys.executable, "script.py"]
    return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=60)


def test_one_worker_serves_many_files_and_is_replaced_if_it_dies():
    first = worker()
    assert worker() is first
    first.kill()
    first.wait()
    assert worker() is not first


@posix_only
def test_a_hang_is_timed_out(monkeypatch):
    worker().send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(cca.InputError, match=r"dune\.pdf: .* limit of 0\.2 s"):
        patch.setattr(process, "SECONDS_A_PAGE", 0.2)
        read_pdf(short_paper() + b" " * 2**20, "dune.pdf")
    worker()


@posix_only
def test_a_crash_is_blamed_on_the_file_alone():
    running = worker()
    running.send_signal(signal.SIGSTOP)
    threading.Timer(0.5, running.kill).start()
    with pytest.raises(cca.InputError, match=r"dune\.pdf: .*PDFium crashed"):
        read_pdf(PAPER, "dune.pdf")
    worker()


def test_threads_get_their_own_papers():
    sentences = [f"Ridge number {number} moved [1]." for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_sentence, map(short_paper, sentences))) == sentences


@posix_only
def test_from_an_unguarded_script_and_its_daemonic_children(tmp_path):
    source = """
import multiprocessing, sys
def count(_): return len(read_pdf(data, "dune.pdf").entries)
before = count(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(before, pool.map(count, range(4)), count(0), "pypdfium2" in sys.modules)
"""
    result = script(tmp_path, source)
    assert (result.stdout, result.stderr) == ("3 [3, 3, 3, 3] 3 False\n", "")


@posix_only
def test_the_worker_ends_when_its_parent_is_killed(tmp_path):
    # The worker is given the script's standard output to hold, so `run` returns only once both have ended.
    source = """
import functools, os, subprocess
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
print(len(read_pdf(data, "dune.pdf").entries), flush=True)
os.kill(os.getpid(), 9)
"""
    result = script(tmp_path, source)
    assert (result.stdout, result.returncode) == ("3\n", -9)
