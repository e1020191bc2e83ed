"""GraphML, and GEXF 1.2, which more programs read than 1.3."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from cca_toolkit._graph.formats.attributes import Value, Values, edge_types, edge_values, node_types, node_values
from cca_toolkit._graph.graph import Graph

_GRAPHML_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}
_GEXF_TYPES = _GRAPHML_TYPES | {int: "integer"}


def write_graphml(graph: Graph, path: Path) -> None:
    with _document(path, "graphml", xmlns="http://graphml.graphdrawing.org/xmlns") as xml:
        keys: dict[str, str] = {}
        for owner, types in (("node", node_types(graph)), ("edge", edge_types(graph))):
            for name, kind in types.items():
                keys[name] = name if name.isidentifier() else f"d{len(keys)}"
                described = {"id": keys[name], "for": owner, "attr.name": name, "attr.type": _GRAPHML_TYPES[kind]}
                xml.write(etree.Element("key", described), "\n")

        def with_data(element: etree._Element, values: Values) -> etree._Element:
            for name, value in values.items():
                etree.SubElement(element, "data", key=keys[name]).text = _text(value)
            return element

        with xml.element("graph", edgedefault="directed"):
            for node, values in node_values(graph):
                xml.write(with_data(etree.Element("node", id=node.id), values), "\n")
            for edge, values in edge_values(graph):
                xml.write(with_data(etree.Element("edge", source=edge.source, target=edge.target), values), "\n")


def write_gexf(graph: Graph, path: Path) -> None:
    with (
        _document(path, "gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2") as xml,
        xml.element("graph", defaultedgetype="directed", mode="static"),
    ):
        keys: dict[str, str] = {}
        for owner, types in (("node", node_types(graph)), ("edge", edge_types(graph))):
            attributes = etree.Element("attributes", {"class": owner, "mode": "static"})
            for name, kind in types.items():
                if name not in ("label", "weight"):
                    keys[name] = str(len(keys))
                    etree.SubElement(attributes, "attribute", id=keys[name], title=name, type=_GEXF_TYPES[kind])
            xml.write(attributes, "\n")

        def with_values(element: etree._Element, values: Values) -> etree._Element:
            holder = etree.SubElement(element, "attvalues")
            for name, value in values.items():
                if name in keys:
                    etree.SubElement(holder, "attvalue", {"for": keys[name], "value": _text(value)})
                else:
                    element.set(name, _text(value))
            return element

        with xml.element("nodes"):
            for node, values in node_values(graph):
                xml.write(with_values(etree.Element("node", id=node.id), values), "\n")
        with xml.element("edges"):
            for number, (edge, values) in enumerate(edge_values(graph)):
                element = etree.Element("edge", id=str(number), source=edge.source, target=edge.target)
                xml.write(with_values(element, values), "\n")


@contextmanager
def _document(path: Path, root: str, **attributes: str) -> Iterator[Any]:
    """The namespace goes in as a plain attribute. Otherwise lxml would declare it again on every node."""
    with path.open("wb") as stream, etree.xmlfile(stream, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element(root, attributes):
            xml.write("\n")
            yield xml


def _text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
