"""VOSviewer's JSON, without coordinates: VOSviewer lays the map out when it opens it."""

import html
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from cca_toolkit._graph.formats.attributes import as_text
from cca_toolkit._graph.graph import Graph
from cca_toolkit._graph.ranking import standings

# In a description, VOSviewer takes {...} for a placeholder, even if it is escaped.
_NO_PLACEHOLDERS = str.maketrans("{}", "｛｝")


def write_vosviewer(graph: Graph, path: Path) -> None:
    numbers = {key: number for number, key in enumerate(graph.nodes, 1)}
    with path.open("wb") as stream:
        stream.write(b'{"network": {"items": ')
        _write_list(_items(graph), stream)
        stream.write(b', "links": ')
        _write_list(_links(graph, numbers), stream)
        stream.write(b"}}\n")


def _items(graph: Graph) -> Iterator[dict[str, Any]]:
    for number, standing in enumerate(standings(graph.nodes, graph.edges), 1):
        node = standing.work
        weights = {"Weighted citations": standing.weighted, "Citations": standing.cited_by}
        item = {
            "id": number,
            "label": as_text(node.label),
            "description": _as_html(node.title or node.raw or node.label),
            "url": node.url,
            "weights": weights
            | {f"Cited for {label}": standing.functions.get(label, 0) for label in graph.scheme.names},
            # VOSviewer refuses a file in which an item lacks a score that others have, but it takes null.
            "scores": {"Year": node.year},
        }
        yield {name: value for name, value in item.items() if value}


def _links(graph: Graph, numbers: dict[str, int]) -> Iterator[dict[str, Any]]:
    """Links have no direction, so two works that cite one another have one link, with the sum of the weights."""
    citing = {edge.source for edge in graph.edges}
    may_be_mutual = {(edge.source, edge.target): edge for edge in graph.edges if edge.target in citing}
    for edge in graph.edges:
        both = [edge, *filter(None, [may_be_mutual.get((edge.target, edge.source))])]
        strength = sum(each.weight for each in both)
        if strength and (len(both) == 1 or edge.source < edge.target):
            functions = dict.fromkeys(label for each in both for label in each.functions)
            link = {"source_id": numbers[edge.source], "target_id": numbers[edge.target], "strength": strength}
            yield link | ({"description": _as_html(", ".join(functions))} if functions else {})


def _as_html(text: str) -> str:
    return html.escape(as_text(text)).translate(_NO_PLACEHOLDERS)


def _write_list(items: Iterable[dict[str, Any]], stream: BinaryIO) -> None:
    stream.write(b"[")
    for number, item in enumerate(items):
        stream.write((b",\n" if number else b"\n") + msgspec.json.encode(item))
    stream.write(b"\n]")
