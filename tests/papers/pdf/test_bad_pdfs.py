import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

import cca_toolkit as cca
from cca_toolkit._papers.pdf import read_pdf
from tests.papers.pdf.typesetting import FILLER, LEFT, Pdf, short_paper


def scan(pages, pdf=None, stamp=None):
    pdf = pdf or Pdf()
    for _ in range(pages):
        pdf.canvas.drawImage(ImageReader(Image.new("L", (30, 40), 200)), 0, 0, 600, 800)
        if stamp:
            pdf.at(LEFT, 780).line(stamp, 8)
        pdf.page()
    return pdf.data()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: scan(2), "is scanned.*OCR"),
        (lambda: scan(4, stamp="This copy was made for the Coast Library, " * 3), "is scanned"),
        (lambda: scan(4, Pdf().text(FILLER).page()), "is scanned"),
        (lambda: Pdf().page().data(), "has no text"),
        (lambda: short_paper(encrypt="secret"), "is encrypted.*password"),
        (lambda: short_paper()[:400], "is damaged"),
        (lambda: b"%PDF-1.7\nnothing more", "is damaged"),
    ],
    ids=["scan", "stamped scan", "scan with a cover", "blank", "password", "cut short", "header alone"],
)
def test_each_fault_is_named_in_one_line(make, message):
    with pytest.raises(cca.InputError, match=rf"\Adune\.pdf: the PDF {message}[^\n]*\Z"):
        read_pdf(make(), "dune.pdf")


def test_a_pdf_that_only_forbids_copying_is_read(links):
    assert links(short_paper(encrypt=StandardEncryption("", "owner", canCopy=0))) == [("[1]", ["1"])]


def test_mostly_scanned_pages_get_a_warning():
    pdf = Pdf().title().text(f"Dunes move [1]. {FILLER}").page().numbered_references().page()
    with pytest.warns(cca.CcaWarning, match="dune.pdf, pages 3, 4, 5: pictures without text"):
        assert len(read_pdf(scan(3, pdf), "dune.pdf").entries) == 3


def test_a_missing_end_gets_a_warning():
    with pytest.warns(cca.CcaWarning, match="its end is missing"):
        assert len(read_pdf(short_paper().partition(b"startxref")[0], "dune.pdf").entries) == 3


def test_a_page_that_cannot_be_loaded_gets_a_warning():
    data = short_paper().replace(b"/Count 1", b"/Count 2")
    with pytest.warns(cca.CcaWarning, match="dune.pdf, page 2: the PDF is damaged there"):
        assert len(read_pdf(data, "dune.pdf").entries) == 3


def test_too_many_pages(tmp_path):
    document = pypdfium2.PdfDocument.new()
    for _ in range(10_001):
        document.new_page(10, 10).close()
    document.save(tmp_path / "long.pdf")
    with pytest.raises(cca.InputError, match="10,001 pages, over the limit of 10,000"):
        read_pdf((tmp_path / "long.pdf").read_bytes(), "long.pdf")
    assert len(read_pdf(short_paper(), "next.pdf").entries) == 3


def test_a_bad_pdf_does_not_stop_a_batch(tmp_path):
    (tmp_path / "a.pdf").write_bytes(short_paper(encrypt="secret"))
    (tmp_path / "b.pdf").write_bytes(short_paper())
    errors = []
    assert [citation.segment for citation in cca.extract(tmp_path, on_error=errors.append)] == ["[1]"]
    assert ["encrypted" in str(error) for error in errors] == [True]


PLAIN = short_paper(pageCompression=0)


@pytest.mark.filterwarnings("ignore::cca_toolkit.CcaWarning")
@given(st.lists(st.tuples(st.integers(9, len(PLAIN) - 1), st.sampled_from(b"0 9-.()/[\xff")), min_size=1, max_size=12))
def test_changed_bytes_give_a_draft_or_an_input_error(changes):
    data = bytearray(PLAIN)
    for offset, byte in changes:
        data[offset] = byte
    try:
        draft = read_pdf(bytes(data), "dune.pdf")
    except cca.InputError as error:
        assert str(error).startswith("dune.pdf")
    else:
        assert all(block.text == " ".join(block.text.split()) != "" for block in draft.blocks)
