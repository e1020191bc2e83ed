import pytest

from cca_toolkit._errors import CcaWarning
from cca_toolkit._records import Reference

BODY = "\\documentclass{article}\n\\begin{document}\nDunes move \\cite{k}.\n\\bibliography{refs}\n%s\\end{document}"
ENTRY = r"Ada Ames and Bo {\"U}nal. \newblock {How {D}unes move}. \newblock {\em Sand}, 4:1--9, 2011."


def listed(*items):
    return (
        "\\begin{thebibliography}{9}\n\\providecommand{\\url}[1]{#1}\n" + "\n".join(items) + "\n\\end{thebibliography}"
    )


@pytest.mark.parametrize(
    ("label", "segment"),
    [
        ("", "[2]"),
        ("[AU11]", "[AU11]"),
        (r"[{Ames and {\"U}nal(2011{\natexlab{b}})Ames, Unal}]", "(Ames and Ünal, 2011b)"),
        ("[Ames et~al., 2011]", "(Ames et al., 2011)"),
        (r"[\protect\citeauthoryear{Ames, Unal and Roy}{Ames et~al.}{2011}]", "(Ames et al., 2011)"),
        (r"[\protect\citename{Ames}2011]", "(Ames, 2011)"),
    ],
)
@pytest.mark.parametrize("file", [None, "paper.bbl", "old-name.bbl"])
def test_a_typeset_list(tmp_path, cite, file, label, segment):
    items = listed(r"\bibitem{other} P. Roy. Grass. 2010.", rf"\bibitem{label}{{k}} {ENTRY}")
    if file:
        (tmp_path / file).write_text(items)
    (citation,) = cite(BODY % ("" if file else items))
    raw = "Ada Ames and Bo Ünal. How Dunes move. Sand, 4:1–9, 2011."
    assert (citation.segment, citation.after) == (segment, [])
    assert citation.references == [
        Reference(id="k", title="How Dunes move", authors=["Ames", "Ünal"], year=2011, raw=raw)
    ]


def test_named_fields_and_a_doi_in_a_link(cite):
    item = r"""\bibitem{k}\BibitemOpen \bibfield{author}{\bibinfo{author}{\bibfnamefont{A.}~\bibnamefont{Ames}},}
    \bibinfo{title}{Dunes. A study}, \href{https://doi.org/10.1234/a_1}{Sand}
    (\bibinfo{year}{2011})\BibitemShut{NoStop}"""
    (reference,) = cite(BODY % listed(item))[0].references
    assert (reference.title, reference.doi, reference.authors) == ("Dunes. A study", "10.1234/a_1", ["Ames"])
    assert reference.raw == "A. Ames, Dunes. A study, Sand (2011)"


def test_the_bbl_of_biblatex(tmp_path, cite):
    (tmp_path / "paper.bbl").write_text(r"""\refsection{0}\datalist[entry]{nty/global}
    \entry{k}{article}{}
      \name{author}{2}{}{%
        {{hash=1}{family={Oord}, familyi={O\bibinitperiod}, given={Piet}, prefix={van\bibnamedelima den}}}%
        {{hash=2}{family={{\"U}nal}, given={Bo}}}%
      }
      \field{title}{How {D}unes move}
      \field{year}{2011}
      \verb{doi}
      \verb 10.1234/a_1
      \endverb
    \endentry""")
    (reference,) = cite(BODY % "")[0].references
    assert (reference.authors, reference.year) == (["van den Oord", "Ünal"], 2011)
    assert (reference.title, reference.doi) == ("How Dunes move", "10.1234/a_1")


def test_a_database_gives_the_fields_and_a_typeset_list_the_text(tmp_path, cite):
    (tmp_path / "paper.bbl").write_text(listed(r"\bibitem{k} A. Ames, Sand 4 (2011) 1."))
    (tmp_path / "refs.bib").write_text("@article{k, title={How dunes move}, author={Ada Ames}, year=2011}")
    (reference,) = cite(BODY % "")[0].references
    assert (reference.title, reference.raw) == ("How dunes move", "A. Ames, Sand 4 (2011) 1.")


DATABASE = r"""
@String{snd = "Sand"}
% @article{k, title = {An old version}}
@InProceedings{k,
  Author = {{Dune and Sand Society} and de la Roy, Jr., Pat and others}, % checked
  TITLE = "Half (50%) of " # snd # { is $\alpha$-{Q}uartz},
  title = {Repeated},
  crossref = {parent},
  url = {https://doi.org/10.1234/a\_1},
}
@proceedings{parent, title = {Sand Days}, booktitle = {Sand Days}, year = {2011}}
@article{k, title = {A second entry with the key}}
"""


@pytest.mark.parametrize("file", ["refs.bib", "unnamed.bib"])
@pytest.mark.parametrize("padding", [0, 40_000], ids=["small", "large"])
def test_bibtex_fields(tmp_path, cite, file, padding):
    uncited = "".join(f"@misc{{other{n}, title = {{A work that nobody cites here}}}}\n" for n in range(padding))
    (tmp_path / file).write_text(DATABASE + uncited)
    (citation,) = cite(BODY % "")
    (reference,) = citation.references
    assert citation.segment == "(Dune and Sand Society et al., 2011)"
    assert (reference.title, reference.doi) == ("Half (50%) of Sand is α-Quartz", "10.1234/a_1")
    assert reference.authors == ["Dune and Sand Society", "de la Roy"]


def test_a_broken_entry_is_warned_of_and_the_rest_is_read(tmp_path, links, capfd):
    (tmp_path / "refs.bib").write_text("\n@article{bad, title = {Open,\n\n@book{k, author = {Ames}, year = 2011}")
    with pytest.warns(CcaWarning, match="refs.bib, line 2: skipped the broken entry bad"):
        assert links(BODY % "") == [("(Ames, 2011)", ["k"])]
    assert capfd.readouterr().err == ""


def test_works_of_one_author_and_year_get_letters(tmp_path, links):
    (tmp_path / "refs.bib").write_text("@book{k, author={Ames}, year=2011}\n@book{m, author={Ames}, year=2011}")
    assert links(BODY % r"So \citet{m} says.") == [("(Ames, 2011a)", ["k"]), ("Ames (2011b)", ["m"])]


def test_a_missing_database_is_named(links):
    with pytest.warns(CcaWarning) as caught:
        assert links(BODY % "") == [("(k)", [])]
    assert "Put refs.bib in the paper's folder" in str(caught[0].message)


def test_typed_markers_and_a_typed_list(links):
    source = r"""\section{Sand} Dunes move [2].
    \section*{References} [1] P. Roy. Grass. Sand, 2010. \par [2] A. Ames. Dunes. Sand, 2011."""
    assert links(source) == [("[2]", ["2"])]
