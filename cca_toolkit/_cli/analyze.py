from pathlib import Path

import click

from cca_toolkit._cli import options, run_options
from cca_toolkit._cli.messages import show_error
from cca_toolkit._startup import import_model_libraries


@click.command()
@options.papers
@options.scheme
@options.model
@run_options.by
@run_options.cited
@run_options.min_confidence
@run_options.uncertain
@run_options.audit
@run_options.seed
@options.implicit
@options.abbreviations
@options.grobid
@run_options.jobs
@run_options.scheduler
@run_options.resume
@run_options.output
@options.output_format
def analyze(
    papers: tuple[str, ...],
    scheme: str | None,
    model: str,
    by: str,
    cited: tuple[str, ...],
    min_confidence: float,
    uncertain: int | None,
    audit: int | None,
    seed: int,
    implicit: bool,
    abbreviations: bool,
    grobid: str | None,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Find the citations in papers and say why each is cited.

    PAPER is a PDF, JATS, TEI, LaTeX, Word, Markdown, S2ORC or text file, a folder or archive of them, or - for
    standard input. Saved records are taken too, and keep their labels and predictions.
    """
    from cca_toolkit._cli.record_output import emit_run
    from cca_toolkit._corpus.run import CorpusRun
    from cca_toolkit._corpus.selection import Selection
    from cca_toolkit._sources import ReadingOptions, inputs_of

    selection = Selection(
        output=output, by=by, cited=cited, min_confidence=min_confidence, uncertain=uncertain, audit=audit, seed=seed
    )
    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    run = CorpusRun(inputs, selection, model=model, scheme=scheme, jobs=jobs, scheduler=scheduler, on_error=show_error)
    import_model_libraries()
    emit_run(run, output_format, resume=resume)
