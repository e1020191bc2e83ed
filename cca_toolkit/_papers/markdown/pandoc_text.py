"""From Pandoc's Markdown to paragraphs that cite by key."""

import re
from typing import Any

from markdown_it.token import Token

from cca_toolkit._errors import InputError
from cca_toolkit._papers.bibliographies.keyed_text import (
    CitedKey,
    CrossReference,
    Form,
    Formula,
    KeyedCitation,
    Paragraph,
    Piece,
    words_of,
)
from cca_toolkit._papers.bibliographies.page import Page
from cca_toolkit._papers.latex.numbering import kind_named_by
from cca_toolkit._papers.latex.typesetter import Typesetter
from cca_toolkit._papers.markdown.pandoc_rules import NestingError, pandoc_parser
from cca_toolkit._papers.markdown.syntax import KEY
from cca_toolkit._papers.outline import split_number

_FENCE_OR_COMMENT = re.compile(
    r"""(?P<code>^[ ]{0,3}(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ ]{0,3}(?P=fence)|\Z)|`[^`\n]{1,200}+`)
    |<!--(?s:.*?)(?:-->|\Z)|<(?P<element>script|style)\b(?s:.*?)(?:</(?P=element)>|\Z)|^:{3,}.*""",
    re.VERBOSE | re.MULTILINE,
)
_TABLE_CAPTION = re.compile(r"(?:[Tt]able)?:\s+")
_TABLE_RULE = re.compile(r"(?m)^ *(?:\+[-=:+]{5,}|-{3,}(?: +-{3,})+) *$")
_BETWEEN_CELLS = re.compile(r"\s*\|\s*|\s{2,}")
_CROSS_REFERENCE = re.compile(r"(?i:fig|tbl|eq|sec|lst|thm)[:-]")
_NAMES_ITS_KIND = re.compile(r"(?i:fig(?:ure)?|table|eq(?:uation)?|section|listing)s?\.?\s\(?\Z")
_BREAKING_ELEMENT = re.compile(r"</?(?:br|p|div|li|td|th|tr)\b")
_DASHES = re.compile(r"-{2,3}")


class PandocText:
    def __init__(self, name: str, typesetter: Typesetter) -> None:
        self._name = name
        self._typesetter = typesetter
        self._page = Page()
        self._parser = pandoc_parser()
        self._environment: dict[str, Any] = {}

    def read(self, body: str, abstract: str) -> list[Paragraph]:
        try:
            flow = self._page.open("abstract")
            self._blocks(self._parse(abstract))
            self._page.close(flow)
            self._blocks(self._parse(body))
        except NestingError as error:
            raise InputError(f"{self._name}: {error}.") from error
        return self._page.paragraphs

    def _parse(self, text: str) -> list[Token]:
        text = _FENCE_OR_COMMENT.sub(lambda found: found["code"] or "\n" * (found[0][0] == ":"), text)
        return self._parser.parse(text, self._environment)

    def _blocks(self, tokens: list[Token]) -> None:
        page, asides = self._page, []
        for index, token in enumerate(tokens):
            if token.type in ("table_open", "footnote_reference_open"):
                asides.append(page.open("table" if token.type == "table_open" else "footnote"))
            elif token.type in ("table_close", "footnote_reference_close"):
                page.close(asides.pop())
            elif token.type == "tr_close":
                page.end_paragraph()
            elif token.type == "inline":
                self._block(token, tokens[index - 1])
            elif token.type == "code_block" and _TABLE_RULE.search(token.content):
                self._ruled_table(token.content)

    def _block(self, inline: Token, opener: Token) -> None:
        page = self._page
        if opener.type == "heading_open":
            pieces = self._captured(inline.children or [])
            page.add_heading(int(opener.tag[1]), pieces, split_number(words_of(pieces))[1])
        elif opener.tag in ("td", "th"):
            page.add(" | " if page.flow.paragraph else "")
            self._inline(inline.children or [])
        elif caption := _TABLE_CAPTION.match(inline.content):
            self._aside("caption", self._parse_inline(inline.content[caption.end() :]))
        elif _TABLE_RULE.search(inline.content):
            self._ruled_table(inline.content)
        else:
            self._inline(inline.children or [])
            page.end_paragraph()

    def _ruled_table(self, source: str) -> None:
        """A grid table, or one whose columns are set by spaces. Each line is taken for a row."""
        flow = self._page.open("table")
        for line in _TABLE_RULE.sub("", source).splitlines():
            self._inline(self._parse_inline(" | ".join(filter(None, _BETWEEN_CELLS.split(line.strip())))))
            self._page.end_paragraph()
        self._page.close(flow)

    def _parse_inline(self, source: str) -> list[Token]:
        return self._parser.parseInline(source, self._environment)[0].children or []

    def _aside(self, place: str, tokens: list[Token], is_captured: bool = False) -> list[Piece]:
        flow = self._page.open(place, is_captured)
        self._inline(tokens)
        return self._page.close(flow)

    def _captured(self, tokens: list[Token]) -> list[Piece]:
        return self._aside("body", tokens, is_captured=True)

    def _inline(self, tokens: list[Token]) -> None:
        is_figure = not any(token.type == "text" and token.content.strip() for token in tokens)
        for token in tokens:
            if token.type == "image":
                # The description of an icon within a line is no caption.
                if is_figure or "@" in token.content:
                    self._aside("caption", token.children or [])
            elif token.type == "footnote_ref" and "label" not in token.meta:
                self._aside("footnote", self._environment["footnotes"]["list"][token.meta["id"]].pop("tokens", []))
            else:
                for piece in self._pieces(token):
                    self._page.add(piece)

    def _pieces(self, token: Token) -> list[Piece]:
        if token.type in ("text", "text_special"):
            return [_DASHES.sub(lambda dashes: "–" if len(dashes[0]) == 2 else "—", token.content)]
        if token.type in ("code_inline", "formula"):
            return [Formula(token.content)]
        if token.type == "tex":
            return self._typesetter.pieces_of(token.content)
        if token.type == "span":
            return self._captured(self._parse_inline(token.content))
        if token.type in ("citation", "narrative_citation"):
            return self._citation(token.content, Form.PARENTHETICAL if token.type == "citation" else Form.NARRATIVE)
        return [" "] if token.type.endswith("break") or _BREAKING_ELEMENT.match(token.content) else []

    def _citation(self, source: str, form: Form) -> list[Piece]:
        """Semicolons part the keys' notes. Where there is none, all that stands between two keys follows the first."""
        keys = list(KEY.finditer(source))
        edges = [0, *(edge for key in keys for edge in key.span()), len(source)]
        gaps = [source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        suffixes = [gap.rpartition(";")[0] if ";" in gap else gap for gap in gaps[1:-1]] + gaps[-1:]
        prefixes = gaps[:1] + [gap.rpartition(";")[2] if ";" in gap else "" for gap in gaps[1:-1]]
        cited = [
            CitedKey(key["braced"] or key["plain"], self._note(prefix), self._note(suffix), bool(key["omits_authors"]))
            for key, prefix, suffix in zip(keys, prefixes, suffixes, strict=False)
        ]
        labels = [item for item in cited if _CROSS_REFERENCE.match(item.key)]
        works = [item for item in cited if not _CROSS_REFERENCE.match(item.key)]
        pieces = [piece for index, label in enumerate(labels) for piece in self._cross_reference(label, index)]
        if form is Form.NARRATIVE and works and works[0].omits_authors:
            form = Form.PARENTHETICAL
        return [*pieces, KeyedCitation(form, works)] if works else pieces

    def _note(self, source: str) -> list[Piece]:
        return self._captured(self._parse_inline(source)) if source.strip(" ,\n") else []

    def _cross_reference(self, label: CitedKey, index: int) -> list[Piece]:
        """`@fig:dunes` names a figure, to pandoc-crossref and to Quarto."""
        before = self._page.flow.paragraph.pieces[-3:] if self._page.flow.paragraph else []
        is_named = index or label.omits_authors or _NAMES_ITS_KIND.search(f"{words_of(before)[-20:]} ")
        kind = "" if is_named else f"{kind_named_by(label.key)} "
        return [", " if index else kind, CrossReference(label.key.lower())]
