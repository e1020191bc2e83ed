import json

import pytest
from msgspec.structs import replace

import cca_toolkit as cca

BY_REFERENCE = ("--by", "reference", "--model", "rules")


def rows_in(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_paper_its_saved_records_and_their_corrections(cca_command, example_paper):
    direct = rows_in(cca_command("analyze", example_paper, *BY_REFERENCE))
    cca_command("analyze", example_paper, "--model", "rules", "-o", "saved.xlsx")
    assert rows_in(cca_command("analyze", "saved.xlsx", *BY_REFERENCE)) == direct

    records = cca.read_records("saved.xlsx")
    corrected = [replace(each, labels=["extends"]) if each.segment == "(Madeupp, 2013)" else each for each in records]
    cca.write_records(corrected, "corrected.csv")
    [row] = rows_in(cca_command("analyze", "corrected.csv", *BY_REFERENCE, "--cited", "Madeupp 2013"))
    assert (row["predicted"], row["organic"]) == (["Extends"], True)


def test_uncited_references_and_unresolved_markers(cca_command, tmp_path):
    (tmp_path / "paper.md").write_text(
        "# Ponds\n\nWe use the trap of Holt (2004). Ponds freeze (Lee, 1999).\n\n## References\n\n"
        "Holt, A. (2004). A trap for snails. Ponds 1, 1-9.\n\nRoy, B. (2010). Reefs in winter. Reefs 2, 3-8.\n"
    )
    rows = rows_in(cca_command("analyze", "paper.md", *BY_REFERENCE))
    assert [(row["status"], row["reference"]["raw"][:4]) for row in rows] == [
        ("cited", "Holt"),
        ("unresolved", "(Lee"),
        ("uncited", "Roy,"),
    ]


def test_evaluation_does_not_see_the_labels(cca_command):
    def row(paper, sentence, label):
        return cca.Citation(paper=paper, sentence=sentence, labels=[label], label_scheme="multicite")

    used = "We use the trap of Holt (2004)."
    cca.write_records([row("a", used, "Uses"), row("b", used, "Extends")], "gold.jsonl")
    [scores] = rows_in(cca_command("evaluate", "gold.jsonl", *BY_REFERENCE, "--json"))
    assert (scores["pairs"], scores["answer_f1"], scores["evidence_f1"]) == (2, 12 / 14, 12 / 14)
    assert "0.857" in cca_command("evaluate", "gold.jsonl", *BY_REFERENCE).stdout


def test_evaluation_needs_pairs(cca_command):
    cca.write_records([cca.Citation(sentence="We use [1].", labels=["Uses"])], "gold.jsonl")
    assert "there are no pairs" in cca_command("evaluate", "gold.jsonl", *BY_REFERENCE).stderr


@pytest.mark.parametrize(
    "options",
    [("--by", "reference", "--plot"), ("--task", "context", "--plot"), ("--task", "context", "--by", "reference")],
)
def test_evaluation_options_that_do_not_go_together(cca_command, options):
    result = cca_command("evaluate", "multicite-1", *options)
    assert (result.exit_code, "Leave out" in result.stderr) == (2, True)
