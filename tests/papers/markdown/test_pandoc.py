import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cca_toolkit._errors import CcaWarning, InputError
from cca_toolkit._papers.bibliographies.csl import reference_from_csl
from cca_toolkit._records import Reference
from cca_toolkit._text.segments import find_segments

ITEMS = [
    {
        "id": "ames",
        "title": "Dunes",
        "author": [{"family": "Ames"}],
        "issued": {"date-parts": [[2011]]},
        "DOI": "10.1234/a",
    },
    {"id": "roy_grass:_2010", "author": [{"family": "Roy"}, {"family": "Ünal"}], "issued": {"raw": "2010-05"}},
]
FRONT = f"---\ntitle: Moving sand\nreferences: {json.dumps(ITEMS)}\n---\n\n"


@pytest.mark.parametrize(
    ("source", "segment", "keys", "narrative"),
    [
        ("[@ames]", "(Ames, 2011)", ["ames"], False),
        ("@ames", "Ames (2011)", ["ames"], True),
        ("@ames [p. 4]", "Ames (2011, p. 4)", ["ames"], True),
        ("Ames [-@ames]", "Ames (2011)", ["ames"], True),
        (
            "[*see* @ames, pp. 3--5;\nalso @roy_grass:_2010]",
            "(see Ames, 2011, pp. 3–5; also Roy and Ünal, 2010)",
            ["ames", "roy_grass:_2010"],
            False,
        ),
        ("[@ames, @{roy_grass:_2010}]", "(Ames, 2011; Roy and Ünal, 2010)", ["ames", "roy_grass:_2010"], False),
        ("[@uses_method_in:ames]", "(Ames, 2011)", ["ames"], False),
        ("[@doi:10.1234/A]", "(Ames, 2011)", ["doi:10.1234/A"], False),
        (r"\citet{ames}", "Ames (2011)", ["ames"], True),
    ],
)
def test_keys_are_printed_as_markers(cite, source, segment, keys, narrative):
    (citation,) = cite(f"{FRONT}We agree with {source}.")
    assert citation.sentence == f"We agree with {segment}."
    assert (citation.segment, [reference.id for reference in citation.references]) == (segment, keys)
    assert [found.narrative for found in find_segments(citation.sentence)] == [narrative]


def test_what_only_looks_like_a_key(links):
    body = """Write to pat@ames, [@ames](https://a.example), \\@ames or `[@ames]` <!-- [@ames] -->.

```python
@ames
```

    [@ames]

It moves [@roy_grass:_2010]."""
    assert links(FRONT + body) == [("(Roy and Ünal, 2010)", ["roy_grass:_2010"])]


def test_an_unresolved_key_is_kept_and_warned_of(links):
    with pytest.warns(CcaWarning, match="no bibliography entry for lost"):
        assert links(f"{FRONT}One [@lost] and two [@ames].") == [("(lost)", []), ("(Ames, 2011)", ["ames"])]


def test_sections_places_and_markup(cite):
    body = r"""# 2 Methods {#sec:methods}

## *Sieves*

::: {.note}
We [sieved]{.mark} the **dry** sand[^a] at $\alpha_1$ [by hand](https://a.example)^[Slowly [@ames].]
as in @fig:sieve [@ames].
:::

![A sieve, after @ames.](sieve.png){#fig:sieve width=50%}

| Sieve | Source |
|---|---|
| Brass | [@ames] |

Table: Sieves [@ames].

+-----+---------+
| Tin | [@ames] |
+-----+---------+

[^a]: It was red [@ames].
"""
    citations = cite(FRONT.replace("title:", "abstract: We extend @ames.\ntitle:") + body)
    assert [(c.place, c.sentence) for c in citations] == [
        ("abstract", "We extend Ames (2011)."),
        ("body", "We sieved the dry sand at α_1 by hand as in Figure 1 (Ames, 2011)."),
        ("footnote", "Slowly (Ames, 2011)."),
        ("caption", "A sieve, after Ames (2011)."),
        ("table", "Brass | (Ames, 2011)"),
        ("caption", "Sieves (Ames, 2011)."),
        ("table", "Tin | (Ames, 2011)"),
        ("footnote", "It was red (Ames, 2011)."),
    ]
    assert {c.section for c in citations[1:]} == {"Methods > Sieves"}


@pytest.mark.parametrize("is_named", [True, False], ids=["named", "beside"])
@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("refs.bib", r"@book{ames, author = {Ada Ames}, year = 2011, title = {{D}unes}}"),
        ("refs.json", json.dumps(ITEMS)),
        ("refs.yaml", "references:\n- id: ames\n  title: Dunes\n  author: [{family: Ames}]\n  issued: 2011-05-01"),
    ],
    ids=["BibTeX", "CSL-JSON", "CSL-YAML"],
)
def test_bibliography_files(tmp_path, cite, file, content, is_named):
    (tmp_path / file).write_text(content)
    (tmp_path / "a-different-thing.json").write_text("{ not JSON")
    front = f"---\nbibliography: [{file}]\n...\n" if is_named else ""
    (citation,) = cite(f"{front}# Moving sand\n\n## Methods\n\nAs @ames says.")
    assert (citation.citing.title, citation.section) == ("Moving sand", "Methods")
    assert (citation.segment, citation.references[0].title) == ("Ames (2011)", "Dunes")


def test_an_alias_of_a_key(links):
    assert links(f"{FRONT}It moves [@tag:a].\n\n[@tag:a]: doi:10.1234/a\n") == [("(Ames, 2011)", ["doi:10.1234/a"])]


@pytest.mark.parametrize(
    "authors",
    [
        "author: [Ada Ames, Pat van Roy^1^]",
        "authors:\n- name: Ada Ames\n  orcid: 0\n- given-names: Pat\n  surname: van Roy",
        "author:\n- Ada Ames: {institute: a}\n- name: {given: Pat, family: van Roy}",
    ],
)
def test_front_matter(read, authors):
    work = read(FRONT.replace("title:", f"{authors}\ndate: 3 May 2020\ntitle:") + "It moves [@ames].").work
    assert (work.title, work.authors, work.year) == ("Moving sand", ["Ames", "van Roy"], 2020)


def test_broken_front_matter_is_warned_of(tmp_path, links):
    (tmp_path / "refs.json").write_text(json.dumps(ITEMS))
    with pytest.warns(CcaWarning, match="paper, line 2: not valid YAML"):
        assert links("---\ntitle: Sand: a study\n---\nIt moves [@ames].") == [("(Ames, 2011)", ["ames"])]


@pytest.mark.parametrize(
    "body",
    [">" * 200 + " Sand", "^[" * 50 + "Sand" + "]" * 50, "![" * 500 + "a" + "](b)" * 500],
    ids=["quotations", "notes", "images"],
)
def test_deep_nesting_is_refused(read, body):
    with pytest.raises(InputError, match="paper: .* nested"):
        read(f"{FRONT}It moves [@ames].\n\n{body}")


def test_csl_items_as_programs_write_them():
    item = {
        "id": 17,
        "title": "The <i>dry</i>\n dune &amp; its grass",
        "editor": [{"non-dropping-particle": "van", "family": "Roy"}, {"literal": "Dune Society"}],
        "issued": {"date-parts": [["2011", 5]]},
        "container-title": ["Sand"],
        "URL": "https://doi.org/10.1234/a",
        "note": "PMID: 123",
    }
    assert reference_from_csl(item) == Reference(
        id="17",
        title="The dry dune & its grass",
        authors=["van Roy", "Dune Society"],
        year=2011,
        doi="10.1234/a",
        pmid="123",
        raw="van Roy, Dune Society. 2011. The dry dune & its grass. Sand. https://doi.org/10.1234/a",
    )
    assert reference_from_csl({"issued": {"date-parts": [[]]}, "author": None}) == Reference()


def test_no_text_is_lost_and_offsets_slice_to_the_marker(read, cite):
    wrappers = st.sampled_from(["%s", "*%s*", "**%s**", "^[%s]", "%s\n\n", "\n\n- %s", "\n\n> %s", "\n\n## %s\n\n"])
    markers = {"[@ames]": "(Ames, 2011)", "@roy_grass:_2010": "Roy and Ünal (2010)"}

    @given(st.lists(st.tuples(wrappers, st.sampled_from(["grit", "été", *markers])), max_size=15))
    def check(parts):
        parts = [("%s", "[@ames]"), *parts]
        body = " then ".join(wrapper % word for wrapper, word in parts)
        text = " ".join(passage.text for passage in read(FRONT + body).passages)
        assert [text.count(word) for word in ("grit", "été")] == [body.count(word) for word in ("grit", "été")]
        assert sorted(c.segment for c in cite(FRONT + body)) == sorted(markers[w] for _, w in parts if w in markers)

    check()


PIECES = [
    "[",
    "]",
    "(",
    ")",
    "@",
    "@ames",
    "-",
    ";",
    "^",
    "[^a]",
    ":",
    "!",
    "{",
    "}",
    ".a",
    "$",
    "`",
    "|",
    "#",
    " ",
    "\n",
    "\\cite",
]


@pytest.mark.filterwarnings("ignore::cca_toolkit._errors.CcaWarning")
def test_any_text_gives_segments_inside_their_sentences(cite):
    @given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
    def check(body):
        citations = cite(f"{FRONT}Sand [@ames].\n\n{body}")
        assert citations[0].segment == "(Ames, 2011)"
        assert all(0 <= c.start < c.end <= len(c.sentence) for c in citations)

    check()
