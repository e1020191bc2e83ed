"""Sends what a command finds to a file, a pipe or the terminal, and sets the exit status."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import click

from cca_toolkit._cli.messages import show_error, show_note
from cca_toolkit._corpus.run import CorpusRun
from cca_toolkit._corpus.selection import Selection
from cca_toolkit._corpus.writing import FAILED, refuse_inputs, write_corpus
from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._record_files import write_jsonl
from cca_toolkit._records import Citation
from cca_toolkit._references import Analysis, rows_of_each
from cca_toolkit._sources import Input, OnError
from cca_toolkit._writing import JOURNAL, beside


def emit(
    inputs: list[Input],
    work: Callable[[OnError], Iterator[list[Citation]]],
    output: Path | None,
    output_format: str | None,
    selection: Selection | None = None,
) -> None:
    """`work` yields the records of each paper or records file. If every input fails, nothing is written."""
    selection = selection or Selection.of_all_records(output)
    _check_format(output, output_format)
    if output is not None:
        refuse_inputs(output, inputs)
    done = failed = 0

    def on_error(error: InputError) -> None:
        nonlocal failed
        failed += 1
        show_error(error)

    def analyses() -> Iterator[Analysis]:
        nonlocal done
        for records in work(on_error):
            done += 1
            yield Analysis(selection.narrowed(records))

    _send(analyses(), selection, output_format)
    _exit_on_failures(done, failed)


def emit_run(run: CorpusRun, output_format: str | None, *, resume: bool) -> None:
    output = run.selection.output
    _check_format(output, output_format)
    if output is None:
        if resume:
            raise UsageError("--resume goes on with a file. Give the stopped run's -o FILE.")
        with closing(run.analyses()) as analyses:
            _send(analyses, run.selection, output_format)
        _exit_on_failures(run.done, len(run.failures))
        return

    try:
        summary = write_corpus(run, output, resume=resume)
    except KeyboardInterrupt:
        if beside(output, JOURNAL).exists():
            show_note("The finished papers are kept. To go on, add --resume to the same command.")
        raise
    if summary.resumed:
        show_note(f"Resumed: {summary.resumed} of {summary.papers} papers were already done.")
    if summary.papers:
        _note_written(summary.rows, run.selection)
    _exit_on_failures(run.done, len(run.failures), f" {beside(output, FAILED)} lists them." * bool(summary.papers))


def _check_format(output: Path | None, output_format: str | None) -> None:
    if output is not None and output_format:
        raise UsageError("--format is for the screen or a pipe. With -o, the suffix picks the format.")


def _send(analyses: Iterator[Analysis], selection: Selection, output_format: str | None) -> None:
    if (first := next(analyses, None)) is None:
        return
    analyses = chain([first], analyses)
    if selection.output is not None:
        _note_written(selection.write(analyses, selection.output), selection)
    elif selection.by == "reference":
        from cca_toolkit._cli.reference_output import send_references

        send_references(selection.watched(rows_of_each(analyses, selection.cited)), None, output_format)
    else:
        _show(selection.watched(selection.batches(analyses)), output_format)


def _show(batches: Iterable[list[Citation]], output_format: str | None) -> None:
    if output_format == "table" or (output_format is None and sys.stdout.isatty()):
        from cca_toolkit._cli.tables import print_records

        # Read to the end first, so that the progress bar is gone before the tables come.
        for records in list(batches):
            print_records(records)
    else:
        for records in batches:
            write_jsonl(records, sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _note_written(count: int, selection: Selection) -> None:
    rows = f"{count} {selection.row_name}{'s' * (count != 1)}"
    show_note(f"Wrote {'a report on ' * selection.is_report}{rows} to {selection.output}.")


def _exit_on_failures(done: int, failed: int, where_listed: str = "") -> None:
    if failed:
        if done + failed > 1:
            show_note(f"{failed} of {done + failed} inputs failed.{where_listed}")
        click.get_current_context().exit(1)
