"""RDF in Turtle, with the terms of CiTO, the Citation Typing Ontology."""

import json
import re
from pathlib import Path

from cca_toolkit._errors import UsageError, warn
from cca_toolkit._graph.formats.attributes import as_text
from cca_toolkit._graph.graph import Graph
from cca_toolkit._graph.parts import Node
from cca_toolkit._schemes import Scheme

_CITO = "http://purl.org/spar/cito/"
_PREFIXES = {
    "cito": _CITO,
    "dcterms": "http://purl.org/dc/terms/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_TERM = re.compile(rf"(?:cito:|{re.escape(_CITO)})?([A-Za-z]+)")


def write_turtle(graph: Graph, path: Path) -> None:
    terms = _terms_of(graph.scheme)
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(f"@prefix {prefix}: <{address}> .\n" for prefix, address in _PREFIXES.items())
        stream.write("\n")
        stream.writelines(map(_described, graph.nodes.values()))
        stream.write("\n")
        for edge in graph.edges:
            cited = _subject(graph.nodes[edge.target])
            # The general term is stated too, for stores that do not infer it.
            its_terms = dict.fromkeys(["cites", *(terms[label] for label in edge.functions)])
            statements = " ; ".join(f"cito:{term} {cited}" for term in its_terms)
            stream.write(f"{_subject(graph.nodes[edge.source])} {statements} .\n")


def _terms_of(scheme: Scheme) -> dict[str, str]:
    if lacking := [label.name for label in scheme.labels if not label.cito]:
        warn(
            f"no CiTO term for {', '.join(lacking)}, so only cito:cites is stated. Give --scheme a file that has them."
        )
    terms = {}
    for label in scheme.labels:
        if not (term := _TERM.fullmatch(label.cito or "cites")):
            raise UsageError(
                f"{label.cito!r}, of the label {label.name}, is no CiTO term. Write one like usesMethodIn."
            )
        terms[label.name] = term[1]
    return terms


def _subject(node: Node) -> str:
    return f"<{url}>" if (url := node.url) else f"_:{node.id}"


def _described(node: Node) -> str:
    texts = [
        ("rdfs:label", node.label),
        ("dcterms:title", node.title),
        *(("dcterms:creator", author) for author in node.authors),
        ("dcterms:bibliographicCitation", node.raw),
        ("dcterms:identifier", node.doi and f"doi:{node.doi}"),
        ("dcterms:identifier", node.pmid and f"pmid:{node.pmid}"),
    ]
    # JSON's escapes are all Turtle's too.
    statements = [f"{term} {json.dumps(as_text(text), ensure_ascii=False)}" for term, text in texts if text]
    statements += [f'dcterms:issued "{node.year:04}"^^xsd:gYear'] if node.year else []
    return f"{_subject(node)} " + " ;\n    ".join(statements) + " .\n"
