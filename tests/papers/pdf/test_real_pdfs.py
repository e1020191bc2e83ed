import pytest

from cca_toolkit._papers import citations_of, read_paper


@pytest.mark.parametrize("name", ["PMC4391421", "PMC12124168", "f1000research-3-190", "journal.pone.0319315"])
def test_a_pdf_gives_what_its_jats_gives(real_papers, name):
    pdf = read_paper(real_papers / "pdf" / f"{name}.pdf", name)
    jats = read_paper(real_papers / "jats" / f"{name}.xml", name)

    def sizes(paper):
        return [len(c.references) for c in citations_of(paper) if c.place == "body" and c.references]

    assert len(pdf.references) == len(jats.references)
    assert sum(sizes(pdf)) == pytest.approx(sum(sizes(jats)), abs=1)
    assert pdf.work.year == jats.work.year or pdf.work.doi == jats.work.doi
    assert set(pdf.work.authors) == {author.removesuffix(" III") for author in jats.work.authors}
