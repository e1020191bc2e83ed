"""Sends the records of a batch to a file, a pipe or the terminal, and sets the exit status."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from cca_toolkit._cli.messages import show_error, show_note
from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._record_files import check_output_format, write_jsonl, write_records
from cca_toolkit._records import Citation
from cca_toolkit._sources import Input, OnError


def emit(
    inputs: list[Input],
    work: Callable[[OnError], Iterator[list[Citation]]],
    output: Path | None,
    output_format: str | None,
) -> None:
    """`work` yields the records of each paper or records file. If every input fails, nothing is written."""
    if output is not None:
        _check_output(output, output_format, inputs)
    done = failed = 0

    def on_error(error: InputError) -> None:
        nonlocal failed
        failed += 1
        show_error(error)

    def counted() -> Iterator[list[Citation]]:
        nonlocal done
        for records in work(on_error):
            done += 1
            yield records

    batches = counted()
    if (first := next(batches, None)) is not None:
        _write(chain([first], batches), output, output_format)
    if failed:
        if done + failed > 1:
            show_note(f"{failed} of {done + failed} inputs failed.")
        click.get_current_context().exit(1)


def _check_output(output: Path, output_format: str | None, inputs: list[Input]) -> None:
    if output_format:
        raise UsageError("--format is for the screen or a pipe. With -o, the suffix picks the format.")
    if output.exists() and any(each.path and each.path.exists() and each.path.samefile(output) for each in inputs):
        raise UsageError(f"{output}: is an input, and inputs are never overwritten. Choose another name for -o.")
    check_output_format(output)


def _write(batches: Iterable[list[Citation]], output: Path | None, output_format: str | None) -> None:
    if output is not None:
        count = write_records(chain.from_iterable(batches), output)
        show_note(f"Wrote {count} record{'s' * (count != 1)} to {output}.")
    elif output_format == "table" or (output_format is None and sys.stdout.isatty()):
        from cca_toolkit._cli.tables import print_records

        # Read to the end first, so that the progress bar is gone before the tables come.
        for records in list(batches):
            print_records(records)
    else:
        write_jsonl(chain.from_iterable(batches), sys.stdout.buffer)
        sys.stdout.buffer.flush()
