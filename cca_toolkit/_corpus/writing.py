"""A run's results to a file, by way of a journal."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from cca_toolkit._corpus.job import Job
from cca_toolkit._corpus.journal import Journal, open_journal
from cca_toolkit._corpus.run import CorpusRun
from cca_toolkit._corpus.selection import Selection, as_queries
from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._model_loading import ModelLike
from cca_toolkit._progress import count_along
from cca_toolkit._record_files.delimited import write_grid
from cca_toolkit._record_files.writing import JSON_LINES_SUFFIXES
from cca_toolkit._references import Analysis
from cca_toolkit._schemes import SchemeLike
from cca_toolkit._sources import Input, OnError, ReadingOptions, Sources, inputs_of
from cca_toolkit._writing import JOURNAL, PARTIAL, beside, refuse_folder, whole_file

FAILED = ".failed.tsv"


@dataclass(frozen=True, kw_only=True)
class CorpusSummary:
    """What `analyze_corpus` did. A records file counts as one paper."""

    papers: int
    """How many are in the output. With none, nothing was written."""
    resumed: int
    """How many of those an earlier run had finished."""
    rows: int
    """Records or references written, or the papers in a report."""
    failures: list[str]
    """The message of each input that failed."""


def analyze_corpus(
    papers: Sources,
    output: str | PathLike[str],
    *,
    scheme: SchemeLike | None = None,
    model: ModelLike | None = "default",
    by: str = "citation",
    cited: str | Iterable[str] = (),
    min_confidence: float = 0.0,
    uncertain: int | None = None,
    audit: int | None = None,
    seed: int = 0,
    implicit: bool = False,
    abbreviations: bool = False,
    grobid: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
    on_error: OnError | None = None,
) -> CorpusSummary:
    """`cca analyze -o`: as `analyze`, but to a file whose suffix picks the format, with few papers in memory.

    `resume` goes on with a run that was stopped. With `model=None` this is `cca extract -o`.
    An input that fails never ends the run: its error goes to `on_error`, or else becomes a warning.
    """
    path = Path(output)
    selection = Selection(
        output=path,
        by=by,
        cited=as_queries(cited),
        min_confidence=min_confidence,
        uncertain=uncertain,
        audit=audit,
        seed=seed,
    )
    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    on_error = on_error or (lambda error: warn(str(error)))
    run = CorpusRun(inputs, selection, model=model, scheme=scheme, jobs=jobs, scheduler=scheduler, on_error=on_error)
    return write_corpus(run, path, resume=resume)


def write_corpus(run: CorpusRun, path: Path, *, resume: bool) -> CorpusSummary:
    """JSON Lines are final as they leave the workers. Any other output is made at the end, from stored analyses."""
    refuse_inputs(path, run.inputs)
    selection = run.selection
    is_final = path.suffix.lower() in JSON_LINES_SUFFIXES and not selection.is_sheet
    job = Job(run.labeller(), selection, selection.json_lines if is_final else _stored)
    resumed = rows = 0
    with open_journal(path, _settings(run, job, is_final), resume=resume) as journal:
        with closing(run.results(job, journal.finished)) as of_tasks:
            for task, results, went_well in of_tasks:
                if results is not None:
                    journal.add(task.key if went_well else None, results)
                elif task.key is not None:
                    taken_over = journal.take_over(task.key)
                    resumed, run.done = resumed + taken_over, run.done + taken_over
        if run.done:
            rows = _finish(journal, selection, path, is_final)
            selection.warn_if_unmatched(rows)
            _list_failures(run.failures, beside(path, FAILED))
    return CorpusSummary(papers=run.done, resumed=resumed, rows=rows, failures=[text for _, text in run.failures])


def refuse_inputs(output: Path, inputs: list[Input]) -> None:
    refuse_folder(output)
    for path in (output, *(beside(output, ending) for ending in (PARTIAL, JOURNAL, FAILED))):
        if path.exists() and any(each.path and each.path.exists() and each.path.samefile(path) for each in inputs):
            raise UsageError(f"{path}: is an input, and inputs are never overwritten. Choose another name for -o.")


def _stored(analysis: Analysis) -> bytes:
    return msgspec.json.encode(analysis) + b"\n"


def _settings(run: CorpusRun, job: Job[bytes], is_final: bool) -> dict[str, Any]:
    """All that the stored results depend on, by the names that a refusal shows."""
    labeller, selection = job.labeller, job.selection
    options = [each.options for each in run.inputs]
    return {
        "cca-toolkit": job.version,
        "--scheme": labeller and labeller.scheme.name,
        "--model": labeller and labeller.identity,
        "--by": selection.by,
        "--cited": selection.cited,
        "--min-confidence": selection.min_confidence,
        "--implicit": any(each.implicit for each in options),
        "--abbreviations": any(each.abbreviations for each in options),
        # The address may hold a password, and may change with the server.
        "--grobid": any(each.grobid for each in options),
        "the output": "JSON Lines" if is_final else "report" if selection.is_report else "table or sheet",
    }


def _finish(journal: Journal, selection: Selection, path: Path, is_final: bool) -> int:
    if is_final:
        journal.become_output()
        return journal.lines
    lines = count_along(journal.read_lines(), f"Papers written to {path}", f" of {journal.lines}")
    try:
        return selection.write(map(msgspec.json.Decoder(Analysis).decode, lines), path)
    except InputError:
        # The results themselves give no output, and would give none if resumed.
        journal.is_worth_keeping = False
        raise


def _list_failures(failures: list[tuple[str, str]], path: Path) -> None:
    if failures:
        with whole_file(path) as partial:
            write_grid([("input", "error"), *failures], partial, delimiter="\t", encoding="utf-8")
    else:
        path.unlink(missing_ok=True)
