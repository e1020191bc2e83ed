from functools import partial
from pathlib import Path

import click

from cca_toolkit._cli import options
from cca_toolkit._cli.startup import import_model_libraries


@click.command()
@options.papers
@options.scheme
@options.model
@options.implicit
@options.abbreviations
@options.grobid
@options.output
@options.output_format
def analyze(
    papers: tuple[str, ...],
    scheme: str | None,
    model: str,
    implicit: bool,
    abbreviations: bool,
    grobid: str | None,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Find the citations in papers and say why each is cited.

    PAPER is a PDF, JATS, TEI, LaTeX, Word, Markdown, S2ORC or text file, a folder or archive of them, or - for
    standard input. Saved records are taken too, and keep their labels and predictions.
    """
    from cca_toolkit._cli.record_output import emit
    from cca_toolkit._predicting import analyze_each
    from cca_toolkit._sources import ReadingOptions, inputs_of

    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    import_model_libraries()
    emit(inputs, partial(analyze_each, inputs, scheme, model), output, output_format)
