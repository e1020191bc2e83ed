"""The YAML block at the top of a Markdown paper."""

import re
from dataclasses import dataclass, field

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.bibliographies.bibliography import Listed
from cca_toolkit._papers.bibliographies.csl import read_csl
from cca_toolkit._papers.bibliographies.people import family_name
from cca_toolkit._papers.bibliographies.yaml_text import parse_yaml
from cca_toolkit._papers.markdown.syntax import FRONT_MATTER
from cca_toolkit._papers.markdown_marks import without_inline_marks
from cca_toolkit._papers.reference_fields import dated, find_doi
from cca_toolkit._records import Work

_NOTE_OR_ADDRESS = re.compile(r"\^.*|\\thanks.*|[<(].*", re.DOTALL)


@dataclass(slots=True)
class FrontMatter:
    work: Work = field(default_factory=Work)
    abstract: str = ""
    databases: list[str] = field(default_factory=list)
    references: list[Listed] = field(default_factory=list)


def split_front_matter(text: str, name: str) -> tuple[FrontMatter, str]:
    """The front matter and the rest. A paper is still worth reading if its front matter is not."""
    block = FRONT_MATTER.match(text)
    if block is None:
        return FrontMatter(), text
    try:
        fields = parse_yaml(block["yaml"], name)
    except InputError as error:
        warn(f"{error} The front matter was skipped.")
        fields = None
    return _from_fields(fields) if isinstance(fields, dict) else FrontMatter(), text[block.end() :]


def _from_fields(fields: dict[str, object]) -> FrontMatter:
    people = fields.get("author") or fields.get("authors") or fields.get("author-meta")
    work = Work(
        title=" ".join(without_inline_marks(_text(fields.get("title"))).replace("`", "").split()) or None,
        authors=list(filter(None, map(_family_name, _as_list(people)))),
        year=dated(_text(fields.get("date") or fields.get("date-meta")))[0],
        doi=find_doi(_text(fields.get("doi"))),
    )
    databases = list(filter(None, map(_text, _as_list(fields.get("bibliography")))))
    return FrontMatter(work, _text(fields.get("abstract")), databases, read_csl(fields.get("references")))


def _text(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _family_name(person: object) -> str:
    """A person is a name, a mapping of fields, or a mapping from the name to the fields."""
    if isinstance(person, dict):
        parts = person["name"] if isinstance(person.get("name"), dict) else person
        if family := _text(parts.get("family") or parts.get("surname")):
            return family
        person = parts.get("name") or parts.get("literal") or next(iter(person), "")
    return family_name(_NOTE_OR_ADDRESS.sub("", _text(person)).strip())
