"""How much each work is cited, and for what."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from cca_toolkit._graph.parts import Edge, Node

_DAMPING = 0.85
_MOST_STEPS = 200
_SETTLED = 1e-10


class Standing(msgspec.Struct, frozen=True, kw_only=True):
    """`cited_by` counts the works that cite this one, `functions` those for each function, `weighted` their weights."""

    work: Node
    cited_by: int
    weighted: float
    pagerank: float
    functions: dict[str, int]


def standings(nodes: Mapping[str, Node], edges: Sequence[Edge]) -> Iterator[Standing]:
    """In the order of the nodes."""
    incoming = defaultdict(list)
    for edge in edges:
        incoming[edge.target].append(edge)
    for node, pagerank in zip(nodes.values(), _pageranks(nodes, edges), strict=True):
        its = incoming.get(node.id, ())
        yield Standing(
            work=node,
            cited_by=len(its),
            weighted=sum((edge.weight for edge in its), 0.0),
            pagerank=pagerank,
            functions=dict(Counter(label for edge in its for label in edge.functions)),
        )


def numbered_ends(nodes: Mapping[str, Node], edges: Sequence[Edge]) -> tuple[Any, Any]:
    """Arrays of each edge's source and target, by their places among the nodes."""
    import numpy as np

    numbers = {key: number for number, key in enumerate(nodes)}
    sources = np.fromiter((numbers[edge.source] for edge in edges), np.int32, len(edges))
    return sources, np.fromiter((numbers[edge.target] for edge in edges), np.int32, len(edges))


def _pageranks(nodes: Mapping[str, Node], edges: Sequence[Edge]) -> list[float]:
    """A work passes its rank on in proportion to the edges' weights; one that cites nothing, to all alike."""
    import numpy as np

    size = len(nodes)
    if not size:
        return []
    sources, targets = numbered_ends(nodes, edges)
    weights = np.array([edge.weight for edge in edges], dtype=float)
    shares = weights / np.maximum(np.bincount(sources, weights, size)[sources], np.finfo(float).tiny)
    ranks = np.full(size, 1 / size)
    for _ in range(_MOST_STEPS):
        passed = _DAMPING * np.bincount(targets, ranks[sources] * shares, size)
        ranks, before = passed + (1 - passed.sum()) / size, ranks
        if np.abs(ranks - before).sum() < _SETTLED:
            break
    return [float(rank) for rank in ranks]
