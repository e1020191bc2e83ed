import gzip
import json
import random
from collections import Counter
from itertools import pairwise

import networkx as nx
import pytest

import cca_toolkit as cca
from cca_toolkit import CcaWarning, InputError, Reference, UsageError, Work
from cca_toolkit._graph import build_graph
from cca_toolkit._references import by_reference, write_references
from tests.graph.made_up_corpus import cites, described, edges_of, graph_of, letter

FAMILY = ("BA Uses", "CB Extends Background", "CA", "DC Uses", "EB", "EF Uses")


def test_a_paper_is_one_node_with_the_references_to_it():
    without_doi = Reference(**described("B") | {"doi": None})
    graph = build_graph([cites("B", "A"), cites("C", "B", references=[without_doi])])
    assert [(letter(node), node.papers) for node in graph.nodes.values()] == [
        ("B", ("B.xml",)),
        ("A", ()),
        ("C", ("C.xml",)),
    ]
    assert set(edges_of(graph)) == {"BA", "CB"}


def test_an_edge_is_typed_and_weighted_by_its_heaviest_function():
    edges = edges_of(graph_of(*FAMILY))
    assert (edges["CB"].functions, edges["CB"].weight) == (("Extends", "Background"), 4)
    assert (edges["BA"].function, edges["BA"].probabilities, edges["BA"].weight) == ("Uses", (0.9,), 3)
    edge = edges_of(graph_of(*FAMILY, weights={"basis": 0.5}))["CB"]
    assert (edge.function, edge.weight) == ("Background", 1)


def test_peoples_labels_lead():
    assert build_graph([cites("B", "A", labels=["extends"])]).edges[0].functions == ("Extends",)


def test_mentions_add_up_within_a_paper_but_not_over_its_copies():
    again = Reference(id="twice", **described("A"))
    records = [cites("B", "A"), cites("B", "A", references=[again]), cites("B", "A", implicit=True)]
    graph = build_graph([*records, cites("B", "A", paper="B.pdf")])
    (edge,) = graph.edges
    assert (edge.mentions, edge.implicit_mentions, graph.nodes[edge.source].papers) == (2, 1, ("B.xml", "B.pdf"))


def test_papers_that_say_nothing_of_themselves_stay_apart():
    graph = build_graph([cites("B", "A", citing=None), cites("C", "A", citing=Work())])
    assert [node.label for node in graph.nodes.values()] == ["B.xml", "Ames 2000", "C.xml"]


def test_unresolved_markers_and_loops_make_no_edge():
    with pytest.warns(CcaWarning, match=r"no reference are left out of the graph \(1\)"):
        graph = build_graph([cites("B", "A"), cites("B", "B"), cites("B", "C", references=[])])
    assert (set(edges_of(graph)), len(graph.nodes)) == ({"BA"}, 2)


def test_records_without_predictions_give_plain_edges():
    with pytest.warns(CcaWarning, match="no functions"):
        (edge,) = build_graph([cites("B", "A", predicted=None, scores=None, scheme=None)]).edges
    assert (edge.function, edge.weight) == (None, 1)


def test_two_schemes_are_refused():
    with pytest.raises(UsageError, match="C.xml: is in the scheme scicite, and earlier papers are in multicite"):
        build_graph([cites("B", "A"), cites("C", "A", scheme="scicite")])


RECORDS = [cites("B", "A", "Uses"), cites("B", "A", "Uses"), cites("C", "B"), cites("C", "A", "Extends")]


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet"])
def test_saved_records_give_the_same_graph(tmp_path, suffix):
    cca.write_records(RECORDS, tmp_path / f"results{suffix}")
    assert build_graph([tmp_path / f"results{suffix}"] * 2) == build_graph(RECORDS)


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_reference_rows_give_the_same_graph(tmp_path, suffix):
    write_references(by_reference(RECORDS), tmp_path / f"results{suffix}")
    assert build_graph(tmp_path / f"results{suffix}") == build_graph(RECORDS)


def test_a_sorted_sheet_gives_the_same_edges(tmp_path):
    cca.write_records([RECORDS[n] for n in (0, 2, 1, 3)], tmp_path / "sorted.csv")
    assert build_graph(tmp_path / "sorted.csv") == build_graph(RECORDS)


def test_lines_as_people_edit_and_pack_them(tmp_path):
    lines = [json.dumps(record.to_dict() | {"label": "Motivation"}) for record in RECORDS]
    (tmp_path / "r.jsonl.gz").write_bytes(gzip.compress("\r\n\r\n".join(lines).encode("utf-8-sig")))
    assert {edge.function for edge in build_graph(tmp_path / "r.jsonl.gz").edges} == {"Motivation"}


def test_a_cut_off_line_is_named(tmp_path):
    cca.write_records(RECORDS, path := tmp_path / "r.jsonl")
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="r.jsonl, line 4: broken or cut-off JSON"):
        build_graph(path)


def test_only_keeps_the_functions_named():
    graph = graph_of(*FAMILY).only("background")
    assert {ends: edge.weight for ends, edge in edges_of(graph).items()} == {"CB": 1, "CA": 1, "EB": 1}
    assert sorted(map(letter, graph.nodes.values())) == list("ABCE")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"BA", "CB", "EB", "DC"}),
        ({"depth": 1}, {"BA", "CB", "EB"}),
        ({"direction": "cited"}, {"BA"}),
        ({"direction": "citing"}, {"CB", "EB", "DC"}),
    ],
)
def test_lineage(options, expected):
    assert set(edges_of(graph_of(*FAMILY).lineage("Bmes 2001", **options))) == expected


@pytest.mark.parametrize("work", ["doi:10.5555/B1", "w1", "B.xml", "Bmes (2001)", "snails, study b"])
def test_a_work_is_found(work):
    assert letter(graph_of(*FAMILY).find(work)) == "B"


@pytest.mark.parametrize(("work", "message"), [("lantern snails", "fits 6 works, such as w1"), ("herons", "no work")])
def test_a_work_that_is_not_one(work, message):
    with pytest.raises(UsageError, match=message):
        graph_of(*FAMILY).find(work)


def test_counts_by_year():
    counts = graph_of(*FAMILY).counts_by_year()
    assert list(counts) == [2001, 2002, 2003, 2004]
    assert +Counter(counts[2002]) == {"Background": 2, "Extends": 1}


def test_ranking_follows_weight_and_not_count():
    first, second, *_ = graph_of("CA", "DA", "EA", "CB Extends").ranking()
    assert (letter(first.work), first.weighted, first.cited_by, first.functions) == ("B", 4, 1, {"Extends": 1})
    assert (letter(second.work), second.weighted, second.cited_by) == ("A", 3, 3)


def random_graph(seed, *, with_cycles):
    chance = random.Random(seed)
    pairs = {"".join(chance.sample("ABCDEFGHIJ", 2)) for _ in range(22)}
    pairs = sorted(pairs if with_cycles else {max(pair, pair[::-1]) for pair in pairs})
    graph = graph_of(*(f"{pair} {chance.choice(['Uses', 'Extends', 'Background'])}" for pair in pairs))
    return graph, nx.DiGraph((edge.source, edge.target, {"weight": edge.weight}) for edge in graph.edges)


@pytest.mark.parametrize("seed", range(3))
def test_pagerank_agrees_with_networkx(seed):
    graph, network = random_graph(seed, with_cycles=True)
    expected = nx.pagerank(network, tol=1e-12, max_iter=500)
    assert {each.work.id: each.pagerank for each in graph.ranking()} == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_the_main_path_is_the_best_of_all_chains(seed):
    graph, network = random_graph(seed, with_cycles=False)
    earliest = [node for node in network if not network.out_degree(node)]
    latest = [node for node in network if not network.in_degree(node)]
    chains = [chain for node in latest for chain in nx.all_simple_paths(network, node, earliest)]
    counts = Counter(step for chain in chains for step in pairwise(chain))

    def worth(chain):
        return sum(counts[step] * network.edges[step]["weight"] for step in pairwise(chain))

    assert worth(list(graph.main_path().nodes)[::-1]) == max(map(worth, chains))


def test_the_main_path_breaks_cycles_by_year():
    graph = graph_of("BA", "CB", "BC", "DC", "AD")
    with pytest.warns(CcaWarning, match="leaves out 2 of the edges"):
        assert "".join(map(letter, graph.main_path().nodes.values())) == "ABCD"
    assert len(graph.lineage("w1").edges) == 5


def test_a_main_path_among_more_chains_than_a_float_can_count():
    def citing(n):
        references = [Reference(pmid=str(earlier)) for earlier in (n - 1, n - 2)]
        return cites("B", "A", paper=str(n), citing=Work(pmid=str(n)), references=references)

    path = build_graph(map(citing, range(3, 1601))).main_path()
    assert [int(node.pmid) for node in path.nodes.values()][1:] == list(range(3, 1601))
