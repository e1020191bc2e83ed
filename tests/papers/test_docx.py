import base64
import json
from xml.sax.saxutils import escape

import pytest

from cca_toolkit._errors import InputError
from tests.papers.packing import docx, paragraph, run, zipped

pytestmark = pytest.mark.filterwarnings("error::cca_toolkit.CcaWarning")

RAISED = '<w:vertAlign w:val="superscript"/>'
ENTRIES = [
    "Abara T, Quill M. Dunes on the move. J Arid Land. 2014;3:1-9.",
    "Sone K. Salt crusts. Geoderma. 2009;5:11-19.",
    "Ünal B. Wind over ridges. Aeolian Res. 2011;2:4-8.",
]
WORKS = [
    {"title": "Dunes on the move", "author": [{"family": "Abara"}, {"family": "Quill"}], "year": 2014},
    {"title": "Salt crusts", "author": [{"family": "Sone"}], "year": 2009},
    {"title": "Wind over ridges", "author": [{"family": "Ünal"}], "year": 2011},
]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)


def heading(text, level=1):
    return paragraph(text, style=f"Heading{level}")


def typed_list():
    return heading("References") + "".join(paragraph(f"{n}.\t{entry}") for n, entry in enumerate(ENTRIES, 1))


def listed(text, list_id, more=""):
    return paragraph(text, properties=f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr>{more}')


def mark(kind, data=""):
    stored = f"<w:fldData>{base64.encodebytes(data.encode() + bytes(1)).decode()}</w:fldData>" if data else ""
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{stored}</w:fldChar></w:r>'


def code(text):
    """In several runs, as Word splits long codes."""
    return "".join(f"<w:r><w:instrText>{escape(text[n : n + 50])}</w:instrText></w:r>" for n in range(0, len(text), 50))


def field(its_code, result):
    return mark("begin") + code(its_code) + mark("separate") + result + mark("end")


def csl(works):
    items = [work | {"id": "ITEM-1", "issued": {"date-parts": [[work["year"]]]}} for work in works]
    return json.dumps({"citationItems": [{"id": "ITEM-1", "itemData": item} for item in items]})


def endnote_xml(works):
    cites = (
        f"<Cite><record><contributors><authors><author>{work['author'][0]['family']}, A.</author></authors>"
        f"</contributors><titles><title><style>{work['title']}</style></title></titles>"
        f"<dates><year>{work['year']}</year></dates></record></Cite>"
        for work in works
    )
    return f"<EndNote>{''.join(cites)}</EndNote>"


def zotero(works, result):
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {csl(works)} ", result)


def mendeley_desktop(works, result):
    return field(f"ADDIN CSL_CITATION {csl(works)}", result)


def mendeley_cite(works, result):
    tag = "MENDELEY_CITATION_v3_" + base64.b64encode(csl(works).encode()).decode()
    return f'<w:sdt><w:sdtPr><w:tag w:val="{tag}"/></w:sdtPr><w:sdtContent>{result}</w:sdtContent></w:sdt>'


def endnote(works, result):
    return field(f" ADDIN EN.CITE {endnote_xml(works)}", field(' HYPERLINK \\l "_ENREF_1" ', result))


def endnote_data(works, result):
    inner = mark("begin", endnote_xml(works)) + code(" ADDIN EN.CITE.DATA ") + mark("end")
    return mark("begin") + code(" ADDIN EN.CITE ") + inner + mark("separate") + result + mark("end")


def note_mark(kind, key):
    return f'<w:r><w:rPr>{RAISED}</w:rPr><w:{kind}Reference w:id="{key}"/></w:r>'


def notes(kind, *contents):
    return "".join(f'<w:{kind} w:id="{key}">{paragraph(each)}</w:{kind}>' for key, each in enumerate(contents, 1))


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in cells)}</w:tr>"


MANAGERS = [zotero, mendeley_desktop, mendeley_cite, endnote, endnote_data]


def test_typed_names_and_years(links):
    entries = ["Abara, T., & Quill, M. (2014). Dunes on the move. Arid Land, 3.", "Sone, K. (2009). Salt. Geoderma, 5."]
    text = paragraph("Dunes move (Ab", run("ara & Quill", "<w:i/>"), ", 2014), as Sone (2009) saw.")
    expected = [("(Abara & Quill, 2014)", ["b0"]), ("Sone (2009)", ["b1"])]
    assert links(docx(text, heading("References"), *map(paragraph, entries))) == expected
    with_breaks = paragraph(entries[0], "<w:r><w:br/></w:r>", entries[1])
    assert links(docx(text, paragraph("Literature Cited"), with_breaks)) == expected


def test_superscripts_by_run_or_by_style_but_not_in_the_byline(read, links):
    content = docx(
        paragraph("Moving dunes", style="Title"),
        paragraph(
            "Jo Tembo", run("1,2", RAISED), " and Pat Roy-Lind", run("3", RAISED), "<w:r><w:br/></w:r>", "Dune Lab"
        ),
        paragraph(run("1", RAISED), "Institute of Sand"),
        heading("Introduction"),
        paragraph("Dunes move.", run("1", RAISED), run("–3", RAISED), " Plots of 4 m", run("2", RAISED), " dry out."),
        paragraph("Crusts form", run("2", '<w:rStyle w:val="Cite"/>'), "."),
        typed_list(),
        styles=f'<w:style w:styleId="Cite"><w:basedOn w:val="Up"/></w:style>'
        f'<w:style w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>',
    )
    assert links(content) == [("1–3", ["1", "2", "3"]), ("2", ["2"])]
    assert (read(content).work.title, read(content).work.authors) == ("Moving dunes", ["Tembo", "Roy-Lind"])


def test_an_automatically_numbered_list_restarts_and_skips_deleted_entries(cite):
    deleted = listed("<w:del><w:r><w:delText>Gone A. 2000.</w:delText></w:r></w:del>", 2, "<w:rPr><w:del/></w:rPr>")
    entries = [listed(ENTRIES[0], 2), deleted, listed(ENTRIES[1], 2), listed(ENTRIES[2], 2)]
    text = [listed("First we dig.", 1), paragraph("Crusts form ", field(" REF _Ref1 \\r \\h ", run("[8]")), ".")]
    (citation,) = cite(docx(*text, heading("References"), *entries, numbering=NUMBERING))
    assert [(each.id, each.title) for each in citation.references] == [("8", "Salt crusts")]


@pytest.mark.parametrize("manager", MANAGERS)
def test_fields_link_without_a_printed_list(cite, manager):
    text = paragraph("Dunes move", manager(WORKS[:2], run("4,5", RAISED)), ". So ", manager(WORKS[1:2], run("(ibid.)")))
    first, second = cite(docx(text))
    assert (first.sentence, first.segment) == ("Dunes move4,5.", "4,5")
    assert [(each.title, each.authors[0], each.year) for each in first.references] == [
        ("Dunes on the move", "Abara", 2014),
        ("Salt crusts", "Sone", 2009),
    ]
    assert second.references == first.references[1:]


@pytest.mark.parametrize("manager", MANAGERS)
def test_fields_and_typed_markers_share_the_printed_entries(read, cite, manager):
    untitled = "[3] B. Ünal, Aeolian Res. 2, 4 (2011)."
    bibliography = [
        paragraph(
            mark("begin") + code(" ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY") + mark("separate"), f"[1] {ENTRIES[0]}"
        ),
        paragraph(f"[2] {ENTRIES[1]}"),
        paragraph(untitled, mark("end")),
    ]
    content = docx(paragraph("Dunes move ", manager(WORKS, run("[1–3]")), "."), *bibliography, paragraph("Wind [3]."))
    by_field, typed = cite(content)
    assert [each.id for each in by_field.references] == [each.id for each in read(content).references] == list("123")
    assert [(each.title, each.raw) for each in typed.references] == [("Wind over ridges", untitled[4:])]


@pytest.mark.parametrize("spoilt", ['ZOTERO_ITEM CSL_CITATION {"citationItems": [{"id', "EN.CITE <EndNote><Cite>"])
def test_a_spoilt_field_is_linked_by_its_text(links, spoilt):
    assert links(docx(paragraph("Crusts ", field(f"ADDIN {spoilt}", run("[2]")), "."), typed_list())) == [
        ("[2]", ["2"])
    ]


def test_a_field_that_never_ends_hides_no_later_paragraph(links):
    unclosed = paragraph("Dunes move", mark("begin"), code(" PAGE "))
    assert links(docx(unclosed, paragraph("Crusts form [2]."), typed_list())) == [("[2]", ["2"])]


def test_a_heading_inside_the_bibliography_field_is_no_entry(read):
    opening = paragraph(mark("begin"), code(" ADDIN EN.REFLIST "), mark("separate"), "Works Cited")
    paper = read(docx(paragraph("Crusts form (Sone, 2009)."), opening, paragraph(ENTRIES[1], mark("end"))))
    assert [each.raw for each in paper.references] == [ENTRIES[1]]


def test_sections_and_places(cite):
    box = f"<w:txbxContent>{paragraph('Boxed [3].')}</w:txbxContent>"
    twice = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    content = docx(
        paragraph(field(" TOC \\o ", run("Methods of [1] 3"))),
        paragraph(run("Abstract", "<w:b/>")),
        paragraph("Sand drifts [1]."),
        paragraph("2 Methods", style="berschrift1"),
        heading("Sieves", 2),
        paragraph("We sieve", note_mark("footnote", 1), " it [1]. It is dry.", f"<w:r>{twice}</w:r>"),
        paragraph("Meshes of [2].", style="Caption"),
        f"<w:tbl>{row('Fine', '', '[3]')}</w:tbl>",
        typed_list(),
        footnotes=notes("footnote", "Unlike [2].", "Never called [1]."),
        styles='<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>',
    )
    citations = cite(content)
    assert [(each.place, each.sentence) for each in citations] == [
        ("abstract", "Sand drifts [1]."),
        ("body", "We sieve it [1]."),
        ("footnote", "Unlike [2]."),
        ("box", "Boxed [3]."),
        ("caption", "Meshes of [2]."),
        ("table", "Fine | [3]"),
    ]
    assert {each.section for each in citations[1:]} == {"Methods > Sieves"}
    assert citations[1].after == ["It is dry."]


def test_endnotes_that_are_the_reference_list(cite):
    text = paragraph("Dunes move.", note_mark("endnote", 2), note_mark("endnote", 1), " Wind", note_mark("endnote", 3))
    first, second = cite(docx(text, endnotes=notes("endnote", *ENTRIES)))
    assert (first.sentence, [each.authors[0] for each in first.references]) == ("Dunes move.1,2", ["Sone", "Abara"])
    assert (second.place, second.references[0].year) == ("body", 2011)


def test_a_note_styles_field_cites_from_the_sentence_that_calls_it(cite):
    footnotes = notes(
        "footnote", zotero(WORKS[1:2], run("Sone, Salt Crusts, 12.")), zotero(WORKS[:1], run("(Abara 2014)"))
    )
    text = paragraph("Crusts form.", note_mark("footnote", 1), " They crack.", note_mark("footnote", 2))
    assert [(each.place, each.sentence, each.references[0].year) for each in cite(docx(text, footnotes=footnotes))] == [
        ("body", "Crusts form.1", 2009),
        ("footnote", "(Abara 2014)", 2014),
    ]


def test_tracked_changes_are_accepted_and_hidden_text_is_left_out(cite):
    content = docx(
        paragraph("Dunes ", f"<w:del>{zotero(WORKS[:1], run('[1]'))}</w:del>", properties="<w:rPr><w:del/></w:rPr>"),
        paragraph(f"<w:moveFrom>{run('sink [3] ')}</w:moveFrom>", f"<w:ins>{run('move [2]')}</w:ins>", "."),
        paragraph(run("Ask about [3].", "<w:vanish/>")),
        typed_list(),
    )
    assert [each.sentence for each in cite(content)] == ["Dunes move [2]."]


def test_formulas_and_special_characters(cite):
    formula = "<m:oMath><m:r><m:t>x=</m:t></m:r><m:r><m:t>[1,2]</m:t></m:r></m:oMath>"
    special = '<w:r><w:sym w:font="Symbol" w:char="F061"/><w:noBreakHyphen/></w:r>'
    (citation,) = cite(docx(paragraph("With ", formula, " ", special, "sand moves [3]."), typed_list()))
    assert (citation.sentence, citation.segment) == ("With x=[1,2] α-sand moves [3].", "[3]")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(paragraph("Dunes."))[:-30], "paper: damaged or cut off"),
        (zipped({"word/document.xml": "<document><body><p>"}), "paper/word/document.xml, line 1: the XML breaks off"),
        (zipped({"word/document.xml": "<document/>"}), "paper: the document has no body"),
        (docx("<w:tbl><w:tr><w:tc>" * 100 + "</w:tc></w:tr></w:tbl>" * 100), "nested more than 256 deep"),
    ],
    ids=["cut", "malformed", "bodiless", "deep"],
)
def test_bad_documents(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_nesting_up_to_the_limit_is_read(links):
    nested = "<w:fldSimple>" * 245 + run("Crusts form [2].") + "</w:fldSimple>" * 245
    assert links(docx(paragraph(nested), typed_list())) == [("[2]", ["2"])]
