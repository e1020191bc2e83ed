"""Options of the commands that run over papers or records: where the work is done, and what is given out."""

from pathlib import Path

import click

_FILE = click.Path(path_type=Path)
_RECORDS_FILE = "Write to a .jsonl, .csv, .tsv, .xlsx or .parquet file"

records_output = click.option("-o", "--output", metavar="FILE", type=_FILE, help=f"{_RECORDS_FILE}.")
output = click.option("-o", "--output", metavar="FILE", type=_FILE, help=f"{_RECORDS_FILE}, or an .html report.")

jobs = click.option(
    "-j", "--jobs", metavar="N", type=int, default=1, help="Work in N processes; -1 starts one for each core."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address; needs the cluster extra."
)
resume = click.option("--resume", is_flag=True, help="Go on with a stopped run to the same -o FILE.")

by = click.option(
    "--by",
    type=click.Choice(["citation", "reference"]),
    default="citation",
    help="A row for each citation (the default), or for each work that a paper cites.",
)
cited = click.option(
    "--cited",
    metavar="WORK",
    multiple=True,
    help='Only this work: a DOI, PMID, key, title, or author and year ("Holt 2004"). Repeat it for several.',
)
min_confidence = click.option(
    "--min-confidence",
    metavar="P",
    type=float,
    default=0.0,
    help="Drop labels that score below P. A row with none left abstains, and keeps its scores.",
)
uncertain = click.option(
    "--uncertain", metavar="N", type=int, help="Only the N citations most worth labelling, for `cca train`."
)
audit = click.option("--audit", metavar="N", type=int, help="Only a random sample of N citations, for `cca audit`.")
seed = click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="For the sample of --audit.")
