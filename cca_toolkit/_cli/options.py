"""Options that several commands share."""

from pathlib import Path

import click

papers = click.argument("papers", metavar="PAPER...", nargs=-1, required=True)
model = click.option(
    "--model", metavar="MODEL", default="default", show_default=True, help="default, fast, rules or a model folder."
)
scheme = click.option(
    "--scheme", help="A name from `cca schemes`, or a scheme file. The bundled models default to multicite."
)
scheme_for_data = click.option(
    "--scheme", help="By default the data's scheme if the model can give it, else the model's own."
)
output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Write to a .jsonl, .csv, .tsv, .xlsx or .parquet file.",
)
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl"]),
    help="Without -o. By default a terminal gets a table and a pipe gets JSON Lines.",
)
text_column = click.option("--text-column", metavar="NAME", help="The column that holds the citing sentence.")
label_column = click.option("--label-column", metavar="NAME", help="The column that holds the labels.")
implicit = click.option("--implicit", is_flag=True, help='Add records for mentions without a marker ("their parser").')
abbreviations = click.option(
    "--abbreviations", is_flag=True, help="Tie acronyms to their long forms with scispaCy; needs the sci extra."
)
grobid = click.option("--grobid", metavar="URL", help="Send PDFs to this GROBID server instead of reading them here.")
rules = click.option(
    "--rules",
    metavar="FILE",
    multiple=True,
    help="A lexicon to lay over the built-in one. Repeat it for several.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
SPLIT = click.Choice(["train", "dev", "test", "all"])
