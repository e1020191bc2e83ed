"""What a JATS file's own markup says is cited, and the same paper as plain text.

This shares no code with the toolkit, and uses another XML parser.
"""

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

FLOATS = {"fig", "fig-group", "table-wrap", "supplementary-material", "media", "fn"}
NO_TEXT = {"tex-math", "object-id", "label"}
STYLING = {"italic", "bold", "sup", "sub", "sc"}
RANGE_IN_ONE_TAG = re.compile(r"\W*(\d{1,3})\s*[-–—−]\s*(\d{1,3})\W*")
BETWEEN_RANGE_ENDS = re.compile(r"[\])]?\s*[-‐–—−]+\s*[\[(]?")


@dataclass
class Mention:
    """`start` and `end` count the letters and digits of the text before them, so white space does not matter."""

    reference: str
    start: int
    end: int


@dataclass
class FlatPaper:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    entries: dict[str, str] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)

    def text(self, width: int | None) -> str:
        """A paragraph a line, or hard-wrapped with nothing but a line break between entries."""

        def laid_out(paragraph: str) -> str:
            return (
                textwrap.fill(paragraph, width, break_long_words=False, break_on_hyphens=False) if width else paragraph
            )

        prose = "\n\n".join(map(laid_out, [self.title, *self.paragraphs, "References"]))
        return prose + "\n\n" + "\n".join(map(laid_out, self.entries.values())) + "\n"


def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def load(path: Path) -> Element:
    return ElementTree.parse(path).getroot()


def linked_in_body(article: Element) -> set[str]:
    """The ids of the references that an `<xref>` in the body points to."""
    return {target for _, targets in _citing_xrefs(article) for target in targets}


def cites_by_superscript(article: Element) -> bool:
    raised = {inner for sup in article.iter("sup") for inner in sup.iter("xref")}
    xrefs = [xref for xref, _ in _citing_xrefs(article)]
    return sum(xref in raised or xref.find("sup") is not None for xref in xrefs) * 2 > len(xrefs)


def flatten(article: Element) -> FlatPaper:
    """The body without its floats, and the reference list. Ranges are expanded in the list's order."""
    refs = article.findall("back//ref")
    order = [ref.get("id", "") for ref in refs]
    xrefs = _citing_xrefs(article)
    is_numeric = sum(bool(re.fullmatch(r"\W*\d{1,3}\W*", _text(xref))) for xref, _ in xrefs) * 2 > len(xrefs)
    flat = FlatPaper(_text(article.find("front//article-title")))
    for position, ref in enumerate(refs, 1):
        label = _text(ref.find("label")) or (str(position) if is_numeric else "")
        flat.entries[ref.get("id", "")] = f"{label}{'.' if label.isdigit() else ''} {_spaced(ref)}".strip()

    text, spans = _body_text(article, dict(xrefs))
    flat.paragraphs = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    previous_end, previous_target, count = 0, None, 0
    for start, end, targets in spans:
        targets = [target for target in targets if target in order]
        first = count + len(letters_and_digits(text[previous_end:start]))
        count = first + len(letters_and_digits(text[start:end]))
        if targets and previous_target and BETWEEN_RANGE_ENDS.fullmatch(text[previous_end:start]):
            targets = order[order.index(previous_target) + 1 : order.index(targets[0])] + targets
        elif len(targets) == 1 and (ends := RANGE_IN_ONE_TAG.fullmatch(text[start:end])):
            targets = order[order.index(targets[0]) :][: int(ends[2]) - int(ends[1]) + 1]
        flat.mentions += [Mention(target, first, count) for target in targets]
        previous_end, previous_target = end, targets[-1] if targets else None
    return flat


def _citing_xrefs(article: Element) -> list[tuple[Element, list[str]]]:
    ids = {ref.get("id") for ref in article.iter("ref")}
    xrefs = article.findall("body//xref")
    found = [(xref, [target for target in xref.get("rid", "").split() if target in ids]) for xref in xrefs]
    return [(xref, targets) for xref, targets in found if targets]


def _body_text(article: Element, targets_of: dict[Element, list[str]]) -> tuple[str, list[tuple[int, int, list[str]]]]:
    text = ""
    spans = []

    def walk(element: Element) -> None:
        nonlocal text
        edge = "\n" if element.tag in ("p", "title") else ""
        text += edge
        start = len(text)
        text += (element.text or "").replace("\n", " ")
        for child in element:
            if child.tag not in FLOATS | NO_TEXT:
                walk(child)
            text += (child.tail or "").replace("\n", " ")
        if element in targets_of:
            spans.append((start, len(text), targets_of[element]))
        text += edge

    for body in article.findall("body"):
        walk(body)
    return text, spans


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _spaced(element: Element) -> str:
    """A reference's text. Where the file has no punctuation between fields, none is added."""
    text = element.text or ""
    for child in element:
        if child.tag not in NO_TEXT:
            text += ("" if child.tag in STYLING or text.endswith(("(", "–", "-")) else " ") + _spaced(child)
        text += child.tail or ""
    return " ".join(text.split())
