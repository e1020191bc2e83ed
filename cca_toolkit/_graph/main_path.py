"""The global main path by search path count, with each edge's count multiplied by its weight."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter

from cca_toolkit._errors import warn
from cca_toolkit._graph.parts import Edge, Node
from cca_toolkit._graph.ranking import numbered_ends


def main_path_of(nodes: Mapping[str, Node], edges: Sequence[Edge]) -> list[Edge]:
    """From the edge that leads to the earliest work to the one that leaves the latest."""
    leaving: dict[str, list[Edge]] = defaultdict(list)
    for edge in _without_cycles(nodes, [edge for edge in edges if edge.weight > 0]):
        leaving[edge.source].append(edge)
    # Most works cite nothing that the corpus knows of, and need no place in the order.
    cited = {work: [edge.target for edge in its if edge.target in leaving] for work, its in leaving.items()}
    earliest_first = list(TopologicalSorter(cited).static_order())

    # The counts grow exponentially with depth, which Python's integers can bear.
    chains_from: dict[str, int] = {}
    for work in earliest_first:
        chains_from[work] = sum(chains_from.get(edge.target, 1) for edge in leaving[work])
    chains_to: dict[str, int] = {}
    for work in reversed(earliest_first):
        for target in cited[work]:
            chains_to[target] = chains_to.get(target, 0) + chains_to.get(work, 1)
    latest = [work for work in earliest_first if work not in chains_to]
    all_chains = sum(chains_from[work] for work in latest)

    gains: dict[str, float] = {}
    steps: dict[str, Edge] = {}

    def gain(edge: Edge) -> float:
        share = chains_to.get(edge.source, 1) * chains_from.get(edge.target, 1) / all_chains
        return share * edge.weight + gains.get(edge.target, 0.0)

    for work in earliest_first:
        steps[work] = max(leaving[work], key=lambda edge: (gain(edge), edge.importance))
        gains[work] = gain(steps[work])
    path = []
    end = max(latest, key=gains.__getitem__, default="")
    while end in steps:
        path.append(steps[end])
        end = steps[end].target
    return path[::-1]


def _without_cycles(nodes: Mapping[str, Node], edges: list[Edge]) -> list[Edge]:
    """Papers in press do cite one another. Among such, only the edges from a later work to an earlier one stay."""
    import numpy as np
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    if not edges:
        return edges
    sources, targets = numbered_ends(nodes, edges)
    matrix = coo_matrix((np.ones(len(edges)), (sources, targets)), shape=(len(nodes), len(nodes)))
    components = connected_components(matrix, connection="strong")[1]
    # Within a year, the work that is cited more is taken for the earlier. One with no year is taken for the latest.
    years = np.array([node.year or np.inf for node in nodes.values()])
    age_order = np.lexsort((-np.bincount(targets, minlength=len(nodes)), years)).argsort()
    is_backward = (components[sources] == components[targets]) & (age_order[sources] <= age_order[targets])
    if is_backward.any():
        warn(f"works cite one another in cycles, so the main path leaves out {is_backward.sum()} of the edges.")
    return [edge for edge, backward in zip(edges, is_backward, strict=True) if not backward]
