"""What the commands of LaTeX, its classes and its packages print. A command that is not here prints its arguments."""

from functools import cache

from cca_toolkit._papers.latex.macros import Macro
from cca_toolkit._papers.latex.tokens import tokenize

# By signature, the commands that print nothing of these arguments. Any further argument is ordinary text.
_SILENT = {
    "o": """hyperref footnotemark printbibliography linebreak pagebreak nopagebreak nolinebreak toprule midrule
        bottomrule addlinespace hdashline maketitle printacronyms printglossary printglossaries linenumbers""",
    "*om": """vspace includegraphics includepdf includesvg lstinputlisting verbatiminput epsfig psfig epsfbox plotone
        color pagecolor rowcolor cellcolor columncolor arrayrulecolor textcolor colorbox rotatebox hyperlink
        hypertarget href Href Eprint foreignlanguage selectlanguage pagestyle thispagestyle pagenumbering index glossary
        nocite phantom hphantom vphantom cline cdashline hhline noalign stepcounter refstepcounter enlargethispage
        addvspace graphicspath usetikzlibrary hyphenation linespread fontfamily fontseries fontshape fontencoding
        todo missingfigure Description tag adjustbox tnote arabic roman Roman alph Alph value
        thanksref tnoteref fnref corref tnotemark fnmark cormark altaffilmark inst orcid orcidID orcidlink
        affil affiliation affiliations altaffiliation address institute institution email emails ead homepage authornote
        correspondingauthor corres IEEEauthorblockA IEEEauthorrefmark IEEEmembership IEEEpubid icmlkeywords
        shorttitle shortauthors titlerunning authorrunning runningtitle runningauthor icmltitlerunning markright
        subtitle keywords keyword pacs ccsdesc subjclass journal received revised accepted published preprint
        lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot fancyhf printAffiliationsAndNotice
        AtBeginDocument AtEndDocument BibitemShut bibitem citestyle addbibliography typeout
        sout deleted ding""",
    "*omm": """addtolength addtocounter settowidth fcolorbox fontsize markboth altaffiltext plottwo rule addtocontents
        numberwithin counterwithin defcitealias inputminted icmlaffiliation icmlcorrespondingauthor
        resizebox crefname Crefname pdfbookmark PassOptionsToPackage""",
    "ommm": "addcontentsline specialrule acmConference rowcolors",
    "ommmmmm": "bibpunct",
    "o(m": "cmidrule",
    "mo": "scalebox",
    "moo": "raisebox",
    "ooom": "parbox",
    "oo": "makebox framebox",
    "omomo": "multirow",
    "mm": "multicolumn",
    "": """bf it em rm sf tt sc sl cal bfseries itshape rmfamily sffamily ttfamily scshape slshape upshape mdseries
        normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge centering raggedright
        noindent indent relax protect unskip ignorespaces selectfont xspace leavevmode nobreak allowbreak sloppy
        displaystyle textstyle limits nolimits big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr middle hline
        BibitemOpen natexlab BCBT BCBL - / @ !""",
}
# By signature, what other commands print.
_PRINTED = {
    "": {
        **dict.fromkeys([",", ";", ":", " ", "space", "nobreakspace", "thinspace", "enspace", "newblock"], " "),
        **dict.fromkeys(["quad", "qquad", "hfill"], "\\emspace"),
        **dict.fromkeys(["newline", "tabularnewline", "cr"], r"\\"),
        **dict.fromkeys(["And", "AND"], r"\and"),
        **dict.fromkeys(["State", "STATE", "Require", "REQUIRE", "Ensure", "ENSURE", "For", "FOR"], r"\par"),
        **dict.fromkeys(["newpage", "clearpage", "medskip", "bigskip", "smallskip"], " "),
        **{name: name for name in ("LaTeX", "TeX", "BibTeX")},
        **{"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "cf": "cf.", "vs": "vs.", "wrt": "w.r.t."},
        "onedot": ".",
        **{"BBA": r"\&", "BBAA": r"\&", "BPBI": ". ", "BHBI": ".-", "BOthers": "et al.", "bibrangedash": "--"},
        **{"bibnamedelima": " ", "bibnamedelimb": " ", "bibnamedelimi": " ", "slash": "/", "today": ""},
    },
    "m": {
        **dict.fromkeys(["enquote", "say", "textquote"], "``#1''"),
        **{"ensuremath": "{$#1$}", "textsuperscript": "{$#1$}", "citetext": "(#1)", "eqref": r"(\ref{#1})"},
        **{"doi": "doi:#1", "citename": "#1, ", "IEEEauthorblockN": r"#1\\", "sqrt": "√#1"},
    },
    "*m": {"hspace": r"\emspace"},
    "mm": {
        "texorpdfstring": "#1",
        "bibinfo": "#2",
        "bibfield": "#2",
        "icmlauthor": r"\author{#1}",
        "IEEEPARstart": "#1#2",
    },
    "mmm": {"APACrefYearMonthDay": "(#1)"},
    "om": dict.fromkeys(["si", "unit", "num", "makecell", "shortstack", "thead"], "{#2}"),
    "omm": {"replaced": "#2", "SI": "#2 #3", "qty": "#2 #3", "mintinline": "#3"},
    "ommm": {"SIrange": "#2--#3 #4", "qtyrange": "#2--#3 #4"},
}
_UNITS = """metre=m meter=m gram=g second=s minute=min hour=h kelvin=K mole=mol litre=L liter=L hertz=Hz volt=V watt=W
    joule=J pascal=Pa byte=B percent=\\% celsius=°C degreeCelsius=°C electronvolt=eV per=/ squared=² cubed=³
    nano=n micro=µ milli=m centi=c kilo=k mega=M giga=G"""
_OPERATORS = "arg cos det dim exp inf lim ln log max min mod Pr sin sup tan tanh"


@cache
def standard_macros() -> dict[str, Macro]:
    macros = {name: Macro(signature, []) for signature, names in _SILENT.items() for name in names.split()}
    for signature, bodies in _PRINTED.items():
        macros |= {name: Macro(signature, tokenize(body)) for name, body in bodies.items()}
    macros |= {name: Macro("", tokenize(unit)) for name, _, unit in (pair.partition("=") for pair in _UNITS.split())}
    macros |= {name: Macro("", [name]) for name in _OPERATORS.split()}
    return {f"\\{name}": macro for name, macro in macros.items()}
