import warnings

import pytest

from cca_toolkit._errors import CcaWarning, InputError
from cca_toolkit._papers import citations_of, read_paper


def test_included_files(tmp_path, cite, document):
    (tmp_path / "parts").mkdir()
    files = {
        "own.sty": r"\newcommand{\tool}{Sieve}\renewcommand{\caption}[1]{}",
        "empty.tex": "",
        "parts/one_a.tex": r"\tool{} sorts \cite{ames}.\endinput Hidden \cite{roy}.",
        "parts/two.tex": r"\input{three} \caption{Rain \cite{pair:09}.}",
        "parts/three.tex": r"Grass holds \cite{roy}.",
        "parts/sub.tex": r"\documentclass{subfiles} Junk\begin{document}Wind \cite{ames}.\end{document}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    body = "\\input parts/one_a\n\n\\input{empty}\\import{parts/}{two.tex}\n\n\\subfile{Parts/sub} Last \\cite{roy}."
    with warnings.catch_warnings(action="error"):
        citations = cite(document(body, r"\usepackage{own}"))
    assert [citation.sentence for citation in citations] == [
        "Sieve sorts (Ames, 2011).",
        "Grass holds (Roy et al., 2010).",
        "Rain (van den Oord and Sone, 2009).",
        "Wind (Ames, 2011).",
        "Last (Roy et al., 2010).",
    ]


def test_a_missing_part_is_warned_of(printed):
    with pytest.warns(CcaWarning, match="paper, line 4: methods is missing"):
        assert printed(r"Before \input{methods} after") == "Before after"


@pytest.mark.parametrize("name", ["../notes", "{outside}/notes.tex", "link"])
def test_nothing_outside_the_folder_is_read(tmp_path, document, name):
    folder = tmp_path / "inner"
    folder.mkdir()
    (tmp_path / "notes.tex").write_text("Private")
    (folder / "link.tex").symlink_to(tmp_path / "notes.tex")
    (folder / "main.tex").write_text(document(rf"Public \input{{{name.format(outside=tmp_path)}}}"))
    with pytest.warns(CcaWarning) as caught:
        paper = read_paper(folder / "main.tex", "main.tex")
    assert [passage.text for passage in paper.passages] == ["Public"]
    assert "leads outside the paper's folder" in str(caught[0].message)


def test_files_that_include_each_other_are_refused(tmp_path, read, document):
    (tmp_path / "a.tex").write_text(r"\input{b}")
    (tmp_path / "b.tex").write_text("Sand.\n\\input{a}")
    with pytest.raises(InputError, match=r"b.tex, line 2: a.tex includes itself"):
        read(document(r"\input{a}"))


TENFOLD = "".join(
    rf"\def\x{outer}{{" + rf"\x{inner}" * 10 + "}" for outer, inner in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (r"\def\a{\a}\a", r"line 4: \\a calls itself without end"),
        (r"\def\a{\b x}\def\b{\a}\a", "calls itself without end"),
        (r"\def\a#1{\a{#1#1}}\a{x}", "expands without bound"),
        (TENFOLD + r"\def\xj{sand}\xa", r"\\xa expands without bound"),
        ("{" * 2000, "over 1000 braces and environments are open"),
        (r"\begin{quote}" * 2000, "over 1000 braces and environments are open"),
        (r"\footnote{" * 100 + "}" * 100, "nested over 40 deep"),
        ("Sand.\n\\footnote{Dry.\n\nMore.", "line 5: a brace is never closed"),
    ],
    ids=["recursion", "mutual", "doubling", "tenfold", "braces", "environments", "notes", "unclosed"],
)
def test_refusals(read, document, body, message):
    with pytest.raises(InputError, match=message):
        read(document(body))


def test_a_truncated_paper_is_read_with_a_warning(links, document):
    with pytest.warns(CcaWarning, match=r"no \\end\{document\}"):
        assert links(document(r"Sand \cite{ames}.").partition(r"\bibliography")[0]) == [("(Ames, 2011)", ["ames"])]


@pytest.mark.filterwarnings("ignore::cca_toolkit._errors.CcaWarning")
def test_real_papers_leave_no_commands_in_their_sentences(real_papers):
    mains = [file for file in real_papers.glob("latex/*/*.tex") if "\n\\documentclass" in f"\n{file.read_text()}"]
    assert mains
    for file in mains:
        citations = citations_of(read_paper(file, file.name))
        assert citations
        assert [c.sentence for c in citations if "\\" in c.sentence] == []
