import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit._errors import InputError
from cca_toolkit._papers.latex import is_latex, is_latex_root


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"M\"uller, Erd\H{o}s, Mart\'{\i}n and Stra\ss e", "Müller, Erdős, Martín and Straße"),
        (r"``Dry''---or 3--5\% wet, R\&D~too", "“Dry”—or 3–5% wet, R&D too"),
        ("One % hidden\ntwo%\n  fold\n% hidden\nthree\n\nFour", "One twofold three ¶ Four"),
        (r"\emph{Very} ({\bf bold}) \textcolor[rgb]{1,0,0}{red}\vspace*{2mm}\label{x}.", "Very (bold) red."),
        (
            r"See \url{https://a.example/x%20y_z} or \href{https://a.example#b}{this}.",
            "See https://a.example/x%20y_z or this.",
        ),
        (r"At 20$^\circ$C \sout{it fell }it \replaced{rose}{sank}", "At 20°C it rose"),
        (r"\hyperref[sec:a]{Linked} text", "Linked text"),
        (r"Let $\alpha_i \leq \frac{a+b}{2}$ hold", "Let α_i ≤ (a+b)/2 hold"),
        (r"So \begin{align*} x &= 1 \text{ if $y$} \nonumber \end{align*} holds", "So x = 1 if y holds"),
        (r"A\vskip 3mm plus 1pt \looseness=-1 \setlength{\parskip}{2pt}\tikzset{a=b} B", "A B"),
        (r"\begin{itemize}[noitemsep] \item One \item[b)] Two \end{itemize}", "One ¶ b) Two"),
        (r"\begin{minipage}[t]{0.4\linewidth}Narrow\end{minipage}", "Narrow"),
        (r"\begin{tikzpicture}\draw (0,0) -- (1,1);\end{tikzpicture}After", "After"),
        (r"It is \SI{3}{\kilo\meter} by \Unknown{}, \unknown[x]{kept}", "It is 3 km by Unknown, kept"),
        ("\\twocolumn[First\n\nSecond] Third", "First ¶ Second Third"),
        (
            r"In \cref{sec:b}. \section{A}\section{B}\label{sec:b}\appendix\section{C}\label{c} In \ref{c}.",
            "In Section 2. ¶ A ¶ B ¶ C ¶ In A.",
        ),
    ],
)
def test_markup_is_printed(printed, source, text):
    assert printed(source) == text


@pytest.mark.parametrize(
    ("preamble", "source", "text"),
    [
        (r"\newcommand{\tool}{Sieve\xspace}", r"\tool sorts \tool.", "Sieve sorts Sieve."),
        (r"\newcommand\two[2][dry]{#1 #2}", r"\two{sand}, \two[wet]{mud}", "dry sand, wet mud"),
        (r"\def\swap#1#2{#2#1}\let\other=\swap", r"\other ab", "ba"),
        (r"\NewDocumentCommand{\two}{O{dry} m}{#1 #2}", r"\two{sand}", "dry sand"),
        (r"\newcommand{\be}{\begin{equation}}\def\ee{\end{equation}}", r"So \be x--y \ee holds", "So x--y holds"),
        (
            r"\newenvironment{note}[1]{Note on #1:}{Done.}",
            r"\begin{note}{sand} dry. \end{note}",
            "Note on sand: dry. Done.",
        ),
        (r"\newif\ifdraft\draftfalse", r"\ifdraft Draft\else Final\fi", "Final"),
        (r"\newif\iflong\longtrue", r"\iflong Long\else Short\fi", "Long"),
        (r"\def\mode{2}", r"\ifnum\mode=1 One\else Other\fi", "Other"),
        (r"\def\mode{1}", r"\ifnum\mode=1 One\else Other\fi", "One"),
        (r"\newtoggle{a}\toggletrue{a}", r"\iftoggle{a}{Yes}{No} \ifthenelse{\equal{a}{b}}{Yes}{No}", "Yes No"),
        ("", "\\if0\nHidden\n\\fi Shown", "Shown"),
        (r"\excludecomment{old}", r"\begin{old}Hidden\end{old}Shown", "Shown"),
        (r"\newacronym{sd}{SD}{sand dune}", r"Two \glspl{sd}", "Two SDs"),
        (r"\makeatletter\renewcommand\section{\@startsection{section}{1}{0pt}}\makeatother", r"\section{A} b", "A ¶ b"),
        (r"\def\onedot{\futurelet\@next\@dot}\def\eg{\emph{e.g}\onedot}", r"Sand, \eg, grit", "Sand, e.g., grit"),
        (r"\let\oldemph\emph\renewcommand{\emph}[1]{\oldemph{#1}!}", r"\emph{Dry}", "Dry!"),
        (r"\def\walk#1{\ifx#1\stop\else#1\expandafter\walk\fi}", r"\walk{abc}", "abc"),
    ],
)
def test_the_papers_own_macros(printed, preamble, source, text):
    assert printed(source, preamble) == text


def test_sections_and_places(cite, document):
    body = r"""
    \begin{abstract}We extend \citet{ames}.\end{abstract}
    \section{Methods}\subsection*{Sieves}
    We sieved\footnote{It was dry \citep{roy}.} the sand
    \begin{figure}[ht]\includegraphics[width=2cm]{sieve.png}\caption[Short]{A sieve \citep{roy}.}\label{f}\end{figure}
    as in Figure~\ref{f} \citep{ames}. It took days.
    \begin{table}\begin{tabular}{@{}lp{2cm}}\toprule
    \multicolumn{1}{c}{Brass} & \makecell{Fine\\mesh} \citep{roy} \\[2pt] \cmidrule(lr){1-2} Tin & No \\
    \end{tabular}\end{table}
    \begin{forest}[Sieves [Brass~\citep{roy}, leaf]]\end{forest}
    \section{Proof}\begin{lemma}[After \citet{ames}]Sand falls.\end{lemma}"""
    citations = cite(document(body))
    assert [(c.place, c.section, c.sentence) for c in citations] == [
        ("abstract", "Abstract", "We extend Ames (2011)."),
        ("body", "Methods > Sieves", "We sieved the sand as in Figure 1 (Ames, 2011)."),
        ("footnote", "Methods > Sieves", "It was dry (Roy et al., 2010)."),
        ("caption", "Methods > Sieves", "A sieve (Roy et al., 2010)."),
        ("table", "Methods > Sieves", "Brass | Fine mesh (Roy et al., 2010)"),
        ("box", "Methods > Sieves", "Brass (Roy et al., 2010)"),
        ("body", "Proof", "After Ames (2011) Sand falls."),
    ]
    assert (citations[1].before, citations[1].after) == ([], ["It took days."])


def test_an_unclosed_float_ends_at_the_next_section(cite, document):
    (citation,) = cite(document(r"\begin{figure}\section{Results} It moved \citep{ames}."))
    assert (citation.place, citation.section) == ("body", "Results")


@pytest.mark.parametrize(
    "byline",
    [
        r"\author{Ada Ames\thanks{Corresponding.} \\ Dune University \and P.~van Roy \\ Sand Works \\ \texttt{a@b.c}}",
        r"\author{Ada Ames$^{1,a}$, Pat van Roy\textsuperscript{b} \\ Dune University, New Town}",
        r"\author[1]{Ada Ames}\affil[1]{Dune University}\author[2]{Pat van Roy}",
    ],
)
def test_title_authors_and_year(read, document, byline):
    work = read(document(r"\maketitle \cite{ames}", r"\title[Sand]{Moving\\ \emph{sand}}\date{May 2020}" + byline)).work
    assert (work.title, work.authors, work.year) == ("Moving sand", ["Ames", "van Roy"], 2020)


@pytest.mark.parametrize(
    ("text", "latex", "root"),
    [
        ("% A paper\n\\documentclass[a4paper,\n 11pt]{article}", True, True),
        ("\\pdfoutput=1\r\\documentclass{article}\r", True, True),
        (r"\documentclass[tikz]{standalone}", True, False),
        (r"\documentclass[../main.tex]{subfiles}", True, False),
        ("%\\documentclass{article}\n\\section{Sand}", True, False),
        (r"Dunes move \citep{ames}.", True, False),
        ("# On LaTeX\n\n```latex\n\\documentclass{article}\n```\n", False, False),
        (r"Dunes move \[1\], as C:\sand shows.", False, False),
    ],
)
def test_recognition(text, latex, root):
    assert (is_latex(text), is_latex_root(text)) == (latex, root)


WRAPPERS = ["%s", r"\emph{%s}", r"{\bf %s}", r"\own{%s}", r"\begin{quote}%s\end{quote}", r"\footnote{%s}", "%s\n\n"]
WORDS = st.sampled_from(["sand", "Dunes.", "été", r"\citep{ames}", r"\citet{roy}"])


def test_no_text_is_lost_and_offsets_slice_to_the_marker(read, cite, document):
    @given(st.lists(st.tuples(st.sampled_from(WRAPPERS), WORDS), max_size=15))
    def check(parts):
        parts = [*parts, ("%s", r"\citep{ames}")]
        source = document(" then ".join(wrapper % word for wrapper, word in parts), r"\newcommand{\own}[1]{#1}")
        text = " ".join(passage.text for passage in read(source).passages)
        for word in ("sand", "Dunes.", "été"):
            assert text.count(word) == source.count(word)
        markers = {r"\citep{ames}": "(Ames, 2011)", r"\citet{roy}": "Roy et al. (2010)"}
        assert sorted(c.segment for c in cite(source)) == sorted(markers[w] for _, w in parts if w in markers)

    check()


PIECES = r"""{ } [ ] $ $$ & \\ % # #1 ~ \par \cite \citet{ames} \footnote \section \caption \begin{table} \end{table}
    \begin{tabular}{l} \end{tabular} \begin{equation} \begin \end \def \a \newcommand \let \iffalse \ifx \ifnum \else
    \fi \' \frac \item \begin{thebibliography} \bibitem \end{thebibliography} \begin{document}
    \author \url{x} \input word""".split()


@pytest.mark.filterwarnings("ignore::cca_toolkit._errors.CcaWarning")
def test_any_source_is_read_or_refused_in_one_line(cite, document):
    @given(st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=40).map("".join))
    def check(body):
        try:
            assert all(0 <= c.start < c.end <= len(c.sentence) for c in cite(document(body)))
        except InputError as error:
            assert str(error).startswith("paper") and "\n" not in str(error)

    check()
