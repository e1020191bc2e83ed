"""A table of edges and one of nodes."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from cca_toolkit._graph.formats.attributes import Values, as_text, edge_types, edge_values, node_types, node_values
from cca_toolkit._graph.graph import Graph
from cca_toolkit._record_files.delimited import write_grid


def nodes_path(path: Path) -> Path:
    return path.with_suffix(f".nodes{path.suffix}")


def write_csv(graph: Graph, edges: Path, nodes: Path) -> None:
    def ends(source: str, target: str) -> Values:
        labels = (as_text(graph.nodes[end].label) for end in (source, target))
        return dict(zip(of_ends, (source, target, *labels), strict=True))

    of_ends = ("source", "target", "source_label", "target_label")
    edge_rows = (ends(edge.source, edge.target) | values for edge, values in edge_values(graph))
    _write_table([*of_ends, *edge_types(graph)], edge_rows, edges)
    _write_table(["id", *node_types(graph)], ({"id": node.id} | values for node, values in node_values(graph)), nodes)


def _write_table(header: list[str], rows: Iterable[Values], path: Path) -> None:
    cells = ([row.get(column, "") for column in header] for row in rows)
    write_grid(chain([header], cells), path, delimiter=",", encoding="utf-8-sig")
