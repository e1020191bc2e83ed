"""Typeset reference lists: `thebibliography`, in the paper or in BibTeX's .bbl, and biblatex's .bbl."""

import re
from collections.abc import Iterator

from cca_toolkit._papers.bibliographies.bibliography import Listed
from cca_toolkit._papers.bibliographies.bibtex import listed_from_fields
from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import Tokens, source_of
from cca_toolkit._papers.latex.typesetter import Typesetter
from cca_toolkit._papers.reference_fields import find_doi, parse_entry
from cca_toolkit._text.patterns import UNDATED, YEAR

_AUTHOR_YEAR_LABEL = re.compile(
    rf"(?P<names>[^()]{{1,200}}?)(?:,?\s?\(|,?\s)(?P<date>(?P<year>{YEAR})[a-z]?|{UNDATED})(?:\)|\Z)"
)
_ALPHABETIC_LABEL = re.compile(r"[^\W\d_][\w+]{1,10}|\d{1,4}")
# Astronomers and physicists print no titles.
_JOURNAL_VOLUME_PAGE = re.compile(r"\d, [A-Z]?\d+(?: \(\d{4}\))?\Z|\AarXiv:")
_BEFORE_ENTRY = re.compile(r"\\entry(?=\{)")
_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
_FIELD = re.compile(rf"\\field\{{(\w+)\}}{_BRACED}")
_VERBATIM_FIELD = re.compile(r"\\verb\{(\w+)\}\s*+((?:\\verb\s\S++\s*+)++)")
_NAME_LIST = re.compile(r"\\name\{(author|editor)\}(.*?)(?=\\(?:name|list|strng|field|endentry)\b|\Z)", re.DOTALL)
_NAME_PART = re.compile(rf"\b(family|prefix)={_BRACED}|\bhash=")


def read_items(tokens: Tokens, typesetter: Typesetter) -> list[Listed]:
    """The works of a `thebibliography`. What precedes its first item defines how they look, and is not read."""
    starts = [index for index, token in enumerate(tokens) if token == r"\bibitem"]
    stream = typesetter.expander.stream
    works = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        with stream.only(tokens[start + 1 : end]):
            label, key = stream.option() or [], typesetter.expander.word()
            works.append(_work(key, label, stream.rest(), typesetter))
    return works


def read_bbl(text: str, path: str, name: str, typesetter: Typesetter) -> list[Listed]:
    if r"\bibitem" not in text:
        return list(_biblatex_works(text, typesetter))
    stream = typesetter.expander.stream
    stream.insert_file(path, name, text)
    return read_items(stream.rest(), typesetter)


def _work(key: str, label: Tokens, body: Tokens, typesetter: Typesetter) -> Listed:
    reference = parse_entry(typesetter.words(body)).reference
    reference.id = key
    # The DOI may be only in the address of a link.
    reference.doi = reference.doi or find_doi(source_of(body).replace("}", " ").replace("\\_", "_"))
    title = _marked_title(body, typesetter) or reference.title
    reference.title = None if _JOURNAL_VOLUME_PAGE.search(title or "") else title
    work = Listed(reference)
    printed = _label_text(label, typesetter)
    if marker := _AUTHOR_YEAR_LABEL.match(printed):
        work.names, work.date = marker["names"].strip(", "), marker["date"]
        reference.year = int(marker["year"]) if marker["year"] else None
        reference.authors = reference.authors or re.split(r" (?:and|&) |, ", work.names.removesuffix(" et al."))
    elif _ALPHABETIC_LABEL.fullmatch(printed):
        work.label = printed
    return work


def _label_text(label: Tokens, typesetter: Typesetter) -> str:
    """`\\citeauthoryear` has the names, in full and perhaps in short, and then the year."""
    if r"\citeauthoryear" not in label:
        return typesetter.words(label).replace("^", "")
    stream = typesetter.expander.stream
    with stream.only(label[label.index(r"\citeauthoryear") + 1 :]):
        *_, names, year = ["", "", *(typesetter.words(group) for group in _groups(stream))]
    return f"{names} ({year})"


def _groups(stream: TokenStream) -> Iterator[Tokens]:
    while stream.is_next("{"):
        yield stream.argument()


def _marked_title(body: Tokens, typesetter: Typesetter) -> str | None:
    """Some styles name the fields. In most others, the title is the block after the authors."""
    stream = typesetter.expander.stream
    names_fields = False
    with stream.only(body):
        while token := stream.next():
            names_fields |= token == r"\bibinfo"
            if token == r"\showarticletitle" or (token == r"\bibinfo" and source_of(stream.argument()) == "title"):
                return typesetter.words(stream.argument()).rstrip(".,")
    blocks = [index for index, token in enumerate(body) if token == r"\newblock"]
    if (
        len(blocks) < 2
        or names_fields
        or body[blocks[0] : blocks[1]].count("{") != body[blocks[0] : blocks[1]].count("}")
    ):
        return None
    title = typesetter.words(body[blocks[0] : blocks[1]]).rstrip(".,").strip("“”").rstrip(".,")
    return title if any(map(str.isalpha, title[:-1])) else None


def _biblatex_works(text: str, typesetter: Typesetter) -> Iterator[Listed]:
    for entry in _BEFORE_ENTRY.split(text)[1:]:
        fields = dict(_FIELD.findall(entry))
        fields |= {name: "".join(lines.split()[1::2]) for name, lines in _VERBATIM_FIELD.findall(entry)}
        for role, people in _NAME_LIST.findall(entry):
            fields[role] = " and ".join(f"{{{family}}}" for family in _family_names(people))
        yield listed_from_fields(entry[1:].partition("}")[0], fields, typesetter.text_of)


def _family_names(people: str) -> list[str]:
    names: list[dict[str, str]] = [{}]
    for part in _NAME_PART.finditer(people):
        if part[1]:
            names[-1][part[1]] = part[2]
        else:
            names.append({})
    return [f"{name.get('prefix', '')} {name['family']}".lstrip() for name in names if "family" in name]
