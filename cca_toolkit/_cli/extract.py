from pathlib import Path

import click

from cca_toolkit._cli import options, run_options
from cca_toolkit._cli.messages import show_error


@click.command()
@options.papers
@options.implicit
@options.abbreviations
@options.grobid
@run_options.jobs
@run_options.scheduler
@run_options.resume
@run_options.records_output
@options.output_format
def extract(
    papers: tuple[str, ...],
    implicit: bool,
    abbreviations: bool,
    grobid: str | None,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Find the citations in papers, without labelling them."""
    from cca_toolkit._cli.record_output import emit_run
    from cca_toolkit._corpus.run import CorpusRun
    from cca_toolkit._corpus.selection import Selection
    from cca_toolkit._sources import ReadingOptions, inputs_of

    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    selection = Selection.of_all_records(output)
    run = CorpusRun(inputs, selection, model=None, jobs=jobs, scheduler=scheduler, on_error=show_error)
    emit_run(run, output_format, resume=resume)
