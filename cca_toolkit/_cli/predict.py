from functools import partial
from pathlib import Path

import click

from cca_toolkit._cli import options, run_options
from cca_toolkit._startup import import_model_libraries


@click.command()
@click.argument("data")
@click.option("--split", type=options.SPLIT, help="Only the rows of this split.")
@options.scheme_for_data
@options.model
@run_options.min_confidence
@run_options.uncertain
@run_options.audit
@run_options.seed
@options.text_column
@options.label_column
@run_options.output
@options.output_format
def predict(
    data: str,
    split: str | None,
    scheme: str | None,
    model: str,
    min_confidence: float,
    uncertain: int | None,
    audit: int | None,
    seed: int,
    text_column: str | None,
    label_column: str | None,
    output: Path | None,
    output_format: str | None,
) -> None:
    """Label records: a row in, a row out, in order.

    DATA is a dataset name, a records file (JSONL, CSV, TSV, XLSX, Parquet), a paper or a folder of papers.
    """
    from cca_toolkit._cli.record_output import emit
    from cca_toolkit._corpus.selection import Selection
    from cca_toolkit._predicting import predict_each
    from cca_toolkit._sources import ReadingOptions, inputs_of

    selection = Selection(output=output, min_confidence=min_confidence, uncertain=uncertain, audit=audit, seed=seed)
    inputs = inputs_of(data, ReadingOptions(text_column=text_column, label_column=label_column))
    import_model_libraries()
    emit(inputs, partial(predict_each, inputs, split, scheme, model), output, output_format, selection)
