"""Works named by a letter, and records in which they cite one another."""

from cca_toolkit import Citation, Reference, Work
from cca_toolkit._graph import build_graph


def described(name):
    return {
        "title": f"The glow of lantern snails, study {name}",
        "authors": [f"{name}mes"],
        "year": 2000 + ord(name) - ord("A"),
        "doi": f"10.5555/{name.lower()}1",
    }


def cites(source, target, *functions, **fields):
    usual = {
        "id": f"{source}#{target}",
        "paper": f"{source}.xml",
        "citing": Work(**described(source)),
        "sentence": "See [1].",
        "start": 4,
        "end": 7,
        "references": [Reference(id=target, **described(target))],
        "scheme": "multicite",
        "predicted": list(functions or ["Background"]),
        "scores": dict.fromkeys(functions or ["Background"], 0.9),
    }
    return Citation(**usual | fields)


def graph_of(*edges, **options):
    """An edge is `BA` where B cites A, with any functions after it: `BA Uses`."""
    return build_graph([cites(*edge[:2], *edge.split()[1:]) for edge in sorted(edges)], **options)


def letter(node):
    return node.title[-1]


def edges_of(graph):
    return {letter(graph.nodes[edge.source]) + letter(graph.nodes[edge.target]): edge for edge in graph.edges}
