import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from cca_toolkit._papers.pdf.characters import mend_characters
from cca_toolkit._papers.pdf.sheets import Run
from tests.papers.pdf.typesetting import ALPHABETICAL, BOLD, FILLER, LEFT, NUMBERED, RIGHT, ROMAN, Pdf, wrapped

FAMILIES = [["Abara", "Quill"], ["Roy"], ["Tembo", "Holm", "Ito"]]
NAMES_CITED = "Dunes move (Abara & Quill, 2011; Roy, 2014), as Tembo et al. (2017) saw."


def test_superscripts_by_size_and_baseline(cite):
    text = "Dunes move.^1,2^ We traced ^13^C on 4 m^2^ plots with probe2 and grass^1–3^ alike."
    pdf = Pdf().title().text(f"{text} {FILLER}").references(NUMBERED, "{}. ")
    assert [(c.sentence, c.segment, [reference.id for reference in c.references]) for c in cite(pdf.data())] == [
        ("Dunes move.1,2", "1,2", ["1", "2"]),
        ("We traced 13C on 4 m2 plots with probe2 and grass1–3 alike.", "1–3", ["1", "2", "3"]),
    ]


def test_a_footnote_mark_is_left_out_of_its_sentence(cite):
    pdf = Pdf().title().text(f"Dunes move [1].^2^ Grass slows them [2]. {FILLER}")
    pdf.at(LEFT, 700).text("^2^They move the faster for being bare and dry.", 8).page().numbered_references()
    assert [citation.sentence for citation in cite(pdf.data())] == ["Dunes move [1].", "Grass slows them [2]."]


def test_broken_words_are_mended_and_compounds_keep_their_hyphen(cite):
    pdf = Pdf().title()
    pdf.lines(
        "On the wind-blown side of the ridge we took the mea-",
        "surements of the last season once more, on the wind-",
        "blown crest and on the slope, in a plain stake-to-",
        "stake survey of the kind that others have made [1].",
    )
    assert cite(pdf.text(FILLER).numbered_references().data())[0].sentence == (
        "On the wind-blown side of the ridge we took the measurements of the last season once more, on the wind-blown "
        "crest and on the slope, in a plain stake-to-stake survey of the kind that others have made [1]."
    )


def test_an_accent_drawn_over_its_letter(cite):
    pdf = Pdf().title()
    pdf.canvas.setFont(ROMAN, 10)
    top = pdf.y
    pdf.line("Dunes move, as Muller (2011) showed with stakes.")
    pdf.at(LEFT + stringWidth("Dunes move, as M", ROMAN, 10) + 0.8, top).line("¨").at(LEFT, pdf.y).text(FILLER)
    (citation,) = cite(pdf.references(["Müller, A. (2011). Sand in motion. Dune Letters, 4, 10-19."]).data())
    assert (citation.sentence, citation.references[0].year) == (
        "Dunes move, as Müller (2011) showed with stakes.",
        2011,
    )


def test_ligatures_are_spelled_out_even_if_the_font_does_not_name_them():
    texts = ["\x8ae \x80rst ﬂood", "a\x82er the \x80sh le\x82", "pages 10\x1519", "sand-\xad‐fed", "\x07"]
    runs = [Run(text, 0, 0, 0, 10, "", False, None) for text in texts]
    mend_characters(runs)
    assert [run.text for run in runs] == ["The first flood", "after the fish left", "pages 10–19", "sand-fed", ""]


@pytest.mark.parametrize("layout", [{"hang": 12}, {"hang": 0, "gap": 5}, {"hang": 0}, {"heading": None}], ids=str)
def test_entries_are_cut_by_indent_gap_or_wording(cite, layout):
    pdf = Pdf().title().text(f"{NAMES_CITED} {FILLER}").skip(20).references(ALPHABETICAL, **layout)
    references = [reference for citation in cite(pdf.data()) for reference in citation.references]
    assert [reference.raw for reference in references] == ALPHABETICAL
    assert [reference.authors for reference in references] == FAMILIES
    assert (references[0].title, references[0].year) == ("Sand in motion along a windy coast", 2011)


@pytest.mark.parametrize("heading", ["References", "R E F E R E N C E S", None])
@pytest.mark.parametrize("label", ["[{}] ", "{}.\t", "({})\t", "^{}^", "{}\t"])
def test_labels_of_every_form(read, label, heading):
    pdf = Pdf().title().text(f"Dunes move [1]. {FILLER}").skip(20).references(NUMBERED, label, heading)
    assert [(reference.id, reference.raw) for reference in read(pdf.data()).references] == list(
        zip("123", NUMBERED, strict=True)
    )


def test_a_list_runs_past_a_float_and_stops_at_the_appendix(read):
    *opening, rest = wrapped(ALPHABETICAL[2], 200, 8)
    pdf = Pdf().title().text(f"{NAMES_CITED} {FILLER}").references(ALPHABETICAL[:2])
    pdf.line(opening[0], 8).lines(*opening[1:], size=8, indent=12)
    pdf.at(RIGHT, 110).text("Figure 1. The ridge in May 2019, as it looked from the camp.", 9).skip(20)
    pdf.line(rest, 8, indent=12).heading("Appendix").text(FILLER)
    paper = read(pdf.data())
    assert [reference.raw for reference in paper.references] == ALPHABETICAL
    assert (paper.passages[-1].text, paper.passages[-1].setting.section) == (FILLER, ("Appendix",))


def test_entries_that_open_with_a_line_in_bold_are_no_headings(read):
    pdf = Pdf().title().text(f"Dunes move (Abara et al., 2011). {FILLER}").heading("References")
    for name in ("Abara", "Roy", "Tembo"):
        pdf.line(f"{name} N, Quill T, Sato K, Holm B, Ito M, Lind P. 2011.", font=BOLD)
        pdf.line("Sand in motion along a windy coast. Dune Letters 4:10.", indent=12)
    assert [reference.authors[0] for reference in read(pdf.data()).references] == ["Abara", "Roy", "Tembo"]


def test_a_doi_that_runs_over_a_line(read):
    pdf = Pdf().title().text(f"Dunes move [1]. {FILLER}").heading("References")
    pdf.lines("[1] Abara N. Sand in motion. Dune Letters. 2011. https://doi.org/10.1234/", "dune.2011-", "04", size=8)
    pdf.lines("[2] Roy P. Grass. Coastal Notes. 2014. doi:10.1234/coast.9.", "PMID: 1234567", size=8)
    assert [(reference.doi, reference.pmid) for reference in read(pdf.data()).references] == [
        ("10.1234/dune.2011-04", None),
        ("10.1234/coast.9", "1234567"),
    ]


def test_a_link_settles_namesakes_but_one_that_goes_astray_is_ignored(cite):
    entries = [
        "Abara, N., Quill, T., & Roy, P. (2011). Sand in motion along a coast. Dune Letters, 4, 10-19.",
        "Abara, N., Sato, K., & Holm, B. (2011). Grass on the move near a coast. Dune Letters, 5, 1-9.",
        ALPHABETICAL[1],
    ]
    pdf = Pdf().title().line("Grass moves (Abara et al., {2011>entry2}) and holds the dune.")
    pdf.line("It does so in the winter as well ({Roy, 2014>entry1}), we know.").text(FILLER).references(entries)
    assert [(c.segment, [reference.raw for reference in c.references]) for c in cite(pdf.data())] == [
        ("(Abara et al., 2011)", [entries[1]]),
        ("(Roy, 2014)", [entries[2]]),
    ]


def test_a_link_shows_that_a_number_after_a_unit_is_a_citation(links):
    pdf = Pdf().title().line("Dunes move with the wind^1^ and grass slows them^3^ a lot.")
    top = pdf.y
    pdf.line("The ridge had a height of 4 m^2^ when it was last measured.").text(FILLER)
    x = LEFT + stringWidth("The ridge had a height of 4 m", ROMAN, 10)
    pdf.canvas.linkRect("", "entry2", (x - 1, 800 - top + 2, x + 4.5, 800 - top + 9))
    assert links(pdf.references(NUMBERED, "{}. ").data()) == [("1", ["1"]), ("3", ["3"]), ("2", ["2"])]


def test_a_name_that_only_the_link_shows_to_be_an_author(links):
    pdf = Pdf().title().line("We drew the maps in Dunemap (Sandware Inc., {2017>entry2}).").text(FILLER)
    pdf.references([ALPHABETICAL[0], "Sandware Inc. (2017). Dunemap, a program that draws the ridges of dunes."])
    assert links(pdf.data()) == [("(Sandware Inc., 2017)", ["b1"])]


def test_a_numbered_note_on_an_author_takes_no_superscript_citation_away(links):
    pdf = Pdf().title().text(" ".join(["Dunes move.^1^", *["Grass slows them.^2^"] * 12, FILLER]))
    pdf.at(LEFT, 700).text("^1^She has since moved to the coast to be nearer the dunes.", 8)
    assert links(pdf.page().references(NUMBERED, "{}. ").data()) == [("1", ["1"]), *[("2", ["2"])] * 12]


def test_a_dash_with_the_code_of_a_letter():
    pieces = [("[1", "Text"), ("e", "Symbols"), ("3] of 2", "Text"), ("e", "Text"), ("5", "Text")]
    runs = [Run(text, 0, 0, 0, 10, font, False, None) for text, font in pieces]
    mend_characters(runs)
    assert "".join(run.text for run in runs) == "[1–3] of 2e5"


def test_a_supplement_that_numbers_its_references_afresh(cite):
    pdf = Pdf().title().text(f"Dunes move [1, 2]. {FILLER}").references(NUMBERED[:2], "[{}] ").page()
    pdf.heading("Supplementary Information").text(f"We used a probe [1]. {FILLER}").references(NUMBERED[2:], "[{}] ")
    assert [[(each.id, each.year) for each in citation.references] for citation in cite(pdf.data())] == [
        [("1", 2011), ("2", 2014)],
        [("2.1", 2017)],
    ]
