import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit._errors import CcaWarning

ENTRIES = [
    "Abara T, Brisk U. How dunes move over the course of a long and windy winter. Sand. 2001;4:1-9.",
    "Corvo V. Grass on dunes, and what becomes of it when the sand begins to move. Sand. 2003;6:10-19.",
    "Dunst W, Egede X, Falk Y. Rain on dunes. Sand. 2004;7:20-29.",
]
NUMBERED = "\n".join(f"{number}. {entry}" for number, entry in enumerate(ENTRIES, 1))
BY_NAME = """Nyberg, K. (2008a). On wind. Sand, 1, 1-2.
Nyberg, K. (2008b). On rain. Sand, 1, 3-4.
Nyberg, K., & Quill, I. (2008). On snow. Sand, 1, 5-6.
Nyberg, K., Sone, A., & Quill, I. (2008). On hail. Sand, 1, 7-8.
van den Oord, P., & Ünal, B. (2003). On grass. Sand, 2, 1-2.
Sone, A. (in press). On frost. Sand.
Sone, A. (n.d.). On dew. Sand.
Tjon Kie Sim, R. (2010). On fog. Sand, 3, 1-2.
World Dune Organization (2016). Atlas of dunes. Nowhere: Sand Press."""


def paper(body, entries=NUMBERED, heading="References"):
    return f"Moving sand\n\n{body}\n\n{heading}\n\n{entries}\n"


@pytest.mark.parametrize(
    ("marker", "titles"),
    [
        ("(Nyberg, 2008a,b; van den Oord & Ünal 2003, p. 17)", ["On wind", "On rain", "On grass"]),
        ("(Nyberg & Quill, 2008)", ["On snow"]),
        ("(Nyberg et al., 2008)", ["On hail"]),
        ("(Van den Oord and Unal, 2003)", ["On grass"]),
        ("(Nyburg & Quill, 2008)", ["On snow"]),
        ("(Sone, in press)", ["On frost"]),
        ("(Sone, n.d.; UNICEF, 1998)", ["On dew"]),
        ("(WDO 2016)", ["Atlas of dunes"]),
        ("Tjon Kie Sim (2010)", ["On fog"]),
        ("(Nyberg, 1999)", []),
        ("(Quill & Nyberg, 2003)", []),
    ],
)
def test_linking_by_name(cite, marker, titles):
    (citation,) = cite(paper(f"This was seen in Namibia, {marker} says.", BY_NAME))
    assert (citation.segment, [reference.title for reference in citation.references]) == (marker, titles)


def test_the_list_tells_a_place_from_a_first_author(links):
    body = "In Namibia, Nyberg and Quill (2008) saw snow."
    assert links(paper(body, BY_NAME)) == [("Nyberg and Quill (2008)", ["b2"])]


def test_the_style_is_decided_for_the_whole_paper(links):
    body = "We added ¹⁵N to 9 m² beds [2], with p in [0, 1]. The older rule (3) was used in Chile (2011). It held [1]."
    assert links(paper(body)) == [("[2]", ["2"]), ("[1]", ["1"])]


@pytest.mark.parametrize(
    ("body", "segments"),
    [
        ("Dunes move (1). Grass holds them (2, 3), in two ways: (1) roots and (2) leaves.", ["(1)", "(2, 3)"]),
        ("Dunes move.¹ Grass holds 9 m² of them.²⁻³", ["¹", "²⁻³"]),
        ("Dunes move.1 Grass holds them2 and rain wets them.3 Smad2 is a gene.", ["1", "2", "3"]),
        ("Dunes move.<sup>1</sup> Grass holds them$^{2,3}$.", ["¹", "²,³"]),
    ],
)
def test_ambiguous_styles(links, body, segments):
    found = links(paper(body))
    assert [segment for segment, _ in found] == segments
    assert [key for _, keys in found for key in keys] == ["1", "2", "3"]


def test_alphabetic_keys(links):
    entries = "[Aba01] T. Abara. Wind. Sand, 2001.\n[CDE+03] V. Corvo et al. Rain. Sand, 2003."
    assert links(paper("It moves [CDE+03, Aba01].", entries)) == [("[CDE+03, Aba01]", ["CDE+03", "Aba01"])]


def test_entries_that_ran_together_do_not_shift_the_numbers(cite):
    citations = cite(paper("Grass [2] and rain [3].", NUMBERED.replace("\n2. ", " 2. ")))
    assert [citation.references[0].authors[0] for citation in citations] == ["Corvo", "Dunst"]


def test_a_lost_entry_does_not_shift_the_numbers(links):
    entries = f"[1] {ENTRIES[0]}\n[3] {ENTRIES[2]}"
    assert links(paper("Grass [2] and rain [3].", entries)) == [("[2]", []), ("[3]", ["3"])]


def test_parts_of_an_entry(cite):
    entries = "[1] T. Abara, Sand 2001, 4, 1.\n[2] a) U. Brisk, 2002; b) V. Corvo, 2003."
    citations = cite(paper("One dug [2b]. Both sieved [2].", entries))
    assert [[reference.authors for reference in c.references] for c in citations] == [
        [["Corvo"]],
        [["Brisk"], ["Corvo"]],
    ]


@pytest.mark.parametrize("heading", ["Literature Cited", "7. REFERENCES", "## Bibliography", "**Works cited:**", ""])
@pytest.mark.parametrize(("marker", "entries", "key"), [("[3]", NUMBERED, "3"), ("(Nyberg, 2008b)", BY_NAME, "b1")])
def test_the_list_is_found_under_any_heading_or_none(links, heading, marker, entries, key):
    assert links(paper(f"It rains {marker}.", entries, heading)) == [(marker, [key])]


def test_a_list_on_the_line_of_its_heading(links):
    assert links(f"It rains [3]. References {' '.join(NUMBERED.splitlines())}") == [("[3]", ["3"])]


def test_a_table_of_contents_is_not_the_list_and_an_appendix_is_text(read, cite):
    text = (
        paper("Contents\nIntroduction\nReferences\n\nIntroduction\n\nIt moves [1].") + "\nAppendix\n\nIt rains [3].\n"
    )
    assert [reference.raw for reference in read(text).references] == ENTRIES
    assert [(c.section, c.sentence) for c in cite(text)] == [
        ("Introduction", "It moves [1]."),
        ("Appendix", "It rains [3]."),
    ]


def test_markers_without_a_list_are_kept_and_warned_of(links):
    with pytest.warns(CcaWarning, match="paper: no reference list was found"):
        assert links("Abara (2001) saw it move.\nCorvo (2003) did not.") == [("Abara (2001)", []), ("Corvo (2003)", [])]


@pytest.mark.filterwarnings("ignore::cca_toolkit._errors.CcaWarning")
@pytest.mark.parametrize(
    "last_paragraph",
    [
        "In 2001, Abara moved the camp.",
        "Vitamin D was low in 2001.",
        "Abara, Brisk and Corvo (2001) moved the camp.",
        "Tembo et al. 2017 moved the camp.",
        "Site B. Sand was dry (Abara, 2001).",
    ],
)
def test_prose_is_not_taken_for_a_list_without_a_heading(read, last_paragraph):
    assert read(f"Dunes move.\n\n{last_paragraph}").references == []


def test_a_list_without_markers_is_warned_of(cite):
    with pytest.warns(CcaWarning, match="bibliography of 3 but no citation markers"):
        assert cite(paper("Dunes move.")) == []


@pytest.mark.parametrize("width", [40, 60, 72])
@pytest.mark.parametrize("indent", ["", "   "], ids=["flush", "hanging"])
@pytest.mark.parametrize("label", ["", "{}. ", "[{}] "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_hard_wrapping_changes_nothing(read, cite, width, indent, label, line_end):
    marker = "[1]" if label else "(Abara and Brisk, 2001)"
    sentences = ["Dunes move a long way each winter, when the wind is at its strongest.", f"We saw this too {marker}."]
    sentences += ["Grass holds them back for a while, until the sand has buried it.", "Then they move on again."]
    entries = [label.format(n) + entry for n, entry in enumerate(ENTRIES, 1)]
    wrapped = (textwrap.fill(entry, width, subsequent_indent=indent) for entry in entries)
    text = paper("1 Introduction\n" + textwrap.fill(" ".join(sentences), width), "\n".join(wrapped))
    text = text.replace("\n", line_end)
    (citation,) = cite(text)
    assert [*citation.before, citation.sentence, *citation.after] == sentences
    assert (citation.section, citation.references[0].authors) == ("Introduction", ["Abara", "Brisk"])
    assert [reference.raw for reference in read(text).references] == ENTRIES


def test_broken_words_are_mended_and_compounds_kept(cite):
    (citation,) = cite(paper("The wind had blown hard. We mea-\nsured the wind-\nblown sand [1]."))
    assert citation.sentence == "We measured the wind-blown sand [1]."


def test_markdown_from_a_converter(read, cite):
    text = f"""# Moving **sand**

#### Abstract

We extend [\\[1\\]](#page-3-0).

## 2 Methods

#### <span id="page-1-0"></span>2.1 *Sieves*

We sieved the sand

<sup>1</sup> It was dry [2].

Figure 1: A sieve, after [3].

by hand [1].

| Sieve | Source |
|---|---|
| Brass | [2] |

# References

- [1] {ENTRIES[0]}
- [2] {ENTRIES[1]}
- [3] {ENTRIES[2]}
"""
    assert read(text).work.title == "Moving sand"
    assert [(c.place, c.section, c.sentence, c.references[0].year) for c in cite(text)] == [
        ("abstract", "Abstract", "We extend [1].", 2001),
        ("body", "Methods > Sieves", "We sieved the sand by hand [1].", 2001),
        ("footnote", "Methods > Sieves", "It was dry [2].", 2003),
        ("caption", "Methods > Sieves", "Figure 1: A sieve, after [3].", 2004),
        ("table", "Methods > Sieves", "| Brass | [2] |", 2003),
    ]


PIECES = [
    "\n",
    "\n\n",
    "References",
    "# ",
    "- ",
    "1. ",
    "[2] ",
    "Abara T",
    ", ",
    ". ",
    "(2001)",
    "a) ",
    "x-",
    "|",
    "¹ ",
]


@pytest.mark.filterwarnings("ignore::cca_toolkit._errors.CcaWarning")
def test_any_text_gives_segments_inside_their_sentences(cite):
    @given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
    def check(text):
        for citation in cite(f"Sand [1]. {text}"):
            assert 0 <= citation.start < citation.end <= len(citation.sentence)

    check()
