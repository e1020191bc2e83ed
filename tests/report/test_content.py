import pytest
from lxml import html

from cca_toolkit import Citation, load_scheme
from cca_toolkit._corpus.writing import analyze_corpus
from cca_toolkit._references import Analysis
from cca_toolkit._references.digest import Paragraph
from cca_toolkit._references.mention import mentions_of
from cca_toolkit._report import write_report
from cca_toolkit._report.criticism import criticisms_of
from cca_toolkit._report.styles import LabelStyles
from cca_toolkit._report.text import text_blocks
from cca_toolkit._schemes import BUILTIN_SCHEMES
from tests.references.mentions import mention

FAULT = "[1] fails to count small snails."


def drawn(blocks):
    """Headings as in Markdown, and each segment in braces after its record's number."""
    return [
        "#" * (block.depth + 1) * (block.place == "heading")
        + "".join(text if record is None else f"{{{record}:{text}}}" for text, record in block.pieces).strip()
        for block in blocks
    ]


def test_repeated_sentences_overlaps_and_missing_headings():
    sentence = "Their trap [1] works."
    cited = Citation(section="Methods > Traps", sentence=sentence, start=11, end=14)
    implicit = Citation(section="Methods > Traps", sentence=sentence, start=6, end=14, implicit=True)
    paragraphs = [
        Paragraph(None, "heading", ["2 Methods"]),
        Paragraph("Methods > Traps", "body", [sentence, "Plain.", sentence]),
    ]
    records = [cited, implicit, cited, Citation(section="Results", sentence="Not in the text.")]
    assert drawn(text_blocks(paragraphs, records)) == [
        "#2 Methods",
        "##Traps",
        "Their {1:trap [1]}{0:} works. Plain. Their trap {2:[1]} works.",
        "#Results",
        "{3:Not in the text.}",
    ]


@pytest.mark.parametrize("name", BUILTIN_SCHEMES)
def test_no_two_labels_share_a_tag(name):
    scheme, styles = load_scheme(name), LabelStyles()
    styles.add(scheme)
    assert len({style.tag.upper() for style in styles.values()}) == len(scheme.names)


@pytest.mark.parametrize(
    ("record", "is_flagged"),
    [
        (mention(1, {"Background": 0.9}, model="rules@1", sentence=FAULT), True),
        (mention(1, {"Background": 0.9}, model="rules@1"), False),
        (mention(1, {"Background": 0.9}, model="rules@1", labels=["criticism"]), True),
        (mention(1, {"Background": 0.9}, model="rules@1", sentence=FAULT, labels=["Background"]), True),
        (mention(1, {"Uses": 0.9}, model="rules@1", sentence=FAULT, labels=["Neutral"], label_scheme="jiang11"), False),
        (mention(1, {"Weak": 0.9}, scheme="teufel13"), True),
        (mention(1, {"Weakness": 0.9}, scheme="jiang11", labels=["Neutral"]), False),
    ],
)
def test_criticism(record, is_flagged):
    scheme = load_scheme(record.scheme)
    assert [found is not None for found in criticisms_of(mentions_of([record], scheme), scheme)] == [is_flagged]


def test_cited_narrows_the_page(example_paper, tmp_path):
    analyze_corpus(example_paper, tmp_path / "report.html", model="rules", cited="Placeholder 2019")
    page = html.parse(tmp_path / "report.html").getroot()
    assert [each.text for each in page.find_class("segment")] == ["(Placeholder, 2019)"]
    assert [each.text for each in page.find_class("name")] == ["Placeholder 2019"]
    assert "Lantern snails glow" not in page.text_content()


@pytest.mark.filterwarnings("ignore:.*no reference list")
def test_nothing_to_show(tmp_path):
    (tmp_path / "bare.md").write_text("# Ponds\n\nPonds freeze in winter.\n")
    analyze_corpus(tmp_path / "bare.md", tmp_path / "bare.html", model="rules")
    assert "0 citations of 0 references" in (tmp_path / "bare.html").read_text("utf-8")
    assert write_report([], tmp_path / "none.html") == 0
    write_report([Analysis([mention(1, {"Uses": 0.9})])], tmp_path / "unmatched.html", cited=["Lee 1999"])
    assert "0 citations in 0 papers" in (tmp_path / "unmatched.html").read_text("utf-8")
