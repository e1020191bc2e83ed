from functools import partial
from pathlib import Path

import click

from cca_toolkit._cli import options
from cca_toolkit._cli.startup import import_model_libraries


@click.command()
@click.argument("data")
@click.option("--split", type=options.SPLIT, help="Only the rows of this split.")
@options.scheme_for_data
@options.model
@options.text_column
@options.label_column
@options.output
@options.output_format
def predict(
    data: str,
    split: str | None,
    scheme: str | None,
    model: str,
    text_column: str | None,
    label_column: str | None,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Label records: a row in, a row out, in order.

    DATA is a dataset name, a records file (JSONL, CSV, TSV, XLSX), a paper or a folder of papers.
    """
    from cca_toolkit._cli.record_output import emit
    from cca_toolkit._predicting import predict_each
    from cca_toolkit._sources import ReadingOptions, inputs_of

    inputs = inputs_of(data, ReadingOptions(text_column=text_column, label_column=label_column))
    import_model_libraries()
    emit(inputs, partial(predict_each, inputs, split, scheme, model), output, output_format)
