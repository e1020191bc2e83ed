import pytest

from cca_toolkit import Reference
from cca_toolkit._graph import matching
from cca_toolkit._graph.merging import WorkIndex
from cca_toolkit._graph.traits import volume_and_page

TITLE = "Nightly glow of lantern snails in tidal ponds"


def entry(**fields):
    return Reference(**{"title": TITLE, "authors": ["Ames", "Roy"], "year": 2011, "raw": "Snail Lett.", **fields})


def works_among(*references):
    index = WorkIndex()
    descriptions = [index.add(reference) for reference in references]
    numbers, works = index.merged()
    return [numbers[description] for description in descriptions], list(works)


@pytest.mark.parametrize(
    "raw",
    [
        "Ames J. Glow in 1990-2010. Snail Lett. 2011 Jan 15;22(4):322-7. doi:10.5555/sl.2011.99 PMID: 21039362",
        "Ames, J. (2011a). Glow. Snail Letters, 22(4), 322–327. https://example.org/12/34",
        "Ames J. Glow. Snail Lett. 2011, 22, 4, 322–327. 21039362",
        "J. Ames, Snail Lett. B 22, 322 (2011).",
        'J. Ames, "Glow," Snail Lett., vol. 22, no. 4, pp. 322–327, Mar. 2011.',
        "Ames J (2011) Snail Lett 22: e0322.",
        "Ames. 2011. Glow. Snail Letters. 22:322",
    ],
)
def test_volume_and_page_in_any_style(raw):
    assert volume_and_page(raw, 2011) == ("22", "322")


def test_pages_alone_are_no_volume():
    assert volume_and_page("Ames J. 2011. Glow. In Snails, pp. 322–327.", 2011) == ("", "")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Reference(doi="10.5555/AB1"), entry(doi="https://doi.org/10.5555/ab1.")),
        (Reference(pmid="123"), entry(pmid="PMID: 123")),
        (entry(), entry(title="NIGHTLY GLOW of <i>lan- tern</i> snails in tidal ponds.", authors=["AMES"])),
        (
            entry(title="Über β-Glanz & Øl", authors=["de Müller"]),
            entry(title="Uber beta Glanz and Ol", authors=["Muller"]),
        ),
        (entry(raw="Snail Lett 2011;22(4):322-7"), entry(title=None, raw="Ames J, Snail Lett. 22, 322 (2011)")),
        (entry(), entry(title=f"{TITLE}: a survey")),
        (entry(), entry(title=TITLE.replace("tidal", "tldal"))),
        (entry(), entry(authors=["Roy"])),
        (entry(), entry(year=2010, raw=None)),
        (entry(), entry(year=None, authors=[], raw=None)),
        (entry(doi="10.5555/snail.2011.004"), entry(doi="10.5555/snail.2011")),
        (Reference(raw="Pond Survey Handbook, third printing"), Reference(raw="Pond survey handbook (third printing)")),
    ],
)
def test_one_work(one, other):
    assert works_among(one, other)[0] == works_among(other, one)[0] == [0, 0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (entry(doi="10.5555/preprint1"), entry(doi="10.5555/article1")),
        (entry(pmid="1"), entry(pmid="2")),
        (entry(), entry(year=2012)),
        (entry(), entry(authors=["Holt"])),
        (entry(title="Introduction"), entry(title="Introduction", authors=["Holt"])),
        (entry(title="Reply", raw="Snail Lett 22:322"), entry(title="Reply", raw="Snail Lett 22:480")),
        (entry(title=f"{TITLE}, part I"), entry(title=f"{TITLE}, part II")),
        (entry(title=f"{TITLE} of type B"), entry(title=f"{TITLE} of type C")),
        (entry(title=f"{TITLE} of men"), entry(title=f"{TITLE} of women")),
        (entry(raw="Snail Lett 22:322"), entry(title="Why herons avoid brackish water after storms", raw="22:322")),
        (Reference(doi="10.1016/j.snail"), Reference(doi="10.1016/j.snail")),
        (Reference(raw="Ibid."), Reference(raw="Ibid.")),
        (Reference(), Reference()),
    ],
)
def test_two_works(one, other):
    assert works_among(one, other)[0] == works_among(other, one)[0] == [0, 1]


def test_a_vague_entry_does_not_join_two_works():
    by_doi, _ = works_among(entry(doi="10.5555/a1"), entry(), entry(doi="10.5555/b1"))
    by_year, _ = works_among(entry(year=2001), entry(year=None), entry(year=2011))
    assert by_doi == by_year == [0, 0, 1]


def test_a_full_entry_joins_those_that_share_nothing():
    full = entry(doi="10.5555/a1", raw="Snail Lett 22:322")
    numbers, (work,) = works_among(Reference(doi="10.5555/a1"), entry(title=None, raw="22, 322", pmid="7"), full)
    assert numbers == [0, 0, 0]
    assert (work.title, work.year, work.doi, work.pmid) == (TITLE, 2011, "10.5555/a1", "7")


def test_a_work_is_described_as_most_describe_it():
    _, (work,) = works_among(entry(year=2010, pmid="7"), entry(pmid="7"), entry(pmid="7"))
    assert work.year == 2011


def test_many_entries_under_one_key_are_not_all_compared(monkeypatch):
    compared = []
    monkeypatch.setattr(matching, "_stand_apart", lambda *pair: compared.append(pair) or True)
    numbers, _ = works_among(*(entry(title="Editorial", raw=f"22:{page}") for page in range(1, 401)))
    assert len(set(numbers)) == 400
    assert 400 < len(compared) < 400 * 60
