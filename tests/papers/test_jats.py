import pytest

from cca_toolkit._errors import CcaWarning
from cca_toolkit._records import Reference, Work

NAMES = ["Abara", "Brisk", "Corvo", "Dunst", "Egede", "Falk", "Gorse", "Hale"]


def ref(number, labelled=True):
    return (
        f'<ref id="r{number}">{f"<label>{number}.</label>" * labelled}<element-citation publication-type="journal">'
        f"<name><surname>{NAMES[number - 1]}</surname><given-names>T</given-names></name>"
        f"<article-title>On dunes</article-title><year>{2000 + number}</year></element-citation></ref>"
    )


NUMBERED = "".join(ref(number) for number in range(1, 9))
UNNUMBERED = "".join(ref(number, labelled=False) for number in range(1, 9))


def article(body, refs=NUMBERED, meta="", after=""):
    return (
        f"<article><front><article-meta>{meta}</article-meta></front><body>{body}</body>"
        f"<back><ref-list><title>References</title>{refs}</ref-list></back>{after}</article>"
    )


def x(number, text=None):
    return f'<xref ref-type="bibr" rid="r{number}">{number if text is None else text}</xref>'


@pytest.mark.parametrize("refs", [NUMBERED, UNNUMBERED], ids=["numbered", "unnumbered"])
@pytest.mark.parametrize(
    ("markup", "segment"),
    [
        (f"{x(2, '[2]')}–{x(5, '[5]')}", "[2]–[5]"),
        (f"[{x(2)}-{x(5)}]", "[2-5]"),
        (f"({x(2)} – {x(5)})", "(2 – 5)"),
        (x(2, "2-5"), "2-5"),
        (f"[{x(2)}–5]", "[2–5]"),
        (f"<sup>{x(2)}–{x(5)}</sup>", "2–5"),
        (f"{x(2, '<sup>2</sup>')}<sup>–</sup>{x(5, '<sup>5</sup>')}", "2–5"),
        ('[<xref ref-type="bibr" rid="r2 r3 r4 r5">2–5</xref>]', "[2–5]"),
        (f"[{x(2)}{x(3, '')}{x(4, '')}–{x(5)}]", "[2–5]"),
        (f"[{x(2)}{x(3, '–')}{x(4, '')}{x(5)}]", "[2–5]"),
    ],
)
def test_a_range_reaches_its_inner_references(links, markup, segment, refs):
    assert links(article(f"<p>Dunes move {markup}.</p>", refs)) == [(segment, ["r2", "r3", "r4", "r5"])]


def test_a_superscript_after_the_stop_belongs_to_the_sentence_before(cite):
    (citation,) = cite(article(f"<p>Dunes move.<sup>{x(3)},{x(8)}</sup> Grass holds them.</p>"))
    assert (citation.sentence, citation.segment, citation.after) == ("Dunes move.3,8", "3,8", ["Grass holds them."])


def test_isotopes_units_and_intervals_are_not_citations(links):
    body = "<p>We added <sup>3</sup>H to 9 m<sup>2</sup> beds [5], with p in [0, 1].</p>"
    assert links(article(body)) == [("[5]", ["r5"])]


def test_untagged_superscripts_are_told_from_exponents_and_footnotes(links):
    body = '<p>Beds of 9 m<sup>2</sup> dry out.<sup>1,3</sup> Sand<xref ref-type="fn"><sup>4</sup></xref> blows.</p>'
    assert links(article(body)) == [("1,3", ["r1", "r3"])]


def test_a_paper_without_tags_is_linked_by_its_text(links):
    body = "<p>Corvo (2003) dug here, as did others (Abara, 2001; Hale, 2008). Some left (Zorn, 1999).</p>"
    expected = [("Corvo (2003)", ["r3"]), ("(Abara, 2001; Hale, 2008)", ["r1", "r8"]), ("(Zorn, 1999)", [])]
    assert links(article(body, UNNUMBERED)) == expected


def test_a_partly_tagged_paper(links):
    body = f"<p>Dunes move [{x(1)}, 4]. Grass holds them [6], by rule (2).</p>"
    assert links(article(body)) == [("[1, 4]", ["r1", "r4"]), ("[6]", ["r6"])]


def test_a_tag_around_an_arrow_or_a_year_takes_in_the_typed_marker(cite):
    body = f"<p>Dunes move (Abara, 2001 {x(1, '▶')}). Brisk ({x(2, '2002')}) agrees.</p>"
    arrow, year = cite(article(body, UNNUMBERED))
    assert (arrow.sentence, arrow.segment) == ("Dunes move (Abara, 2001).", "(Abara, 2001)")
    assert (year.segment, [arrow.references[0].id, year.references[0].id]) == ("Brisk (2002)", ["r1", "r2"])


def test_the_tag_overrules_the_text(links):
    assert links(article(f"<p>It moves ({x(2, 'Abara, 2001')}).</p>", UNNUMBERED)) == [("(Abara, 2001)", ["r2"])]


def test_an_empty_tag_is_spelled_out(links):
    assert links(article(f"<p>It moved in 1990 {x(4, '')}.</p>")) == [("[4]", ["r4"])]
    assert links(article(f"<p>It moves ({x(4, '')}).</p>", UNNUMBERED)) == [("(Dunst, 2004)", ["r4"])]


def test_a_dangling_tag_is_kept_unlinked(links):
    assert links(article(f"<p>It moves [{x(1)}], fast [{x(40)}].</p>")) == [("[1]", ["r1"]), ("[40]", [])]


def test_floats_and_notes_keep_out_of_the_body_context(cite):
    body = f"""<sec><title>2. Methods</title><sec><label>2.1</label><title>Sieving</title>
        <p>We dug.<fn><p>By hand [{x(1)}].</p></fn> We sieved
        <fig><label>Figure 1</label><caption><title>A sieve.</title><p>After [{x(2)}].</p></caption></fig>
        the sand [{x(3)}].<table-wrap><table><tr><td>Brass</td><td><p>[{x(4)}]</p></td></tr></table></table-wrap></p>
        <p>It was dry.</p></sec></sec><sec><title>Results</title><p>It weighed little.</p></sec>"""
    by_place = {citation.place: citation for citation in cite(article(body))}
    assert {place: (c.before, c.sentence, c.after) for place, c in by_place.items()} == {
        "body": (["We dug."], "We sieved the sand [3].", ["It was dry."]),
        "footnote": ([], "By hand [1].", []),
        "caption": (["A sieve."], "After [2].", []),
        "table": ([], "Brass | [4]", []),
    }
    assert {citation.section for citation in by_place.values()} == {"Methods > Sieving"}


def test_a_float_at_the_end_belongs_to_the_section_that_calls_it(cite):
    body = '<sec><title>Results</title><p>See <xref ref-type="fig" rid="f1">Figure 1</xref>.</p></sec>'
    floats = f'<floats-group><fig id="f1"><caption><p>After [{x(2)}].</p></caption></fig></floats-group>'
    assert [(c.section, c.place) for c in cite(article(body, after=floats))] == [("Results", "caption")]


def test_abstracts_headings_lists_and_sub_articles(cite):
    body = f"""<sec><title>The rule of [{x(2)}]</title><p>We tried:
        <list><list-item><label>a</label><p>a sieve [{x(3)}]</p>
        </list-item><list-item><p>a scale</p></list-item></list></p></sec>"""
    reply = f"""<sub-article><front-stub><title-group><article-title>Reply</article-title></title-group></front-stub>
        <body><p>We now cite [{x(4)}].</p></body></sub-article>"""
    citations = cite(article(body, meta=f"<abstract><p>We extend [{x(1)}].</p></abstract>", after=reply))
    assert [(c.place, c.section, c.sentence) for c in citations] == [
        ("abstract", "Abstract", "We extend [1]."),
        ("heading", None, "The rule of [2]"),
        ("body", "The rule of [2]", "a sieve [3]"),
        ("sub-article", "Reply", "We now cite [4]."),
    ]


def test_formulas_are_read_once_and_hold_no_citations(cite):
    tex = r"<tex-math>\documentclass{minimal}\usepackage{amsmath}\begin{document}$$v [2]$$\end{document}</tex-math>"
    math = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>k</m:mi> <m:mo>=</m:mo><m:mn>1</m:mn></m:math>'
    body = f"""<p>With <inline-formula><alternatives>{tex}{math}</alternatives></inline-formula> we get
        <inline-formula>{tex}</inline-formula> as in [{x(1)}].</p>"""
    assert [(c.sentence, c.segment) for c in cite(article(body))] == [("With k=1 we get v [2] as in [1].", "[1]")]


def test_the_citing_work(read):
    meta = """<article-id pub-id-type="pmid">77</article-id><article-id pub-id-type="doi">10.5555/dune</article-id>
        <title-group><article-title>On <italic>dunes</italic></article-title></title-group><contrib-group>
        <contrib contrib-type="author"><name><surname>Tembo</surname></name></contrib>
        <contrib contrib-type="editor"><name><surname>Quill</surname></name></contrib></contrib-group>
        <pub-date><year>2020</year></pub-date>"""
    paper = read(article("<p>It moves [1].</p>", meta=meta))
    assert paper.work == Work(title="On dunes", authors=["Tembo"], year=2020, doi="10.5555/dune", pmid="77")


FIELDS = """<person-group person-group-type="author"><name><surname>Abara</surname><given-names>T</given-names></name>
    <collab>Dune Group</collab></person-group><article-title>On dunes</article-title><source>Sand</source>
    <year>2001</year><volume>4</volume><fpage>1</fpage><lpage>9</lpage><pub-id pub-id-type="doi">10.5555/a</pub-id>
    <pub-id pub-id-type="pmid">12</pub-id>"""


@pytest.mark.parametrize("kind", ["element-citation", "nlm-citation", "citation", "mixed-citation"])
def test_tagged_reference_fields(read, kind):
    (reference,) = read(article("<p>It moves [1].</p>", f'<ref id="a"><{kind}>{FIELDS}</{kind}></ref>')).references
    raw = "Abara T, Dune Group. On dunes. Sand. 2001, 4, 1–9. 10.5555/a. 12"
    authors = ["Abara", "Dune Group"]
    assert reference == Reference(
        id="a", title="On dunes", authors=authors, year=2001, doi="10.5555/a", pmid="12", raw=raw
    )


def test_untagged_reference_fields(read):
    refs = '<ref id="a"><mixed-citation>Abara, T. (2001). On dunes. <italic>Sand</italic> 4, 1.</mixed-citation></ref>'
    (reference,) = read(article("<p>It moves [1].</p>", refs)).references
    assert (reference.id, reference.authors, reference.year, reference.title) == ("a", ["Abara"], 2001, "On dunes")


def test_a_ref_that_holds_several_works(cite):
    refs = """<ref id="r1"><label>1</label><mixed-citation id="c1">T. Abara, Sand, 2001.</mixed-citation>
        <mixed-citation id="c2">U. Brisk, Sand, 2002.</mixed-citation></ref>"""
    citations = cite(article(f"<p>Both dug [{x(1)}]. One sieved [{x(1, '1b')}].</p>", refs))
    assert [[(r.id, r.authors) for r in c.references] for c in citations] == [
        [("r1", ["Abara"]), ("c2", ["Brisk"])],
        [("c2", ["Brisk"])],
    ]


def test_one_work_written_twice_is_one_reference(read):
    twice = f"<mixed-citation>Abara 2001.</mixed-citation><element-citation>{FIELDS}</element-citation>"
    refs = f'<ref id="a"><citation-alternatives>{twice}</citation-alternatives></ref><ref id="b">{twice}</ref>'
    assert [(r.id, r.doi) for r in read(article("<p>It moves [1].</p>", refs)).references] == [
        ("a", "10.5555/a"),
        ("b", "10.5555/a"),
    ]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda xml: xml.replace("<article>", '<article xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/">'),
        lambda xml: f"<pmc-articleset>{xml}</pmc-articleset>",
        lambda xml: f"\n<?xml version='1.0'?><!-- saved --><?style x?>{xml}",
        lambda xml: xml.encode("utf-16"),
    ],
    ids=["namespace", "article set", "prolog", "UTF-16"],
)
def test_wrappings(links, wrap):
    assert links(wrap(article(f"<p>It <!-- no -->moves [{x(2)}].</p>"))) == [("[2]", ["r2"])]


def test_a_bibliography_without_markers_is_warned_of(cite):
    with pytest.warns(CcaWarning, match="paper: it has a bibliography of 8 but no citation markers"):
        assert cite(article("<p>Dunes move.</p>")) == []
