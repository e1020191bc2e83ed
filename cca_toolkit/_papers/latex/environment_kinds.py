"""What the environments of LaTeX and its packages are for. A starred one is as the plain one."""

from cca_toolkit._text.patterns import word_set

FORMULAS = word_set("equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray")
TABULARS = word_set("tabular tabularx tabulary tabu longtable supertabular xtabular tblr NiceTabular deluxetable")
DRAWINGS = word_set("tikzpicture forest picture pspicture tikzcd circuitikz dependency axis")
REFERENCE_LISTS = word_set("thebibliography mcitethebibliography")
UNREAD = word_set("keywords keyword IEEEkeywords affiliations highlights graphicalabstract IEEEbiography")
ACKNOWLEDGEMENTS = word_set("ack acks acknowledgment acknowledgments acknowledgement acknowledgements")
# These do not end the paragraph around them.
INLINE = word_set("small footnotesize em sloppypar subequations CJK otherlanguage inparaenum")

# The place of the text in a float, and what the float is counted as.
FLOATS = {
    **dict.fromkeys(["table", "sidewaystable", "wraptable", "margintable"], ("table", "table")),
    **dict.fromkeys(["figure", "sidewaysfigure", "wrapfigure", "marginfigure", "teaserfigure"], ("box", "figure")),
    **{name: ("box", name) for name in ("algorithm", "listing", "tcolorbox", "mdframed", "framed")},
    **{"abstract": ("abstract", "abstract"), "tablenotes": ("table", "table")},
}

_BY_SIGNATURE = {
    "om": """tabular longtable supertabular xtabular tabu tblr NiceTabular deluxetable array alignat IEEEeqnarray
        subfigure subtable multicols spacing adjustbox otherlanguage""",
    "mom": "tabular* tabularx tabulary",
    "ooom": "minipage",
    "omom": "wrapfigure wraptable",
    "mm": "list adjustwidth CJK",
    "o": """figure table sidewaysfigure sidewaystable algorithm algorithmic listing tcolorbox mdframed tablenotes
        itemize enumerate description compactitem compactenum inparaenum aligned""",
    "": "equation align gather multline eqnarray displaymath math split cases matrix pmatrix bmatrix",
}
# The arguments that are settings and not text, in the letters of `Macro.signature`.
SIGNATURES = {name: signature for signature, names in _BY_SIGNATURE.items() for name in names.split()}
