"""Throughput, memory and scaling of `cca analyze` on a corpus. Run it on an idle machine; it needs psutil.

    CCA_PAPERS=... python benchmarks/corpus.py throughput    # 10,000 papers against 1,000
    CCA_PAPERS=... python benchmarks/corpus.py jobs          # --jobs 2 against --jobs 1

The corpus is the JATS papers, taken in turn. So a paper comes round only after all the others, when the caches of
recent sentences have long forgotten it. Times include start-up, and every process has one thread.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

SECONDS_BETWEEN_SAMPLES = 0.25


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    digest: str


def make_corpus(folder: Path, count: int) -> None:
    """Links to one copy of each paper, which spares the disk."""
    sources = sorted((Path(os.environ["CCA_PAPERS"]) / "jats").iterdir())
    folder.mkdir()
    for number, source in zip(range(count), cycle(sources)):
        path = folder / f"{number:06}.xml"
        if number < len(sources):
            shutil.copyfile(source, path)
        else:
            path.hardlink_to(folder / f"{number % len(sources):06}.xml")


def resident_bytes(root: psutil.Process) -> int:
    """Of the whole process tree. Shared libraries count once for each process, so this errs on the high side."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total


def measure(count: int, jobs: int, model: str) -> Measured:
    with tempfile.TemporaryDirectory() as scratch:
        papers, output = Path(scratch, "papers"), Path(scratch, "out.jsonl")
        make_corpus(papers, count)
        command = [sys.executable, "-m", "cca_toolkit", "analyze", papers, "--model", model, f"-j{jobs}", "-o", output]
        peak, started = 0, time.perf_counter()
        with subprocess.Popen(command, env=os.environ | {"OMP_NUM_THREADS": "1"}) as process:
            root = psutil.Process(process.pid)
            while process.returncode is None:
                peak = max(peak, resident_bytes(root))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(SECONDS_BETWEEN_SAMPLES)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"the run of {count} papers failed")
        with output.open("rb") as stream:
            measured = Measured(seconds, peak / 2**20, hashlib.file_digest(stream, "sha256").hexdigest())
    print(f"{count:,} papers, --jobs {jobs}: {seconds:.1f} s, {count / seconds:.1f} papers a second, ", end="")
    print(f"peak {measured.megabytes:.0f} MB", flush=True)
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measurement", choices=["throughput", "jobs", "once"], help="`once` is one run of --papers")
    parser.add_argument("--papers", type=int, help="10,000 for throughput, else 1,000")
    parser.add_argument("--baseline", type=int, default=1000, help="the smaller corpus, to compare memory with")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--model", default="fast")
    given = parser.parse_args()

    count = given.papers or (10_000 if given.measurement == "throughput" else 1000)
    whole = measure(count, given.jobs, given.model)
    if given.measurement == "throughput":
        baseline = measure(given.baseline, given.jobs, given.model)
        print(f"Peak memory: {whole.megabytes / baseline.megabytes:.2f} times that of {given.baseline:,} papers")
    elif given.measurement == "jobs":
        alone = measure(count, 1, given.model)
        if alone.digest != whole.digest:
            sys.exit("the two outputs differ")
        print(f"--jobs {given.jobs}: {alone.seconds / whole.seconds:.2f} times as fast, with the same output")


if __name__ == "__main__":
    main()
