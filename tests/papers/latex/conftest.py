import pytest

DATABASE = r"""
@article{ames, author = {Ames, Ada}, title = {How dunes move}, journal = {Sand}, year = 2011, doi = {10.1234/a\_1}}
@book{roy, author = "Pat Roy and Bo {\"U}nal and Cy Quill", title = "Grass", year = "2010"}
@misc{pair:09, author = {van den Oord, Piet and Sone, Aya}, title = {Rain}, date = {2009-05-01}}
"""


@pytest.fixture
def document(tmp_path):
    """Wraps a body in a document, beside which lies a database."""
    (tmp_path / "refs.bib").write_text(DATABASE)

    def document(body, preamble=""):
        return "\n".join(
            [r"\documentclass{article}", preamble, r"\begin{document}", body, r"\bibliography{refs}", r"\end{document}"]
        )

    return document


@pytest.fixture
def printed(read, document):
    """The paragraphs of a body, as one text."""

    def printed(body, preamble=""):
        paper = read(document(f"{body}\n\n\\cite{{ames}}", preamble))
        return " ¶ ".join(passage.text for passage in paper.passages[:-1])

    return printed
