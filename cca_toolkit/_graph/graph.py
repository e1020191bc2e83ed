"""The graph, and what can be asked of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal

import msgspec

from cca_toolkit._errors import UsageError
from cca_toolkit._graph.functions import function_named, typing_of
from cca_toolkit._graph.lineage import edges_around, find_node
from cca_toolkit._graph.main_path import main_path_of
from cca_toolkit._graph.parts import Edge, Node
from cca_toolkit._graph.ranking import Standing, standings
from cca_toolkit._schemes import Scheme


@dataclass(frozen=True, kw_only=True, repr=False)
class Graph:
    """Works by their ids, and edges from the citing work to the cited one. Get one with `build_graph`."""

    nodes: dict[str, Node]
    edges: list[Edge]
    scheme: Scheme
    weights: dict[str, float]

    def __repr__(self) -> str:
        return f"<Graph of {len(self.nodes)} works and {len(self.edges)} edges>"

    def find(self, work: str) -> Node:
        """By DOI, PMID, node id, the name of a paper, words of the title, or author and year."""
        return find_node(self.nodes, work)

    def only(self, *functions: str) -> "Graph":
        """The edges that have one of the functions, typed and weighted by those alone, and the works at their ends."""
        wanted = {function_named(name, self.scheme) for name in functions}
        edges = []
        for edge in self.edges:
            kept = {label: p for label, p in zip(edge.functions, edge.probabilities, strict=True) if label in wanted}
            if kept:
                edges.append(msgspec.structs.replace(edge, **typing_of(kept, self.weights)._asdict()))
        return self._with(edges)

    def lineage(
        self, work: str | Node, *, depth: int | None = None, direction: Literal["cited", "citing", "both"] = "both"
    ) -> "Graph":
        """The chains, of up to `depth` edges, to the works that one cites and from the works that cite it."""
        if direction not in ("cited", "citing", "both"):
            raise UsageError(f"{direction!r} is no direction. Choose among cited, citing and both.")
        if depth is not None and depth < 1:
            raise UsageError(f"a lineage cannot be {depth} deep. Give 1 or more.")
        start = work if isinstance(work, Node) else self.find(work)
        return self._with(edges_around(self.edges, start.id, depth, direction), first=[start])

    def main_path(self) -> "Graph":
        """The chain that most chains of citations run through. Its nodes and edges go from the earliest work on."""
        edges = main_path_of(self.nodes, self.edges)
        return self._with(edges, first=[self.nodes[end] for edge in edges for end in (edge.target, edge.source)])

    def ranking(self) -> list[Standing]:
        """Every work, the one with the greatest sum of incoming weights first."""
        return sorted(standings(self.nodes, self.edges), key=lambda each: (-each.weighted, -each.pagerank))

    def counts_by_year(self) -> dict[int | None, dict[str, int]]:
        """The edges of each function, by the citing work's year. None stands for an unknown year."""
        counts: dict[int | None, Counter[str]] = defaultdict(Counter)
        for edge in self.edges:
            counts[self.nodes[edge.source].year].update(edge.functions)
        years = sorted(counts, key=lambda year: (year is None, year))
        return {year: {label: counts[year][label] for label in self.scheme.names} for year in years}

    def save(self, path: str | PathLike[str]) -> None:
        """The suffix picks the format: .graphml, .gexf, .csv, .json for VOSviewer, or .ttl for CiTO."""
        from cca_toolkit._graph.formats import write_graph

        write_graph(self, Path(path))

    def _with(self, edges: list[Edge], first: Iterable[Node] = ()) -> "Graph":
        ends = {end for edge in edges for end in (edge.source, edge.target)}
        nodes = {node.id: node for node in first} | {key: node for key, node in self.nodes.items() if key in ends}
        return replace(self, nodes=nodes, edges=edges)
