import json
from pathlib import Path

import networkx as nx
import pytest

import cca_toolkit as cca
from tests.graph.made_up_corpus import cites


@pytest.fixture
def graph_command(cca_command):
    records = [cites("B", "A", "Uses"), cites("C", "B", "Extends"), cites("C", "E"), cites("D", "C", "Uses")]
    cca.write_records(records, "r.jsonl")
    return lambda *arguments: cca_command("graph", "r.jsonl", *arguments)


def test_a_lineage_is_written(graph_command):
    result = graph_command("--only", "Uses,Extends", "--from", "Dmes 2003", "--depth", 2, "-o", "g.graphml")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "Wrote 3 works and 2 edges to g.graphml.\n")
    labels = nx.get_node_attributes(nx.read_graphml("g.graphml"), "label")
    assert sorted(labels.values()) == ["Bmes 2001", "Cmes 2002", "Dmes 2003"]


def test_tables(graph_command):
    ranking = graph_command().stdout.splitlines()
    assert ranking[0] == "5 works, 3 of them in the corpus, and 4 edges"
    assert "Bmes 2001" in ranking[3]
    assert ["2002", "1", "0", "0", "1", "0", "0", "0"] in map(str.split, graph_command("--years").stdout.splitlines())
    path = graph_command("--main-path").stdout.splitlines()[3:]
    assert [line.split()[1] for line in path] == ["Ames", "Bmes", "Cmes", "Dmes"]


def test_json(graph_command):
    summary = json.loads(graph_command("--json", "--top", 1, "--weight", "background=9").stdout)
    assert [(each["work"]["doi"], each["weighted"]) for each in summary["ranking"]] == [("10.5555/e1", 9)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "Usses"], "'Usses' is not a label of the scheme multicite"),
        (["--depth", 2], "Name it with --from"),
        (["--weight", "Uses"], "Write it as in Uses=5"),
        (["--weight", "Uses=-1"], "0 or more"),
        (["-o", "g.png"], "names no graph format"),
    ],
)
def test_a_wrong_call(graph_command, arguments, message):
    result = graph_command(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_table_of_nodes_does_not_overwrite_an_input(cca_command):
    cca.write_records([cites("B", "A")], "g.nodes.csv")
    before = Path("g.nodes.csv").read_bytes()
    assert cca_command("graph", "g.nodes.csv", "-o", "g.csv").exit_code == 2
    assert Path("g.nodes.csv").read_bytes() == before


def test_a_paper_is_sent_to_analyze(cca_command, example_paper):
    result = cca_command("graph", example_paper)
    assert (result.exit_code, "Run `cca analyze`" in result.stderr) == (1, True)
