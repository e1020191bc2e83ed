"""A real scheduler and workers, started as the manual shows, on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import cca_toolkit as cca
from cca_toolkit._corpus import analyze_corpus, pools

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The address, a client, and the processes: the scheduler, then two workers. They work in another folder."""
    home = tmp_path / "cluster"
    home.mkdir()
    with ExitStack() as stack:
        processes = []
        for role in [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]:
            command = [sys.executable, "-m", "dask", *role, *LOOPBACK, "--scheduler-file", "scheduler.json"]
            processes.append(stack.enter_context(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)))
            stack.callback(processes[-1].kill)
        client = distributed.Client(scheduler_file=str(home / "scheduler.json"), timeout=120, set_as_default=False)
        stack.enter_context(closing(client)).wait_for_workers(2, timeout=120)
        yield client.scheduler.address, client, processes


def test_a_killed_worker_costs_nothing_and_a_killed_scheduler_is_resumed(corpus, cluster):
    address, client, (scheduler, *workers) = cluster
    corpus(50, broken=[2])
    analyze_corpus("papers", "unbroken.jsonl", model="fast", on_error=print)

    # The broken paper is the cue: its error comes while later papers are with the workers or not yet sent.
    summary = analyze_corpus(
        "papers", "out.jsonl", model="fast", scheduler=address, on_error=lambda _: workers[0].kill()
    )
    assert len(client.nthreads()) == 1
    assert (summary.papers, len(summary.failures)) == (49, 1)
    assert Path("out.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()

    with pytest.raises(cca.CcaError, match="the cluster failed .* --resume"):
        analyze_corpus("papers", "cut.jsonl", model="fast", scheduler=address, on_error=lambda _: scheduler.kill())
    assert analyze_corpus("papers", "cut.jsonl", model="fast", resume=True, on_error=print).resumed >= 2
    assert Path("cut.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()


def test_an_address_without_a_scheduler(corpus, monkeypatch):
    corpus(1)
    monkeypatch.setattr(pools, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        for address in f"tcp://127.0.0.1:{ours.getsockname()[1]}", "pigeon://127.0.0.1":
            with pytest.raises(cca.UsageError, match="no Dask scheduler answers"):
                analyze_corpus("papers", "out.jsonl", model=None, scheduler=address)
    assert [path.name for path in Path().iterdir()] == ["papers"]
