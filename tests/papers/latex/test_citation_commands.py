import pytest

from cca_toolkit._errors import CcaWarning
from cca_toolkit._text.segments import find_segments

NATBIB = r"\usepackage{natbib}"


@pytest.mark.parametrize(
    ("command", "segment", "keys", "narrative"),
    [
        (r"\citet{ames}", "Ames (2011)", ["ames"], True),
        (r"\citep{ames}", "(Ames, 2011)", ["ames"], False),
        (r"\cite{ames,}", "(Ames, 2011)", ["ames"], False),
        (r"\newcite{roy}", "Roy et al. (2010)", ["roy"], True),
        (r"\Citet*[p.~4]{pair:09}", "van den Oord and Sone (2009, p. 4)", ["pair:09"], True),
        ("\\citep[see][ch.~2]{ames, %old,\n roy}", "(see Ames, 2011; Roy et al., 2010, ch. 2)", ["ames", "roy"], False),
        (r"\citep[e.g.,][]{AMES}", "(e.g., Ames, 2011)", ["ames"], False),
        (r"\citep[see also \citealt{roy}]{ames}", "(Ames, 2011, see also; Roy et al., 2010)", ["ames", "roy"], False),
        (r"(\citealp{ames})", "(Ames, 2011)", ["ames"], False),
        (r"(\citep{ames})", "(Ames, 2011)", ["ames"], False),
        (r"\citeauthor{roy} (\citeyear{roy})", "Roy et al. (2010)", ["roy"], True),
        (r"Ames~\shortcite{ames}", "Ames (2011)", ["ames"], True),
        (r"\textcite{ames}", "Ames (2011)", ["ames"], True),
        (r"\parencites[p.~1]{ames}{roy}", "(Ames, 2011, p. 1; Roy et al., 2010)", ["ames", "roy"], False),
        (r"\cite<e.g.,>{ames}", "(e.g., Ames, 2011)", ["ames"], False),
        (r"\upcite{ames}", "(Ames, 2011)", ["ames"], False),
    ],
)
def test_commands_are_printed_as_markers(cite, document, command, segment, keys, narrative):
    (citation,) = cite(document(f"We agree with {command} on this."))
    assert citation.sentence == f"We agree with {segment} on this."
    assert (citation.segment, [reference.id for reference in citation.references]) == (segment, keys)
    assert [found.narrative for found in find_segments(citation.sentence)] == [narrative]


@pytest.mark.parametrize(
    ("preamble", "segment"),
    [
        (NATBIB, "Roy et al. (2010)"),
        (NATBIB + r"\usepackage{acl}", "(Roy et al., 2010)"),
        (NATBIB + r"\let\cite\citep", "(Roy et al., 2010)"),
        (NATBIB + r"\renewcommand{\cite}[1]{\citep{#1}}", "(Roy et al., 2010)"),
        (r"\usepackage[numbers]{natbib}", "[1]"),
        (r"\bibliographystyle{IEEEtran}", "[1]"),
        (r"\bibliographystyle{plain}\let\old\cite\renewcommand{\cite}[1]{\textbf{\old{#1}}}", "[1]"),
        (r"\usepackage{biblatex}", "[1]"),
        (r"\usepackage[style=authoryear]{biblatex}", "(Roy et al., 2010)"),
    ],
)
def test_the_packages_say_what_cite_prints(links, document, preamble, segment):
    assert links(document(r"It moves \cite{roy}.", preamble)) == [(segment, ["roy"])]


def test_narrative_citations_keep_their_form_in_a_numbered_paper(links, document):
    source = document(r"\citet{ames} saw it move \citep{roy}.", r"\bibliographystyle{plain}")
    assert links(source) == [("Ames (2011)", ["ames"]), ("(Roy et al., 2010)", ["roy"])]


def test_a_range_of_citations_reaches_those_between(links, document):
    source = document(r"Dunes \cite{ames,roy,pair:09} move \cite{ames}--\cite{pair:09}.", r"\bibliographystyle{unsrt}")
    assert links(source)[1] == ("[1]–[3]", ["ames", "roy", "pair:09"])


def test_an_unresolved_key_is_kept_and_warned_of(links, document):
    with pytest.warns(CcaWarning, match="paper: no bibliography entry for lost2020, 1, so"):
        found = links(document(r"One \citep{lost2020} and two \citep{ames, lost2020} and three \citep{1}."))
    assert found == [("(lost2020)", []), ("(Ames, 2011; lost2020)", ["ames"]), ("(?1)", [])]


def test_what_is_not_typeset_is_not_cited(links, document):
    body = r"""
    % \cite{roy}
    \iffalse \cite{roy} \ifx a b \fi \cite{roy} \fi \nocite{roy} \verb|\cite{roy}| \hide{\cite{roy}}
    \begin{comment} \cite{roy} \end{comment} \begin{verbatim} \cite{roy} \end{verbatim}
    Some 5\% move \cite{ames}."""
    source = document(body, r"\newcommand{\hide}[1]{}\newcommand{\unused}{\cite{roy}}") + r"\cite{roy}"
    assert links(source) == [("(Ames, 2011)", ["ames"])]


def test_numbers_in_formulas_and_cross_references_are_no_markers(links, document):
    body = r"Take $x[1]$ or $[1]$, as in \eqref{eq:a} \cite{ames}."
    assert links(document(body, r"\bibliographystyle{plain}")) == [("[1]", ["ames"])]
