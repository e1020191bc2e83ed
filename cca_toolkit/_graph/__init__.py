"""The citation graph of a corpus: a node for each work, and an edge for each pair of citing and cited work."""

from cca_toolkit._graph.building import build_graph
from cca_toolkit._graph.graph import Graph

__all__ = ["Graph", "build_graph"]
