"""Footnotes and endnotes. Some are remarks, and some are references, whose marks then stand for citations."""

from dataclasses import dataclass, field

from cca_toolkit._papers.docx.package import attribute
from cca_toolkit._papers.docx.paragraphs import NoteKey, Paragraph, ParagraphReader
from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.reference_fields import parse_entry, starts_with_authors
from cca_toolkit._papers.text_entries import is_dated
from cca_toolkit._papers.xml_parsing import Element

_MOST_CHARACTERS_BESIDE_FIELDS = 12


@dataclass
class Notes:
    """`citing` has the mark and targets of each note that is a reference; `entries` are those that were typed."""

    remarks: dict[NoteKey, list[Paragraph]] = field(default_factory=dict)
    citing: dict[NoteKey, tuple[str, tuple[str, ...]]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)

    def read(self, kind: str, part: Element, body: Element, reader: ParagraphReader) -> None:
        stories = {attribute(note, "id"): note for note in part.iterfind(kind)}
        marks = (mark for mark in body.iter(f"{kind}Reference") if next(mark.iterancestors("del"), None) is None)
        called = dict.fromkeys(attribute(mark, "id") for mark in marks)
        notes = {(kind, key): reader.read(stories[key]) for key in called if key in stories}
        typed = {key for key, paragraphs in notes.items() if _is_typed_reference(paragraphs)}
        are_a_list = len(typed) * 2 > len(notes)
        for number, (key, paragraphs) in enumerate(notes.items(), 1):
            if targets := _targets_if_only_fields(paragraphs):
                self.citing[key] = (str(number), targets)
            elif are_a_list and key in typed:
                entry = parse_entry(_text_of(paragraphs))
                entry.reference.id, entry.anchors = f"{kind}{number}", (f"{kind}{number}",)
                entry.label = str(number)
                self.entries.append(entry)
                self.citing[key] = (str(number), entry.anchors)
            else:
                self.remarks[key] = paragraphs


def _text_of(paragraphs: list[Paragraph]) -> str:
    return " ".join(paragraph.block.text for paragraph in paragraphs)


def _is_typed_reference(paragraphs: list[Paragraph]) -> bool:
    text = _text_of(paragraphs)
    return not any(each.block.tags for each in paragraphs) and is_dated(text) and starts_with_authors(text)


def _targets_if_only_fields(paragraphs: list[Paragraph]) -> tuple[str, ...]:
    """In note styles a field prints the reference itself, where other styles print `(Ames, 2011)` or a number."""
    tagged = [(each.block.text[tag.start : tag.end], tag.targets) for each in paragraphs for tag in each.block.tags]
    beside = len(_text_of(paragraphs)) - sum(len(text) for text, _ in tagged)
    if beside > _MOST_CHARACTERS_BESIDE_FIELDS or any(text[0] in "([" or text[0].isdigit() for text, _ in tagged):
        return ()
    return tuple(target for _, targets in tagged for target in targets)
