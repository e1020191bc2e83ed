"""What GraphML, GEXF and CSV say of each node and edge."""

import re
from collections.abc import Iterator

from cca_toolkit._graph.graph import Graph
from cca_toolkit._graph.parts import Edge, Node
from cca_toolkit._graph.ranking import standings
from cca_toolkit._progress import count_along

Value = str | int | float | bool
Values = dict[str, Value]

_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def as_text(text: str) -> str:
    """XML cannot hold most control characters, and in a title they mean no more than a space."""
    return _NOT_TEXT.sub(" ", text)


def node_types(graph: Graph) -> dict[str, type]:
    return {
        **{"label": str, "title": str, "authors": str, "year": int, "doi": str, "pmid": str, "raw": str},
        **{"in_corpus": bool, "papers": str, "cited_by": int, "weighted": float, "pagerank": float},
        **{_for_function("cited_for", label): int for label in graph.scheme.names},
    }


def edge_types(graph: Graph) -> dict[str, type]:
    return {
        **{"weight": float, "function": str, "functions": str},
        **{"mentions": int, "implicit_mentions": int, "importance": float},
        **{_for_function("score", label): float for label in graph.scheme.names},
    }


def node_values(graph: Graph) -> Iterator[tuple[Node, Values]]:
    columns = {label: _for_function("cited_for", label) for label in graph.scheme.names}
    for standing in count_along(standings(graph.nodes, graph.edges), "Works written", f" of {len(graph.nodes)}"):
        node = standing.work
        values = _known(
            label=node.label,
            title=node.title,
            authors="; ".join(node.authors),
            year=node.year,
            doi=node.doi,
            pmid=node.pmid,
            raw=node.raw,
            in_corpus=bool(node.papers),
            papers="; ".join(node.papers),
            cited_by=standing.cited_by,
            weighted=standing.weighted,
            pagerank=standing.pagerank,
        )
        yield node, values | {column: standing.functions.get(label, 0) for label, column in columns.items()}


def edge_values(graph: Graph) -> Iterator[tuple[Edge, Values]]:
    columns = {label: _for_function("score", label) for label in graph.scheme.names}
    for edge in count_along(graph.edges, "Edges written", f" of {len(graph.edges)}"):
        values = _known(
            weight=edge.weight,
            function=edge.function,
            functions="; ".join(edge.functions),
            mentions=edge.mentions,
            implicit_mentions=edge.implicit_mentions,
            importance=edge.importance,
        )
        yield edge, values | dict(zip(map(columns.__getitem__, edge.functions), edge.probabilities, strict=True))


def _for_function(prefix: str, label: str) -> str:
    return f"{prefix}:{as_text(label)}"


def _known(**values: Value | None) -> Values:
    return {
        name: as_text(value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None and value != ""
    }
