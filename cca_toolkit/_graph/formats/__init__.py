"""A graph to files whose suffix picks the format. Each is written as it goes, never built in memory."""

from pathlib import Path

from cca_toolkit._errors import UsageError
from cca_toolkit._graph.formats.tables import nodes_path, write_csv
from cca_toolkit._graph.formats.turtle import write_turtle
from cca_toolkit._graph.formats.vosviewer import write_vosviewer
from cca_toolkit._graph.formats.xml import write_gexf, write_graphml
from cca_toolkit._graph.graph import Graph
from cca_toolkit._writing import whole_file

_WRITERS = {".graphml": write_graphml, ".gexf": write_gexf, ".json": write_vosviewer, ".ttl": write_turtle}


def files_of(path: Path) -> list[Path]:
    """The files that saving under this name writes."""
    if path.suffix.lower() == ".csv":
        return [path, nodes_path(path)]
    if path.suffix.lower() not in _WRITERS:
        raise UsageError(f"{path}: the suffix names no graph format. End it in .graphml, .gexf, .csv, .json or .ttl.")
    return [path]


def write_graph(graph: Graph, path: Path) -> None:
    first, *others = files_of(path)
    with whole_file(first) as partial:
        if others:
            with whole_file(others[0]) as other_partial:
                write_csv(graph, partial, other_partial)
        else:
            _WRITERS[path.suffix.lower()](graph, partial)
