"""A graph's ranking, main path and counts by year, for the terminal."""

import json
from typing import Any

import click
import msgspec

from cca_toolkit._cli.tables import print_line, print_table
from cca_toolkit._graph import Graph
from cca_toolkit._graph.parts import Node

_WORKS_SHOWN = 20
_LONGEST_TITLE = 70


def print_graph(graph: Graph, *, is_path: bool, years: bool, top: int | None, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(_summary(graph, is_path, top or _WORKS_SHOWN))))
        return
    papers = sum(bool(node.papers) for node in graph.nodes.values())
    print_line(f"{len(graph.nodes):,} works, {papers:,} of them in the corpus, and {len(graph.edges):,} edges", "bold")
    if is_path:
        _print_path(graph)
    if years:
        counts = graph.counts_by_year().items()
        rows = ([str(year or "unknown"), *map(str, by_function.values())] for year, by_function in counts)
        print_table(["Citing year", *graph.scheme.names], rows, numbers_from=1)
    if top or not (is_path or years):
        _print_ranking(graph, top or _WORKS_SHOWN)


def _summary(graph: Graph, is_path: bool, top: int) -> dict[str, Any]:
    summary = {
        "works": len(graph.nodes),
        "edges": len(graph.edges),
        "weights": graph.weights,
        "ranking": graph.ranking()[:top],
        "years": [{"year": year, "functions": counts} for year, counts in graph.counts_by_year().items()],
    }
    return summary | ({"main_path": list(graph.nodes.values())} if is_path else {})


def _print_path(graph: Graph) -> None:
    functions = {edge.source: ", ".join(edge.functions) for edge in graph.edges}
    rows = ([node.id, _named(node), functions.get(node.id, "")] for node in graph.nodes.values())
    print_table(["Id", "Work", "Cites the work above for"], rows)


def _print_ranking(graph: Graph, top: int) -> None:
    rows = (
        [
            *(each.work.id, _named(each.work)),
            ", ".join(f"{label} {each.functions[label]}" for label in graph.scheme.names if label in each.functions),
            *(str(each.cited_by), f"{each.weighted:,.10g}", f"{each.pagerank:.3g}"),
        ]
        for each in graph.ranking()[:top]
    )
    print_table(["Id", "Work", "Cited for", "Cited by", "Weighted", "PageRank"], rows, numbers_from=3)


def _named(node: Node) -> str:
    if not (node.authors and node.title):
        return node.label
    return f"{node.label}: {node.title[:_LONGEST_TITLE]}{'…' * (len(node.title) > _LONGEST_TITLE)}"
