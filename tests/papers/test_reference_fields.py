import pytest

from cca_toolkit._papers.reference_fields import parse_entry


@pytest.mark.parametrize(
    "raw",
    [
        "Abara, T. K., & de Brisk, U.-M. (2004). Dunes since 1950. Sand, 4(2), 1990–1999.",
        "Abara TK, de Brisk U-M. Dunes since 1950. Sand. 2004;4(2):1990-9.",
        "Abara, T. & de Brisk, U. Dunes since 1950. Sand 4, 1990–1999 (2004).",
        "Abara, T.; de Brisk, U. Dunes since 1950. Sand 2004, 4, 1990–1999.",
        "Abara, T. and de Brisk, U.: Dunes since 1950, Sand Res. Lett., 4, 1990–1999, 2004.",
        "T. K. Abara and U. de Brisk, “Dunes since 1950,” Sand, vol. 4, pp. 1990–1999, 2004.",
        "Tomi K. Abara and Ulla de Brisk. 2004. Dunes since 1950. In Proceedings of Sand 2003.",
        "Tomi Abara, Ulla de Brisk, et al. Dunes since 1950. arXiv:2011.01234, 2004.",
        'Abara, Tomi, and Ulla de Brisk. 2004. "Dunes since 1950." Sand 4: 1990-99.',
        "Abara & de Brisk (2004) Abara T, de Brisk U. 2004. Dunes since 1950. Sand 4:1990.",
    ],
)
def test_common_styles(raw):
    reference = parse_entry(raw).reference
    assert (reference.authors, reference.year, reference.title) == (["Abara", "de Brisk"], 2004, "Dunes since 1950")


def test_an_organisation_as_author():
    reference = parse_entry("World Dune Organization. Atlas of dunes. Nowhere; 2016.").reference
    assert (reference.authors, reference.year, reference.title) == (["World Dune Organization"], 2016, "Atlas of dunes")


def test_a_journal_is_not_taken_for_a_missing_title():
    assert parse_entry("Abara, T. (2004). J. Sand Res. 34, 97–101.").reference.title is None


def test_identifiers():
    reference = parse_entry("Abara T. Dunes. Sand. 2004 (https://doi.org/10.5555/s(04)12). PMID: 345.").reference
    assert (reference.doi, reference.pmid) == ("10.5555/s(04)12", "345")
