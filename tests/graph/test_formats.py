"""Each format is read back by a parser that shares nothing with the writer."""

import csv
import json

import networkx as nx
import pytest
import rdflib
from rdflib.namespace import DCTERMS

from cca_toolkit import CcaWarning, Reference, UsageError, load_scheme
from cca_toolkit._graph import build_graph
from cca_toolkit._schemes import BUILTIN_SCHEMES
from tests.graph.made_up_corpus import cites

CITO = rdflib.Namespace("http://purl.org/spar/cito/")
AWKWARD = '=1+1 <img src=x> & "quoted" \\ {id} é😀\x00\x0b\n\uffffend'
AS_TEXT = '=1+1 <img src=x> & "quoted" \\ {id} é😀 end'


@pytest.fixture(scope="module")
def graph():
    awkward = Reference(title=AWKWARD, authors=["@Roy\x01"], doi="10.5555/(a)<1>{2}\\#3")
    return build_graph(
        [
            cites("B", "A", "Uses", "Background"),
            cites("B", "X", "Differences", references=[awkward, Reference(raw="Pond notes")]),
            cites("A", "B", "FutureWork"),
        ]
    )


@pytest.mark.parametrize(("suffix", "read"), [(".graphml", nx.read_graphml), (".gexf", nx.read_gexf)])
def test_xml(graph, tmp_path, suffix, read):
    graph.save(tmp_path / f"g{suffix}")
    network = read(tmp_path / f"g{suffix}")
    assert network.is_directed()
    assert set(network.edges) == {("w1", "w2"), ("w1", "w3"), ("w1", "w4"), ("w2", "w1")}
    edge = {"weight": 3.0, "function": "Uses", "functions": "Uses; Background", "mentions": 1, "score:Uses": 0.9}
    assert network.edges["w1", "w2"].items() >= edge.items()
    node = {"label": "Ames 2000", "year": 2000, "in_corpus": True, "weighted": 3.0, "cited_for:Uses": 1}
    assert network.nodes["w2"].items() >= node.items()
    assert (network.nodes["w3"]["title"], network.nodes["w3"]["in_corpus"]) == (AS_TEXT, False)


def test_csv(graph, tmp_path):
    graph.save(tmp_path / "g.csv")
    edges, nodes = (
        list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines())) for name in ("g.csv", "g.nodes.csv")
    )
    assert [(row["source"], row["target"], row["function"], row["weight"]) for row in edges[:2]] == [
        ("w1", "w2", "Uses", "3.0"),
        ("w1", "w3", "Differences", "1.0"),
    ]
    assert [row["id"] for row in nodes] == ["w1", "w2", "w3", "w4"]
    assert (nodes[2]["title"], edges[1]["target_label"]) == (f"'{AS_TEXT}", "'@Roy ")


def test_vosviewer(graph, tmp_path):
    graph.save(tmp_path / "g.json")
    network = json.loads((tmp_path / "g.json").read_text("utf-8"))["network"]
    links = [(link["source_id"], link["target_id"], link["strength"]) for link in network["links"]]
    assert links == [(1, 2, 4), (1, 3, 1), (1, 4, 1)]
    items = network["items"]
    assert [(item["id"], item["scores"]["Year"]) for item in items] == [(1, 2001), (2, 2000), (3, None), (4, None)]
    assert (items[1]["label"], items[1]["weights"]["Cited for Uses"]) == ("Ames 2000", 1)
    assert items[2]["description"] == "=1+1 &lt;img src=x&gt; &amp; &quot;quoted&quot; \\ ｛id｝ é😀 end"


def test_turtle(graph, tmp_path):
    graph.save(tmp_path / "g.ttl")
    triples = rdflib.Graph().parse(tmp_path / "g.ttl")
    a, b, awkward = (
        rdflib.URIRef(f"https://doi.org/10.5555/{end}") for end in ("a1", "b1", "(a)%3C1%3E%7B2%7D%5C%233")
    )
    assert set(triples.predicates(b, a)) == {CITO.cites, CITO.usesMethodIn, CITO.obtainsBackgroundFrom}
    assert set(triples.predicates(a, b)) == {CITO.cites, CITO.citesAsPotentialSolution}
    assert str(triples.value(awkward, DCTERMS.title)) == AS_TEXT
    unidentified = triples.value(None, DCTERMS.bibliographicCitation, rdflib.Literal("Pond notes"))
    assert set(triples.objects(b, CITO.discusses)) == {awkward, unidentified}


def test_your_own_scheme_gives_its_terms(tmp_path):
    records = [cites("B", "A", "Ran", scheme="mine")]
    with pytest.warns(CcaWarning, match="no CiTO term for Ran"):
        build_graph(records).save(tmp_path / "g.ttl")
    (tmp_path / "mine.yaml").write_text("labels: [{name: Ran, cito: 'cito:usesDataFrom'}, {name: Saw, cito: cites}]")
    build_graph(records, scheme=tmp_path / "mine.yaml").save(tmp_path / "g.ttl")
    assert CITO.usesDataFrom in rdflib.Graph().parse(tmp_path / "g.ttl").predicates()


def test_built_in_schemes_use_terms_that_cito_has():
    terms = """obtainsBackgroundFrom usesMethodIn usesConclusionsFrom extends critiques agreesWith
        citesAsPotentialSolution citesAsRelated discusses citesForInformation"""
    assert {label.cito for name in BUILTIN_SCHEMES for label in load_scheme(name).labels} <= set(terms.split())


def test_a_graph_with_nothing_left_is_still_a_file(graph, tmp_path):
    empty = graph.only("Extends").main_path()
    empty.save(tmp_path / "g.graphml")
    assert len(nx.read_graphml(tmp_path / "g.graphml")) == 0


def test_an_unknown_suffix_is_refused(graph, tmp_path):
    with pytest.raises(UsageError, match="names no graph format"):
        graph.save(tmp_path / "g.png")
