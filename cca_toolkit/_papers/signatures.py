"""What the first bytes of a file say about its format."""

import re

from cca_toolkit._errors import InputError

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


_FORMATS_READ = "PDF, JATS XML, GROBID TEI, LaTeX, Markdown, DOCX, S2ORC and plain text"
# Some servers put headers or a blank page before the signature.
_PDF = re.compile(rb"\s{0,1024}%PDF-|(?s:.{0,1024}%PDF-\d\.\d\s{1,3}(?:%.{4,40}\s)?\d+ \d+ obj)")
_ARCHIVE = re.compile(rb"PK(?:\x03\x04|\x05\x06)|(?s:.{257})ustar(?:\0|  \0)")
_MARKED_UP_PAPER = re.compile(
    rb"(?m)\A\W{0,9}(?:<[?!][^>]*>\s*)*+<(?:article|pmc-articleset|TEI)[\s>]|^\\document(?:class|style)\b"
)
_OPENS_JSON = re.compile(r"\s*(?:\[\s*)?\{")
_S2ORC_KEY = re.compile(
    r"""(?<!\\)"(?:
        (?P<of_a_record>sentence"\s*:)
        | body_text"\s*:\s*\[
        | (?:bib_entries|(?:pdf|grobid|latex|jats)_parse)"\s*:\s*\{
        | (?:s2_pdf_hash|generated_with)"\s*:
        | (?:content|body|bibliography)"\s*:\s*\{\s*"(?:source|text|annotations)"\s*:
    )""",
    re.VERBOSE,
)
# A signature, what it stands for, and the way out.
_NOT_READ = (
    (
        rb"\xd0\xcf\x11\xe0",
        "an old Word (DOC) or other Office document, or one with a password",
        "Save it as DOCX, without a password",
    ),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*", "an image", "Give the paper's text instead"),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a 7z, RAR or Zstandard archive", "Unpack it first"),
)


def is_pdf(head: bytes) -> bool:
    return _PDF.match(head) is not None


def is_archive(head: bytes) -> bool:
    """A DOCX is a zip archive too."""
    return _ARCHIVE.match(head) is not None


def is_s2orc(head: bytes, suffix: str = "") -> bool:
    """Whether this is JSON in which a key that only S2ORC has comes before any record's `sentence`."""
    # JSON's punctuation is ASCII, so this finds it in UTF-16 too.
    opening = head.replace(b"\0", b"").decode("ascii", "ignore")
    key = _S2ORC_KEY.search(opening) if suffix in JSON_SUFFIXES or _OPENS_JSON.match(opening) else None
    return key is not None and key["of_a_record"] is None


def is_marked_up_paper(head: bytes) -> bool:
    """Whether the markup says that this is a paper. Any text could pass for a plain-text one."""
    return is_s2orc(head) or _MARKED_UP_PAPER.search(head) is not None


def refuse_other_binaries(head: bytes, name: str) -> None:
    for signature, kind, way_out in _NOT_READ:
        if re.match(signature, head):
            raise not_read(name, kind, way_out)


def not_read(name: str, kind: str, way_out: str = "Convert it to one of these") -> InputError:
    return InputError(f"{name}: this is {kind}; the paper formats read are {_FORMATS_READ}. {way_out}.")
