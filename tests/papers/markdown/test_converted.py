import pytest

from cca_toolkit._papers.markdown import is_markdown

LIST = "\n\n## References\n\n- [1] T. Abara. Wind. Sand, 2001.\n- [2] V. Corvo. Rain. Sand, 2003.\n"


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        (r"Let $x_{i} \in [1, 2]$ and $y_{j}$ vary [2].", "Let x_i ∈ [1, 2] and y_j vary [2]."),
        (r"Let \(\alpha_{1}\) vary \(a little\) \[2\].", "Let α_1 vary (a little) [2]."),
        (r"Plots of $15 \times 15$ cost \$5 or $6 to $7 [2].", "Plots of 15 × 15 cost $5 or $6 to $7 [2]."),
        ("We ran `sieve`[^1] as in $[2]$.", "We ran sieve as in [2]."),
        ("Ask @pat or {a,b}@sand.example [2].", "Ask @pat or {a,b}@sand.example [2]."),
        ("It was shown @Sand2019 [2].", "It was shown @Sand2019 [2]."),
        (r"An open $\frac{a$ stays [2].", "An open a stays [2]."),
        ("<table><tr><th>Sieve</th></tr><tr><td>Brass</td><td>[2]</td></tr></table>", "| Brass | [2] |"),
    ],
)
def test_marks_of_converters(cite, source, sentence):
    _, citation = cite(f"# Moving sand\n\nIt moves [1].\n\n{source}{LIST}")
    assert (citation.sentence, citation.segment, citation.references[0].year) == (sentence, "[2]", 2003)


def test_front_matter_above_typed_citations(cite):
    citations = cite(f"---\ntitle: Moving sand\nabstract: We extend [1].\n---\n\n# Sieves\n\nWe sieved [2].{LIST}")
    assert citations[0].citing.title == "Moving sand"
    assert [(c.section, c.segment) for c in citations] == [("Abstract", "[1]"), ("Sieves", "[2]")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sand\n\n## Methods", True),
        ("Dunes move [see @ames].", True),
        ("As @ames2011 says.", True),
        ("Dunes move [1]. Write to pat2011@sand.example.", False),
    ],
)
def test_recognition(text, expected):
    assert is_markdown(text) == expected
