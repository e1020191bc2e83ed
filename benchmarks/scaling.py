"""What a paper ten times as long costs, in each format and on runs of text that make parsers backtrack.

    python benchmarks/scaling.py [CASE...]

Each paper is read in a process of its own, after a short one has paid for the imports. Time is the least of a few
readings. Memory is how far the process's peak grows, and the peak of Python's own objects, which is steadier. PDFium
works in a further process, so only the elapsed time takes it in. Needs Linux.
"""

import gc
import io
import json
import re
import sys
import tempfile
import textwrap
import time
import tracemalloc
import warnings
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import cca_toolkit as cca

MOST_GROWTH = 12
PARAGRAPHS = 200
RUN_LENGTH = 4000
READINGS = 3

NAMES = ["".join(parts).title() for parts in product(("ba", "ke", "lo", "mu", "ni", "ra", "so", "tu"), repeat=4)]
PROSE = "The ridge was surveyed in spring. We use the corer of {} on plot {}. Its samples dry slowly, as {} found."
MARKER = re.compile(r"\[(\d+)\]")
RUNS = {
    "open brackets": "([",
    "nested brackets": "([{}])",
    "closed brackets": "[1] (2) ",
    "digits": "1",
    "lists of numbers": "12,3-4,",
    "years": "2011, ",
    "capitalised names": "Abara ",
    "lists of names": "Abara, van Roy and ",
    "initials": "A. B. ",
    "names with years": "Abara et al. (2011); ",
}


class Text(NamedTuple):
    paragraphs: list[str]
    entries: list[str]

    def marked(self, tag: Callable[[int], str]) -> list[str]:
        return [MARKER.sub(lambda found: tag(int(found[1])), paragraph) for paragraph in self.paragraphs]

    def lines(self) -> list[str]:
        return [*self.paragraphs, "References", *(f"[{n}] {entry}" for n, entry in enumerate(self.entries, 1))]


class Cost(NamedTuple):
    records: int
    cpu: float
    elapsed: float
    process_memory: int
    python_memory: int


def made_up(scale: int, by_name: bool = False) -> Text:
    """The reference list grows with the text."""
    works = [(NAMES[n], 1990 + n % 30) for n in range(max(3, scale * PARAGRAPHS // 2))]
    markers = [f"{name} ({year})" if by_name else f"[{n}]" for n, (name, year) in enumerate(works, 1)]
    paragraphs = [PROSE.format(markers[n // 2], n, markers[n * 7 % len(works)]) for n in range(len(works) * 2)]
    return Text(paragraphs, [f"{name}, T. ({year}). Dunes of {name}. Geoderma, 3, 1-9." for name, year in works])


def as_text(text: Text) -> str:
    return "\n\n".join(text.lines())


def as_jats(text: Text) -> str:
    body = "</p><p>".join(text.marked(lambda n: f'<xref ref-type="bibr" rid="r{n}">[{n}]</xref>'))
    refs = (f'<ref id="r{n}"><mixed-citation>{entry}</mixed-citation></ref>' for n, entry in enumerate(text.entries, 1))
    return f"<article><body><p>{body}</p></body><back><ref-list>{''.join(refs)}</ref-list></back></article>"


def as_tei(text: Text) -> str:
    body = "</p><p>".join(text.marked(lambda n: f'<ref type="bibr" target="#r{n}">[{n}]</ref>'))
    refs = "".join(f'<bibl xml:id="r{n}">{entry}</bibl>' for n, entry in enumerate(text.entries, 1))
    return f"<TEI><text><body><div><p>{body}</p></div></body><back><listBibl>{refs}</listBibl></back></text></TEI>"


def as_latex(text: Text) -> str:
    items = (f"\\bibitem{{r{n}}} {entry}" for n, entry in enumerate(text.entries, 1))
    body = ("\\documentclass{article}\\begin{document}", *text.marked(lambda n: f"\\cite{{r{n}}}"))
    return "\n\n".join((*body, "\\begin{thebibliography}{9}", *items, "\\end{thebibliography}\\end{document}"))


def as_markdown(text: Text) -> str:
    items = "".join(f"- id: r{n}\n  title: {entry}\n" for n, entry in enumerate(text.entries, 1))
    return "\n\n".join((f"---\nreferences:\n{items}---", "# Methods", *text.marked(lambda n: f"[@r{n}]")))


def as_s2orc(text: Text) -> str:
    def spans(paragraph: str) -> list[dict[str, object]]:
        return [{"start": m.start(), "end": m.end(), "ref_id": f"BIBREF{m[1]}"} for m in MARKER.finditer(paragraph)]

    body = [{"text": paragraph, "cite_spans": spans(paragraph)} for paragraph in text.paragraphs]
    entries = {f"BIBREF{n}": {"raw_text": entry} for n, entry in enumerate(text.entries, 1)}
    return json.dumps({"body_text": body, "bib_entries": entries})


def as_bulk_s2orc(text: Text) -> str:
    whole = "\n".join(text.lines())
    lines = [{"start": line.start(), "end": line.end()} for line in re.finditer(".+", whole)]
    count = len(text.paragraphs)
    markers = MARKER.finditer(whole, 0, lines[count]["start"])
    annotations = {
        "paragraph": lines[:count],
        "bibentry": lines[count + 1 :],
        "bibref": [
            {"start": m.start(), "end": m.end(), "attributes": {"ref_id": f"b{int(m[1]) - 1}"}} for m in markers
        ],
    }
    return json.dumps({"content": {"text": whole, "annotations": {k: json.dumps(v) for k, v in annotations.items()}}})


def as_docx(text: Text, with_fields: bool = False) -> bytes:
    def field(n: int) -> str:
        item = {"title": f"Dunes of {NAMES[n - 1]}", "author": [{"family": NAMES[n - 1]}]}
        code = json.dumps({"citationItems": [{"itemData": item}]})
        return f"</t></r><fldSimple w:instr='ADDIN CSL_CITATION {code}'><r><t>[{n}]</t></r></fldSimple><r><t>"

    lines = Text(text.marked(field), text.entries).lines() if with_fields else text.lines()
    body = "".join(f"<p><r><t>{line}</t></r></p>" for line in lines)
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(
            "word/document.xml", f'<document xmlns="{namespace}" xmlns:w="{namespace}"><body>{body}</body></document>'
        )
    return packed.getvalue()


def as_pdf(text: Text) -> bytes:
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = [line for paragraph in text.lines() for line in (*textwrap.wrap(paragraph, 80), "")]
    packed = io.BytesIO()
    with rc_context({"pdf.use14corefonts": True, "font.weight": "medium"}), PdfPages(packed) as pages:
        for first in range(0, len(lines), 50):
            page = Figure(figsize=(8.5, 11))
            page.text(0.12, 0.88, "\n".join(lines[first : first + 50]), va="top")
            pages.savefig(page)
    return packed.getvalue()


WRITERS: dict[str, Callable[[Text], str | bytes]] = {
    "text": as_text,
    "JATS": as_jats,
    "TEI": as_tei,
    "LaTeX": as_latex,
    "Markdown": as_markdown,
    "S2ORC": as_s2orc,
    "S2ORC, bulk": as_bulk_s2orc,
    "DOCX": as_docx,
    "DOCX, fields": partial(as_docx, with_fields=True),
    "PDF": as_pdf,
}


def with_run(unit: str, scale: int) -> Text:
    """The run is in a sentence, and in an entry."""
    opening, _, closing = unit.partition("{}")
    repeats = scale * RUN_LENGTH // len(unit)
    run = opening * repeats + closing * repeats
    text = made_up(0)
    return Text([*text.paragraphs, f"We saw {run} there [1]."], [*text.entries, f"Roy, P. {run}"])


def cases() -> dict[str, Callable[[int], str | bytes]]:
    def paper(write: Callable[[Text], str | bytes], make: Callable[[int], Text], scale: int) -> str | bytes:
        return write(make(scale))

    found = {name: partial(paper, write, made_up) for name, write in WRITERS.items()}
    found["text, author-year"] = partial(paper, as_text, partial(made_up, by_name=True))
    for (name, unit), kind in product(RUNS.items(), ("text", "JATS", "DOCX", "S2ORC", "LaTeX", "Markdown")):
        found[f"{name} in {kind}"] = partial(paper, WRITERS[kind], partial(with_run, unit))
    return dict(found)


def peak_of_process() -> int:
    """Not `ru_maxrss`, which starts at the parent's peak."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024


def cost_of(path: Path, warm_up: Path) -> Cost:
    warnings.simplefilter("ignore", cca.CcaWarning)
    cca.extract(warm_up)
    before = peak_of_process()
    times = []
    for _ in range(READINGS):
        gc.collect()
        cpu, elapsed = time.process_time(), time.perf_counter()
        records = len(cca.extract(path))
        times.append((time.process_time() - cpu, time.perf_counter() - elapsed))
    grown = peak_of_process() - before
    tracemalloc.start()
    cca.extract(path)
    return Cost(records, min(t[0] for t in times), min(t[1] for t in times), grown, tracemalloc.get_traced_memory()[1])


def measure(write: Callable[[int], str | bytes], folder: Path) -> list[Cost]:
    paths = [folder / f"times-{scale}" for scale in (0, 1, 10)]
    for scale, path in zip((0, 1, 10), paths, strict=True):
        content = write(scale)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return [pool.submit(cost_of, path, paths[0]).result() for path in paths[1:]]


def main(wanted: list[str]) -> None:
    print(f"{'':32}{'records':>14}{'CPU, s':>22}{'elapsed':>9}{'process, MB':>22}{'Python, MB':>22}")
    for name, write in cases().items():
        if wanted and name not in wanted and name.partition(" in ")[0] not in wanted:
            continue
        with tempfile.TemporaryDirectory() as folder:
            try:
                short, long = measure(write, Path(folder))
            except cca.InputError as error:
                print(f"{name:32}refused: {error}", flush=True)
                continue
        cpu, elapsed, python = (
            long.cpu / short.cpu,
            long.elapsed / short.elapsed,
            long.python_memory / short.python_memory,
        )
        print(
            f"{name:32}{short.records:7}{long.records:7}{short.cpu:8.3f}{long.cpu:7.3f}{cpu:6.1f}x{elapsed:8.1f}x"
            f"{short.process_memory / 1e6:15.1f}{long.process_memory / 1e6:7.1f}"
            f"{short.python_memory / 1e6:8.1f}{long.python_memory / 1e6:7.1f}{python:6.1f}x"
            + (f"  over {MOST_GROWTH}x" if max(cpu, python) > MOST_GROWTH else ""),
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
