from pathlib import Path
from typing import Literal

import click

from cca_toolkit._cli import options
from cca_toolkit._cli.messages import show_note
from cca_toolkit._errors import UsageError, warn


@click.command()
@click.argument("results", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@click.option("--only", metavar="FUNCTION,...", multiple=True, help="Keep the edges that have one of these functions.")
@click.option("--from", "start", metavar="WORK", help="Keep one work's lineage: a DOI, title, or author and year.")
@click.option("--depth", metavar="N", type=click.IntRange(min=1), help="With --from, follow at most N citations.")
@click.option(
    "--direction",
    type=click.Choice(["cited", "citing", "both"]),
    help="With --from, go to the works it cites, to those that cite it, or (by default) both ways.",
)
@click.option("--main-path", is_flag=True, help="Keep only the main path.")
@click.option("--weight", "weights", metavar="FUNCTION=N,...", multiple=True, help="Change what functions weigh.")
@click.option("--years", is_flag=True, help="Show the counts of each function by citing year.")
@click.option("--top", metavar="N", type=click.IntRange(min=1), help="Show the N works that rank highest.")
@click.option("--scheme", metavar="FILE", help="The file of your own scheme, for its aliases and CiTO terms.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Write to a .graphml, .gexf, .csv, .json (VOSviewer) or .ttl (CiTO) file.",
)
@options.as_json
def graph(
    results: tuple[str, ...],
    only: tuple[str, ...],
    start: str | None,
    depth: int | None,
    direction: Literal["cited", "citing", "both"] | None,
    main_path: bool,
    weights: tuple[str, ...],
    years: bool,
    top: int | None,
    scheme: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Build the citation graph of analysed papers: a node for each work, and edges typed by function.

    RESULTS are files that `cca analyze -o` wrote, or - for standard input. Without -o, the ranking is shown.
    """
    from cca_toolkit._cli.graph_tables import print_graph
    from cca_toolkit._graph import build_graph

    if start is None and (depth or direction):
        raise UsageError("--depth and --direction need a work to start from. Name it with --from.")
    files = [] if output is None else _files_to_write(output, results)
    whole = kept = build_graph(results, weights=dict(map(_weight, _listed(weights))), scheme=scheme)
    if only:
        kept = kept.only(*_listed(only))
    if start is not None:
        kept = kept.lineage(whole.find(start), depth=depth, direction=direction or "both")
    if main_path:
        kept = kept.main_path()
    if not kept.edges:
        warn(f"none of the graph's {len(whole.edges)} edges is left. Choose other functions, or another work.")
    if output is not None:
        kept.save(output)
        show_note(f"Wrote {len(kept.nodes)} works and {len(kept.edges)} edges to {' and '.join(map(str, files))}.")
    if output is None or years or top or as_json:
        print_graph(kept, is_path=main_path, years=years, top=top, as_json=as_json)


def _files_to_write(output: Path, results: tuple[str, ...]) -> list[Path]:
    from cca_toolkit._graph.formats import files_of

    files = files_of(output)
    for file in files:
        if file.exists() and any(result != "-" and file.samefile(result) for result in results):
            raise UsageError(f"{file}: is an input, and inputs are never overwritten. Choose another name for -o.")
    return files


def _listed(values: tuple[str, ...]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def _weight(item: str) -> tuple[str, float]:
    name, _, number = item.rpartition("=")
    try:
        return name.strip(), float(number)
    except ValueError as error:
        raise UsageError(f"--weight {item}: not a function and a number. Write it as in Uses=5.") from error
