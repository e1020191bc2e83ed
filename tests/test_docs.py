"""The manual's examples run."""

import re
import shutil
from pathlib import Path

import pytest

import cca_toolkit as cca
from cca_toolkit.rules import RuleClassifier

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", ["README.md", "docs/commands.md", "docs/references.md", "docs/graph.md", "docs/correcting.md"]
)
def test_python_examples(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "python"):
        exec(block, {})
    assert "Uses" in capsys.readouterr().out


def test_the_scheme_example(tmp_path):
    (tmp_path / "scheme.yaml").write_text(blocks("docs/schemes.md", "yaml")[0])
    assert cca.load_scheme(tmp_path / "scheme.yaml").resolve("ran") == "Used"


def test_the_rule_examples(tmp_path):
    (tmp_path / "cues.yaml").write_text(blocks("docs/rules.md", "yaml")[0])
    (tmp_path / "mine.py").write_text(blocks("docs/rules.md", "python")[0])
    model = RuleClassifier(rules=[tmp_path / "cues.yaml", tmp_path / "mine.py"]).fit()
    records = [
        cca.Citation(sentence="The plasmid was kindly provided by Holt (2004)."),
        cca.Citation(sentence="Pond strain | [3]", place="table"),
    ]
    voters = [[cue.rule for cue in record.cues] for record in cca.predict(records, model=model)]
    assert voters == [["use.reagent"], ["in_a_table_of_strains"]]


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
