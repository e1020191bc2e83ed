import os
import subprocess
import sys
from pathlib import Path

from cca_toolkit._papers import citations_of, read_paper

ROOT = Path(__file__).parents[2]


def example(name):
    return citations_of(read_paper(ROOT / "examples" / name, name))


def test_the_example_paper():
    citations = example("paper.xml")
    assert [citation.id for citation in citations] == [f"paper.xml#{number}" for number in range(1, 13)]
    citation = citations[2]
    assert (citation.paper, citation.citing.year, citation.section) == ("paper.xml", 2024, "Introduction")
    assert (citation.segment, citation.references[0].id) == ("(Madeupp, 2013)", "r5")
    assert [sentence.split()[0] for sentence in citation.before] == ["Lantern", "Their"]
    assert [sentence.split()[0] for sentence in citation.after] == ["Storybook", "However,", "Our"]


def test_the_example_reads_the_same_as_text():
    def essence(c):
        works = [(reference.authors, reference.year, reference.title) for reference in c.references]
        return c.citing.title, c.section, c.before, c.sentence, c.after, c.segment, works

    assert list(map(essence, example("paper.txt"))) == list(map(essence, example("paper.xml")))


def test_real_papers_give_sound_records(real_papers):
    paths = [*(real_papers / "jats").iterdir(), *(real_papers / "tei").iterdir()]
    assert paths
    for path in paths:
        citations = citations_of(read_paper(path, path.name))
        assert citations[0].citing.title, path
        assert sum(bool(citation.references) for citation in citations) > len(citations) * 0.75, path
        for citation in citations:
            assert 0 <= citation.start < citation.end <= len(citation.sentence), citation.id
            assert citation.segment == citation.segment.strip(), citation.id
            assert "\\usepackage" not in citation.sentence, citation.id


def test_linking_meets_its_targets(real_papers):
    environment = os.environ | {"CCA_PAPERS": str(real_papers), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, ROOT / "benchmarks" / "paper_linking.py"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
