from functools import partial
from pathlib import Path

import click

from cca_toolkit._cli import options


@click.command()
@options.papers
@options.implicit
@options.abbreviations
@options.grobid
@options.output
@options.output_format
def extract(
    papers: tuple[str, ...],
    implicit: bool,
    abbreviations: bool,
    grobid: str | None,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Find the citations in papers, without labelling them."""
    from cca_toolkit._cli.record_output import emit
    from cca_toolkit._extracting import extract_each
    from cca_toolkit._sources import ReadingOptions, inputs_of

    inputs = inputs_of(papers, ReadingOptions(implicit=implicit, abbreviations=abbreviations, grobid=grobid))
    emit(inputs, partial(extract_each, inputs), output, output_format)
