"""Pages a second from PDF files to records, and how time and memory grow with a paper's length. Needs a POSIX system.

CCA_PAPERS=FOLDER python benchmarks/pdf_speed.py

FOLDER/pdf holds the PDFs. Time is CPU time, of this process and the PDFium worker together, with the worker's start.
The exit status is 1 if a target is missed.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2
from pdf_twins import papers_folder

import cca_toolkit as cca
from cca_toolkit._papers.pdf.process import stop_worker

PAGES_A_SECOND = 30
LENGTHENING = 10
MOST_GROWTH = 12
ROUNDS = 3
PROCESSES = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)


def cpu_seconds() -> float:
    """A child's time is counted only once it has ended."""
    stop_worker()
    return sum(usage.ru_utime + usage.ru_stime for usage in map(resource.getrusage, PROCESSES))


def timed(paths: list[Path]) -> tuple[float, float]:
    """CPU seconds and seconds on the clock, in the best of a few rounds."""
    rounds = []
    for _ in range(ROUNDS):
        cpu, clock = cpu_seconds(), time.perf_counter()
        cca.extract(paths)
        rounds.append((cpu_seconds() - cpu, time.perf_counter() - clock))
    return min(rounds)


def time_and_memory(path: Path) -> tuple[float, int]:
    return timed([path])[0], sum(usage.ru_maxrss for usage in map(resource.getrusage, PROCESSES))


def growth(path: Path) -> tuple[float, float]:
    """Of time and peak memory, from the paper to one with its pages repeated. Each is read in a fresh process."""
    measures = []
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, LENGTHENING):
            longer = pypdfium2.PdfDocument.new()
            for _ in range(copies):
                longer.import_pages(pypdfium2.PdfDocument(path))
            longer.save(Path(folder, "paper.pdf"))
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                measures.append(pool.apply(time_and_memory, (Path(folder, "paper.pdf"),)))
    return measures[1][0] / measures[0][0], measures[1][1] / measures[0][1]


def main() -> int:
    pages = {path: len(pypdfium2.PdfDocument(path)) for path in sorted(papers_folder().glob("pdf/*.pdf"))}
    total = sum(pages.values())
    cpu, clock = timed(list(pages))
    print(f"{len(pages)} PDFs, {total} pages: {total / cpu:.1f} pages a CPU second, {total / clock:.1f} by the clock")
    longest = max(pages, key=pages.__getitem__)
    in_time, in_memory = growth(longest)
    print(f"{longest.name}, {LENGTHENING} times as long: {in_time:.1f} times the time, {in_memory:.1f} the memory")
    return int(total / cpu < PAGES_A_SECOND or max(in_time, in_memory) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
