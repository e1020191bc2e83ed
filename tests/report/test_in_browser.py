import pytest
from msgspec.structs import replace

import cca_toolkit as cca
from cca_toolkit._corpus.writing import analyze_corpus
from cca_toolkit._references import Analysis
from cca_toolkit._report import page as page_module
from cca_toolkit._report import write_report
from tests.references.mentions import HOLT, ROY, mention

PAPER = """# Ponds

## Introduction

Ponds freeze in winter (Roy, 2010; Ünal, 2012). However, the index of Ames (2001) fails to count small snails.

## Methods

We use the trap of Holt (2004). It is cheap. Reefs are warm (Lee, 1999).

## References

Ames, C. (2001). An index of snails. Ponds 1, 1-9.

Holt, A. (2004). A trap for snails. Ponds 4, 1-9.

Roy, B. (2010). Ice on ponds. Reefs 2, 3-8.

Ünal, D. (2012). More ice on ponds. Reefs 3, 3-8.

Zorn, E. (2015). Forgotten marshes. Reefs 5, 3-8.
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "ponds.md").write_text(PAPER, encoding="utf-8")
    analyze_corpus(folder / "ponds.md", folder / "report.html", model="rules")
    return folder / "report.html"


def names(page, table=".references"):
    return page.locator(f"{table} tbody tr:visible .name").all_inner_texts()


def focused(page):
    return page.evaluate("document.activeElement.id")


def test_the_text_its_tags_and_a_click(open_report, report):
    page = open_report(report)
    assert (
        page.locator(".text p").last.inner_text()
        == "We use the trap of Holt (2004). It is cheap. Reefs are warm (Lee, 1999)."
    )
    segment = page.get_by_role("button", name="Holt (2004): Uses")
    assert "Use" in segment.evaluate("each => getComputedStyle(each, '::after').content")
    segment.click()
    assert page.locator("#panel mark").first.inner_text() == "Holt (2004)"
    assert "We use" in page.locator("#panel li u").first.inner_text()
    assert page.locator("#panel .given th").all_inner_texts() == ["Uses"]
    assert page.locator("#panel table tr").count() == 7


def test_criticism_is_flagged_under_multicite(open_report, report):
    page = open_report(report)
    assert page.locator(".segment.criticised").all_inner_texts() == ["Ames (2001)"]
    page.get_by_label("Show").select_option("Criticised")
    assert names(page) == ["Ames 2001"]


def test_the_keyboard(open_report, report):
    page = open_report(report)
    for _ in range(page.locator("nav a, .summary a").count() + 1):
        page.keyboard.press("Tab")
    assert focused(page) == "p1-c1"
    page.keyboard.press("Enter")
    assert focused(page) == "panel"
    page.keyboard.press("ArrowRight")
    assert "Criticism" in page.locator("#panel h2").inner_text()
    page.keyboard.press("Escape")
    assert (focused(page), page.locator("#chosen").inner_text()) == ("p1-c2", "")


def test_the_table_sorts_filters_and_links(open_report, report):
    page = open_report(report)
    page.get_by_role("button", name="Reference").press("Enter")
    assert names(page) == ["(Lee, 1999)", "Ames 2001", "Holt 2004", "Roy 2010", "Ünal 2012", "Zorn 2015"]
    page.get_by_role("button", name="Importance").click()
    assert names(page)[-1] == "Zorn 2015"
    page.get_by_label("Search").fill("unal ICE")
    assert names(page) == ["Ünal 2012"]
    page.locator(".summary").get_by_role("link", name="Holt 2004").click()
    page.locator("tr", has_text="Holt 2004").get_by_role("link", name="In the text").click()
    assert page.locator(".segment[aria-current]").inner_text() == "Holt (2004)"
    page.get_by_label("Show").select_option("Never cited")
    assert names(page) == ["Zorn 2015"]


def test_markup_in_a_paper_stays_text(open_report, tmp_path):
    markup = "🐌 </script><img src=x><!-- \"' {{ 7 }} &amp;"
    sentence = f"{markup} [1] {markup}"
    record = cca.Citation(
        paper=markup,
        citing=cca.Work(title=markup, authors=[markup]),
        section=markup,
        sentence=sentence,
        start=len(markup) + 1,
        end=len(markup) + 4,
        references=[cca.Reference(id=markup, title=markup, doi=markup)],
        model=markup,
        scheme=markup,
        predicted=[markup],
        scores={markup: 0.9, "Weakness": 0.1},
        cues=[cca.Cue(rule=markup, text=markup, sentence=0, start=0, end=len(markup))],
    )
    write_report([Analysis([record])] * 2, tmp_path / "report.html", cited=[markup])
    page = open_report(tmp_path / "report.html")
    page.locator("#papers a").first.click()
    page.locator("#p1-c1").click()
    assert page.locator("img").count() == 0
    assert page.locator("#p1 .text p").inner_text() == page.locator("#panel .sentence").inner_text() == sentence
    assert page.locator("#panel mark").inner_text() == "[1]"
    assert page.locator("#p1 .doi").get_attribute("href").startswith("https://doi.org/%F0%9F%90%8C%20%3C")


def test_the_overview_counts_papers_that_it_has_no_room_for(open_report, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "ROOM_FOR_PAPERS", 1)
    in_other_words = replace(HOLT, id="x", title=None)
    opinions = [
        ("a", "Usage", HOLT, "1 Methods"),
        ("a", "Usage", HOLT, "1 Methods"),
        ("b", "Usage", in_other_words, "Materials and methods"),
        ("b", "Usage", ROY, "Methods"),
        ("c", "Basis", ROY, "Introduction"),
        ("c", "Neutral", HOLT, "Introduction"),
    ]
    records = [
        mention(number, {label: 0.9}, scheme="jiang11", paper=paper, references=[work], section=section)
        for number, (paper, label, work, section) in enumerate(opinions)
    ]
    assert write_report([Analysis(records)], tmp_path / "report.html") == 3
    page = open_report(tmp_path / "report.html")
    assert names(page, "#most-uses") == ["Holt and Ünal 2004", "van Roy 2010"]
    assert page.locator("#most-uses td").all_inner_texts() == ["2", "3", "1", "2"]
    assert names(page, "#most-extends") == ["van Roy 2010"]
    assert page.locator("#chart :is(thead, tbody) tr").all_inner_texts() == [
        "Section\tNeutral\tUsage\tBasis",
        "Methods\t0\t4\t0",
        "Introduction\t1\t0\t1",
    ]
    assert (page.locator("#papers tbody tr").count(), page.locator(".paper").count()) == (3, 1)


def test_a_paper_with_250_citations(open_report, tmp_path):
    filler = "the snails of pond {0} were counted at dawn and again at dusk, and the two counts seldom agreed closely"
    text = "\n\n".join(
        f"In spring {filler.format(n)}. We use trap {n} [{n}], since {filler.format(n)}. In autumn {filler.format(n)}."
        for n in range(1, 251)
    )
    entries = "\n\n".join(f"[{n}] Holt A. On why {filler.format(n)}. Ponds. 2004;{n}:1-9." for n in range(1, 251))
    (tmp_path / "long.md").write_text(f"# Traps\n\n## Methods\n\n{text}\n\n## References\n\n{entries}\n")
    analyze_corpus(tmp_path / "long.md", tmp_path / "report.html", model="fast")
    assert (tmp_path / "report.html").stat().st_size < 2_000_000
    page = open_report(tmp_path / "report.html")
    assert (page.locator(".segment").count(), page.locator(".references tbody tr").count()) == (250, 250)
    page.locator(".segment").last.click()
    assert page.locator("#panel mark").first.inner_text() == "[250]"
