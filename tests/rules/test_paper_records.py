import pytest

import cca_toolkit as cca

PAPER = """Pond counts

1 Methods

Here are the main differences between our survey and earlier work. The fen is wide. It floods each spring. Boats are
needed. Holt (2004) counts from the air. Their method is quick.

Curves were fitted using Glowfit (Varga, 2009). Frost switches on FRZ1 (Quill, 2011). We ran the reed mat model
(RMM) (Quill, 2011).

2 Results

They were clear. Glowfit gave a poor fit in May. FRZ1 stayed off. The reed mat model did better, as RMM often does.

References

Holt A (2004). Counting from kites. Invented Ponds 1, 1-9.
Quill C (2011). Reeds and frost. Invented Ponds 3, 4-8.
Varga B (2009). Fitting made-up curves. Invented Ponds 2, 2-7.
"""


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "pond.txt").write_text(PAPER)
    return tmp_path / "pond.txt"


def mentions(paper, **options):
    records = cca.extract(paper, implicit=True, **options)
    return [(record.segment, record.references[0].authors[0]) for record in records if record.implicit]


def test_implicit_mentions_follow_chains_and_method_names_but_not_genes_or_headings(paper):
    assert mentions(paper) == [("Their method", "Holt"), ("Glowfit", "Varga"), ("RMM", "Quill")]


def test_implicit_mentions_leave_the_other_records_as_they_are(paper):
    records = cca.extract(paper, implicit=True)
    assert [record for record in records if not record.implicit] == cca.extract(paper)
    assert [record.id for record in records[:2]] == ["pond.txt#1", "pond.txt#i1"]


def test_scispacy_ties_a_long_form_to_its_acronym(paper):
    pytest.importorskip("scispacy")
    assert ("reed mat model", "Quill") in mentions(paper, abbreviations=True)


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_the_paragraphs_opening_travels_with_the_record(paper, tmp_path, suffix):
    cca.write_records(cca.extract(paper, implicit=True), tmp_path / f"records.{suffix}")
    predicted = cca.predict(tmp_path / f"records.{suffix}", model="rules", scheme="jiang11")
    assert predicted == cca.analyze(paper, implicit=True, model="rules", scheme="jiang11")
    assert (predicted[0].predicted, [cue.sentence for cue in predicted[0].cues]) == (["CoCoGM"], [-4])
