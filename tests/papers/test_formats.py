import subprocess
import sys

import pytest

from cca_toolkit._errors import InputError
from tests.papers.packing import zipped

REFS = '<back><ref-list><ref id="r1"><mixed-citation>Abara T. Dunes. 2001.</mixed-citation></ref></ref-list></back>'


def article(paragraph):
    return f"<article><body><p>{paragraph} [1].</p></body>{REFS}</article>"


def refusal(read, content):
    with pytest.raises(InputError) as raised:
        read(content)
    message = str(raised.value)
    assert message.startswith("paper")
    assert "\n" not in message
    return message


UNREAD = {
    "an Office file other than a Word document": zipped({"[Content_Types].xml": "", "ppt/slides/slide1.xml": ""}),
    "an OpenDocument": zipped({"mimetype": "", "content.xml": ""}),
    "an old Word (DOC)": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "a 7z": b"7z\xbc\xaf\x27\x1c",
    "an image": b"\x89PNG\r\n\x1a\n\0\0",
    "HTML": "<!DOCTYPE html>\n<html><body><article><p>Dunes move [1].<br></article>",
    "an RTF document": "{\\rtf1 Dunes move [1].}",
    "JSON": '{"text": "Dunes move [1]."}',
    "a BibTeX bibliography": "@article{a, author={Abara}, year=2001}",
    "XML with the root <feed>": "<feed><entry>Dunes move [1].</entry></feed>",
    "binary data": bytes(range(1, 128)) * 4,
}


@pytest.mark.parametrize("kind", UNREAD)
def test_other_formats_are_named(read, kind):
    message = refusal(read, UNREAD[kind])
    assert f"this is {kind}" in message
    assert "PDF, JATS XML, GROBID TEI, LaTeX" in message


@pytest.mark.parametrize("content", [b"", b" \n", b"\xef\xbb\xbf\n"])
def test_empty(read, content):
    assert "empty" in refusal(read, content)


def test_binary(read):
    assert "binary" in refusal(read, bytes(range(256)) * 3 + b"\0")


@pytest.mark.parametrize("length", [5, 20, 40, 70])
def test_truncated(read, length):
    assert "line 2: the XML breaks off" in refusal(read, "<?xml version='1.0'?>\n" + article("Dunes move")[:length])


def test_malformed(read):
    assert "line 3: the XML is not well formed" in refusal(read, "\n" + article("Dunes\n<b>move</i>"))


def test_several_articles_in_one_file(read):
    assert "holds 2 papers" in refusal(read, f"<pmc-articleset>{article('Sand') * 2}</pmc-articleset>")


def test_jats_needs_no_other_readers_libraries(example_paper):
    others = {"pypdfium2", "pylatexenc", "bibtexparser", "markdown_it", "tarfile", "openpyxl"}
    check = f"import sys, cca_toolkit as cca; cca.extract(sys.argv[1]); print({others} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check, example_paper], text=True).strip() == "set()"


def test_an_entity_that_points_outside_is_refused(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE article [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>\n'
    assert "line 2: the entity &other; points outside the file" in refusal(read, doctype + article("&other;"))


@pytest.mark.parametrize(
    "doctype", ['<!DOCTYPE article SYSTEM "{}">', '<!DOCTYPE article [<!ENTITY % d SYSTEM "{}">%d;]>']
)
def test_a_dtd_is_never_loaded(read, tmp_path, doctype):
    (tmp_path / "own.dtd").write_text('<!ENTITY own "private">')
    assert "not defined" in refusal(read, doctype.format((tmp_path / "own.dtd").as_uri()) + article("&own;"))


def test_entities_that_expand_without_bound(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    assert "expand without bound" in refusal(
        read, f'<!DOCTYPE article [<!ENTITY e0 "sand">{entities}]>{article("&e10;")}'
    )


@pytest.mark.parametrize("doctype", ["", '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "JATS-archivearticle1.dtd">'])
def test_named_characters_need_no_dtd(cite, doctype):
    (citation,) = cite(doctype + article("&alpha;&ndash;&bgr; &amp; &Dgr; &lt; &amp;mu;"))
    assert citation.sentence == "α–β & Δ < &mu; [1]."


def test_entities_declared_in_the_file(cite):
    (citation,) = cite('<!DOCTYPE article [<!ENTITY site "Dune 7">]>' + article("At &site;"))
    assert citation.sentence == "At Dune 7 [1]."


@pytest.mark.parametrize("tag", ["sec", "fig", "sup", "italic", "td", "xref"])
def test_deep_nesting_is_read_up_to_the_limit_and_refused_beyond(read, cite, tag):
    def nested(depth):
        return article(f"<{tag}>" * depth + "Sand" + f"</{tag}>" * depth)

    assert [citation.segment for citation in cite(nested(250))] == ["[1]"]
    assert "nested more than 256 deep" in refusal(read, nested(5000))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "form", ["<?xml version='1.0' encoding='UTF-8'?>" + article("{}"), "{} [1].\n\n1. Abara T. 2001."]
)
def test_encodings(cite, encoding, form):
    (citation,) = cite(form.format("Göransson’s dunes move").encode(encoding))
    assert citation.sentence == "Göransson’s dunes move [1]."
