import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cca_toolkit._papers import citations_of, read_paper
from tests.papers.pdf.typesetting import BOLD, FILLER, ITALIC, LEFT, RIGHT, Pdf, wrapped

ACROSS = "Sand that leaves the beach in autumn comes to rest behind the first ridge, as the stakes showed [1]."


def body_of(paper):
    return " ".join(passage.text for passage in paper.passages if passage.setting.place == "body")


def test_a_sentence_crosses_a_column_a_footnote_and_a_figure(cite):
    first, second, third = wrapped(ACROSS, 190)
    pdf = Pdf().title().text(FILLER).line(first).line(second)
    pdf.at(LEFT, 700).text("^1^The stakes were of the kind sold to gardeners [2].", size=8)
    pdf.at(RIGHT, 110).line("Height", 7).skip(40).text("Figure 1. The ridge in May, redrawn after a survey [3].", 9)
    pdf.skip(20).line(third).text(FILLER).numbered_references()

    body, footnote, caption = cite(pdf.data())

    assert (body.place, body.sentence) == ("body", ACROSS)
    assert body.after[0] == "The dunes were walked at dawn on every second day of the dry season."
    assert (footnote.place, footnote.before, footnote.after) == ("footnote", [], [])
    assert footnote.sentence == "The stakes were of the kind sold to gardeners [2]."
    assert (caption.place, caption.sentence) == ("caption", "The ridge in May, redrawn after a survey [3].")


def test_columns_that_the_file_draws_row_by_row(read):
    left, right = f"{FILLER} {ACROSS}", f"Grass slows the sand [2]. {FILLER}"
    pdf = Pdf().title()
    for row, pair in enumerate(zip(wrapped(left, 240), [*wrapped(right, 240), "", "", ""], strict=False)):
        pdf.at(LEFT, 130 + 12 * row).line(pair[0]).at(RIGHT, 130 + 12 * row).line(pair[1])
    assert body_of(read(pdf.page().numbered_references().data())) == f"{left} {right}"


def test_three_columns_under_a_wide_paragraph(read):
    columns = [f"Ridge {name} moved [1]. {FILLER}" for name in ("one", "two", "three")]
    pdf = Pdf().at(LEFT, 0, 480).title().text(FILLER)
    for place in (2, 0, 1):
        pdf.at(LEFT + 165 * place, 200, 150).text(columns[place])
    assert body_of(read(pdf.page().numbered_references().data())) == " ".join([FILLER, *columns])


def test_the_list_starts_afresh_under_both_columns(read):
    pdf = Pdf().title().text(f"{ACROSS} {FILLER}")
    pdf.at(RIGHT, 120).text(f"Grass slows the sand [2]. {FILLER}")
    pdf.at(LEFT, 230).references(
        ["Abara N, Quill T. Sand in motion along a very windy coast. Dune Letters. 2011."], "[1] "
    )
    pdf.at(RIGHT, 260).text("[2] Roy P, Sato K. How marram grass holds a dune together. Coastal Notes. 2014.", 8, 12)
    paper = read(pdf.data())
    assert [reference.authors for reference in paper.references] == [["Abara", "Quill"], ["Roy", "Sato"]]
    assert body_of(paper) == f"{ACROSS} {FILLER} Grass slows the sand [2]. {FILLER}"


@pytest.mark.parametrize("every", [1, 5])
def test_a_double_spaced_manuscript_loses_its_line_numbers_and_running_heads(read, every):
    text = " ".join(f"Stake {number} leaned further inland than the one before it [1]." for number in range(150))
    lines = wrapped(text, 440, 12)
    pdf = Pdf()
    for number, line in enumerate(lines, 1):
        row = (number - 1) % 28
        if not row:
            pdf = pdf.page() if number > 1 else pdf
            pdf.at(LEFT, 40).line("Abara and Roy (2020), Dune Letters", 9).at(300, 780).line(f"Page {number // 28 + 1}")
        if number % every == 0:
            pdf.at(35, 80 + 24 * row).line(str(number), 8)
        pdf.at(LEFT, 80 + 24 * row).line(line, 12)
    paper = read(pdf.page().numbered_references().data())
    assert body_of(paper) == text
    assert paper.work.year == 2020


def test_a_table_stays_out_of_the_sentence_that_it_interrupts(cite):
    first, *rest = wrapped(ACROSS, 230)
    pdf = Pdf().title().text(FILLER).line(first).page().line("Table 1. Probes.", 9).skip()
    for row in ("Probe\t\t\tDepth\t\t\tSource", "Steel\t\t\t2 m\t\t\tTembo [3]"):
        pdf.line(row, 9)
    pdf.skip(20).lines(*rest).text(FILLER).numbered_references()
    assert [(citation.place, citation.sentence) for citation in cite(pdf.data())] == [
        ("body", ACROSS),
        ("table", "Steel | 2 m | Tembo [3]"),
    ]


def test_sideways_text_is_read_but_stamps_and_watermarks_are_not(read):
    pdf = Pdf().title().text(f"{ACROSS} {FILLER}").numbered_references()
    for angle, x, y in ((90, 200, -30), (45, 400, 200)):
        pdf.canvas.saveState()
        pdf.canvas.rotate(angle)
        pdf.canvas.drawString(x, y, "Draft for review only")
        pdf.canvas.restoreState()
    pdf.page().canvas.transform(0, 1, -1, 0, 800, 0)
    pdf.at(LEFT, 300).text(f"Figure 2. The ridge seen from the sea [2]. {FILLER}", 9)
    paper = read(pdf.data())
    assert body_of(paper) == f"{ACROSS} {FILLER}"
    assert paper.passages[-1].text == f"Figure 2. The ridge seen from the sea [2]. {FILLER}"


def test_a_drop_capital_opens_its_word(read):
    pdf = Pdf().title()
    top = pdf.y
    pdf.at(LEFT, top + 12).line("D", 28).at(LEFT + 22, top)
    pdf.lines("UNES move inland with the wind, and the grass", "on their crests is all that slows them [1].")
    paper = read(pdf.at(LEFT, pdf.y).text(FILLER).numbered_references().data())
    assert body_of(paper).startswith("DUNES move inland with the wind, and the grass on their crests is all")


def test_an_equation_number_does_not_join_the_other_column(read):
    right = f"Grass slows the sand [2]. {FILLER}"
    pdf = Pdf().title().at(LEFT, 130).text(f"{FILLER} {ACROSS}")
    row = pdf.y + 12
    pdf.at(150, row).line("v = 2 u", font=ITALIC).at(280, row).line("(1)").at(LEFT, row + 24).text(FILLER)
    pdf.at(RIGHT, 130).text(f"{right} {FILLER}").numbered_references()
    assert body_of(read(pdf.data())) == f"{FILLER} {ACROSS} {FILLER} {right} {FILLER}"


def test_sections_by_type_by_number_and_run_in(cite):
    pdf = Pdf().title().text(f"Dunes move [1]. {FILLER}").heading("Methods").heading("Field work", 10, BOLD)
    pdf.text(f"We staked the crests [2]. {FILLER}").heading("Stakes and probes", 10, ITALIC)
    pdf.text(f"We used a probe [3]. {FILLER}").skip().text(f"*Cleaning.* Probes were rinsed [3]. {FILLER}")
    pdf.heading("Results").text(f"The ridge grew [1]. {FILLER}").page().heading("Appendix")
    pdf.text(FILLER).heading("A.1 Rain cans", 10, BOLD).text(f"Cans rust [2]. {FILLER}").numbered_references()
    citations = cite(pdf.data())
    assert [citation.section for citation in citations] == [
        "Introduction",
        "Methods > Field work",
        "Methods > Field work > Stakes and probes",
        "Methods > Field work > Stakes and probes > Cleaning",
        "Results",
        "Appendix > Rain cans",
    ]
    assert (citations[3].before, citations[3].sentence) == ([], "Probes were rinsed [3].")


def test_methods_in_small_print_are_body_text(cite):
    pdf = Pdf().title().text(f"{FILLER} {FILLER} {FILLER}").heading("Methods").text(FILLER, 8)
    pdf.at(RIGHT, 110).text(f"We used a probe [3]. {FILLER}", 8).numbered_references()
    assert [(citation.section, citation.place) for citation in cite(pdf.data())] == [("Methods", "body")]


def test_front_matter_describes_the_paper_and_cites_nothing(read, cite):
    pdf = Pdf().at(LEFT, 50, 480).line("Dune Letters", 22, BOLD).skip(10)
    pdf.lines("How dunes walk inland, and why the", "grass cannot always stop them", size=18, font=BOLD).skip()
    pdf.line("Nia Abara^1,2^, Piet van der Roy^2^ and Kim T. Sato^3^", 12).skip()
    pdf.line("^1^Department of Sand, Coast University; ^2^Dune Institute; ^3^Wind Laboratory", 8).skip(14)
    pdf.text(f"*Abstract.* We follow a ridge for a year.^2^ {FILLER}", 9).skip().line("Keywords: sand, wind", 9)
    pdf.heading("1 Introduction").text(f"Dunes move.^1^ {FILLER} {FILLER} {FILLER}").references(
        ["Abara N. Sand in motion. Dune Letters. 2011.", "Roy P. Grass. Coastal Notes. 2014."], "{}. "
    )
    pdf.at(LEFT, 760).line("© 2021 The Authors. https://doi.org/10.1234/dune.77", 7)
    data = pdf.data()

    work = read(data).work
    assert work.title == "How dunes walk inland, and why the grass cannot always stop them"
    assert (work.authors, work.year, work.doi) == (["Abara", "van der Roy", "Sato"], 2021, "10.1234/dune.77")
    assert [(citation.place, citation.sentence) for citation in cite(data)] == [
        ("abstract", "We follow a ridge for a year.2"),
        ("body", "Dunes move.1"),
    ]


WORDS = st.sampled_from("sand wind ridge grass slowly moves inland under the of a and rain crest".split())


@settings(max_examples=25)
@given(
    sentences=st.lists(st.lists(WORDS, min_size=4, max_size=25), min_size=4, max_size=30),
    rows=st.integers(4, 30),
    leading=st.sampled_from([1.1, 1.2, 1.5, 2.0]),
)
def test_no_text_is_lost_or_moved_wherever_the_columns_break(tmp_path_factory, sentences, rows, leading):
    text = " ".join([FILLER, *(f"Day {n} saw {' '.join(words)} [{n % 3 + 1}]." for n, words in enumerate(sentences))])
    pdf = Pdf().title()
    for index, line in enumerate(wrapped(text, 230)):
        column, row = divmod(index, rows)
        if index and not row and column % 2 == 0:
            pdf.page()
        pdf.at((LEFT, RIGHT)[column % 2], 130 + 10 * leading * row).line(line)
    path = tmp_path_factory.mktemp("pdf") / "paper.pdf"
    path.write_bytes(pdf.page().numbered_references().data())

    paper = read_paper(path, "paper")
    assert body_of(paper) == text
    assert [citation.segment for citation in citations_of(paper)] == [f"[{n % 3 + 1}]" for n in range(len(sentences))]


def test_a_caption_in_the_type_of_the_text_ends_with_its_paragraph(cite):
    pdf = Pdf().title().text(FILLER).skip(60).text("Figure 1. The ridge in May, redrawn after an older survey [3].")
    pdf.line("Grass slows the sand that comes off the beach [2].", indent=12).text(FILLER).numbered_references()
    assert [citation.place for citation in cite(pdf.data())] == ["caption", "body"]


def test_sizes_that_ocr_guessed_do_not_break_up_a_paragraph(read):
    text = " ".join([ACROSS, *[FILLER] * 6])
    pdf = Pdf().title()
    for index, line in enumerate(wrapped(text, 200)):
        pdf.at(LEFT, 130 + 13 * index).line(line, (10, 9, 10, 11, 10, 8.5)[index % 6])
    assert body_of(read(pdf.page().numbered_references().data())) == text


def test_a_closing_summary_is_not_taken_for_the_abstract(cite):
    pdf = Pdf().at(LEFT, 70).line("How dunes walk inland", 18, BOLD).skip().text(" ".join([ACROSS, *[FILLER] * 6]))
    pdf.heading("Summary").text(FILLER).numbered_references()
    assert [(citation.place, citation.sentence) for citation in cite(pdf.data())] == [("body", ACROSS)]


def test_a_last_column_of_one_word(read):
    pdf = Pdf().title().at(LEFT, 130).text(FILLER).line("Sand that leaves the beach in autumn comes to a long")
    pdf.at(RIGHT, 130).line("rest [1].").page().numbered_references()
    assert body_of(read(pdf.data())) == f"{FILLER} Sand that leaves the beach in autumn comes to a long rest [1]."
