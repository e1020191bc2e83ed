"""JATS and its NLM forerunners, as PubMed Central and most publishers serve them."""

import re
from dataclasses import replace
from itertools import count, islice

from cca_toolkit._papers.block_builder import BlockBuilder
from cca_toolkit._papers.draft import Block, Draft, Entry, Tag
from cca_toolkit._papers.jats_metadata import citing_work, entries_of
from cca_toolkit._papers.outline import split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.xml_parsing import Element, text_of
from cca_toolkit._text.patterns import word_set

_SECTIONS = word_set("sec app ack notes glossary abstract trans-abstract")
_IMPLIED_TITLES = {"ack": "Acknowledgements", "app": "Appendix", "abstract": "Abstract", "trans-abstract": "Abstract"}
_PLACE_OF_ASIDE = {
    **dict.fromkeys(("fig", "fig-group", "supplementary-material", "media", "chem-struct-wrap", "caption"), "caption"),
    **dict.fromkeys(("table-wrap", "table-wrap-group", "table", "array", "table-wrap-foot"), "table"),
    "fn": "footnote",
    "boxed-text": "box",
}
_PARAGRAPHS = word_set("p tr title list-item def-item disp-quote statement verse-group attrib speech")
_SPACED = word_set("break td th term def disp-formula verse-line list hr")
_FORMULAS = word_set("inline-formula disp-formula math tex-math")
_UNREAD = word_set(
    """label ref object-id alt-text long-desc permissions kwd-group sec-meta code preformat annotation annotation-xml
    journal-meta contrib-group"""
)
_MOST_TAGS_IN_RANGE = 100
_TEX_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)
_ENDS_IN_YEAR = re.compile(r"\d{4}[a-z]?\)?\Z")


def find_articles(root: Element) -> list[Element]:
    """The articles in a file, be it one or a wrapper such as `<pmc-articleset>`."""
    parts = {"front", "body", "back"}
    candidates = [root] if root.tag == "article" else root.iter("article")
    return [
        article
        for article in candidates
        if parts & {child.tag for child in article} and next(article.iter("para", "simple-para"), None) is None
    ]


def read_jats(article: Element) -> Draft:
    entries = entries_of(article)
    walker = _Walker(entries)
    walker.read_article(article, Setting())
    return Draft(citing_work(article), walker.blocks, entries)


class _Walker:
    """Takes an article's text in reading order. A float inside a paragraph comes out after that paragraph."""

    def __init__(self, entries: list[Entry]) -> None:
        self.blocks: list[Block] = []
        self._entry_at = {anchor: entry for entry in reversed(entries) for anchor in entry.anchors}
        self._aside_numbers = count(1)
        self._builder = BlockBuilder(Setting())
        self._floats: list[tuple[Element, Setting]] = []
        self._section_first_calling: dict[str, tuple[str, ...]] = {}
        self._targets_waiting: list[str] = []
        self._inline_depth = 0

    def read_article(self, article: Element, setting: Setting) -> None:
        for part in article:
            if part.tag in ("front", "front-stub"):
                for abstract in part.iter("abstract", "trans-abstract"):
                    place = "abstract" if setting.place == "body" else setting.place
                    self._read_apart(abstract, replace(setting, place=place, aside=next(self._aside_numbers)))
            elif part.tag in ("sub-article", "response"):
                title = text_of(next(part.iter("article-title"), None)) or "Sub-article"
                self.read_article(part, Setting((title,), "sub-article", next(self._aside_numbers)))
            elif part.tag in ("body", "back", "floats-group", "floats-wrap"):
                self._read_apart(part, setting)

    def _read_apart(self, element: Element, setting: Setting) -> None:
        """Reads an element into blocks of its own, and then goes on where it was."""
        outer = self._builder.setting
        self._end_block(setting)
        if element.tag in _SECTIONS:
            title = self._read_heading(element, setting) or _IMPLIED_TITLES.get(element.tag)
            self._end_block(replace(setting, section=(*setting.section, title)) if title else setting)
        self._read_content(element)
        self._end_block(outer)

    def _read_heading(self, section: Element, setting: Setting) -> str:
        title = section.find("title")
        if title is None:
            return ""
        self._end_block(Setting(setting.section, "heading", next(self._aside_numbers)))
        self._read_content(title)
        heading = split_number(self._builder.block().text)[1].rstrip(".:")
        is_abstract = section.tag == "abstract" and section.get("abstract-type") is None
        return "Abstract" if is_abstract else heading

    def _end_block(self, next_setting: Setting) -> None:
        if self._builder.length:
            self.blocks.append(self._builder.block())
            self._builder = BlockBuilder(next_setting)
        self._builder.setting = next_setting
        floats, self._floats = self._floats, []
        for element, setting in floats:
            self._read_apart(element, setting)

    def _read_content(self, parent: Element) -> None:
        self._builder.add(parent.text)
        for element in parent:
            tag = element.tag
            if tag in _UNREAD or (tag == "title" and (parent.tag in _SECTIONS or parent.tag == "ref-list")):
                pass
            elif tag in ("xref", "sup"):
                self._read_marked(element)
            elif tag in _FORMULAS:
                self._read_formula(element)
            elif tag in _PLACE_OF_ASIDE:
                self._floats.append((element, self._setting_of_aside(element)))
                if not self._builder.length and not self._inline_depth:
                    self._end_block(self._builder.setting)
            elif tag in _SECTIONS and not self._inline_depth:
                self._read_apart(element, self._builder.setting)
            elif tag in _PARAGRAPHS and not self._inline_depth:
                self._end_block(self._builder.setting)
                self._read_content(element)
                self._end_block(self._builder.setting)
            elif tag in ("td", "th"):
                self._builder.add(" | " if self._builder.length and (len(element) or text_of(element)) else None)
                self._read_inline(element)
            elif tag in _SPACED or tag in _PARAGRAPHS:
                self._builder.add(" ")
                self._read_content(element)
                self._builder.add(" ")
            else:
                self._read_content(element)
            self._builder.add(element.tail)

    def _setting_of_aside(self, element: Element) -> Setting:
        outer, place = self._builder.setting, _PLACE_OF_ASIDE[element.tag]
        if outer.place == "sub-article" or (outer.place == "table" and place == "footnote"):
            place = outer.place
        # Floats and notes kept at the end of the file belong to the section that first calls on them.
        section = outer.section or self._section_first_calling.get(element.get("id", ""), ())
        return Setting(section, place, next(self._aside_numbers))

    def _read_marked(self, element: Element) -> None:
        builder = self._builder
        start, superscripts = builder.length, len(builder.superscripts)
        kind = element.get("ref-type")
        targets = tuple(target.lstrip("#") for target in element.get("rid", "").replace(",", " ").split())
        cites = kind in ("bibr", "ref") or any(target in self._entry_at for target in targets)
        if cites and not _has_words(element):
            self._read_wordless_citation(element, targets)
            return
        # A footnote's mark is no part of the sentence, and would pass for a superscript citation.
        if cites or kind not in ("fn", "table-fn") or len(text_of(element)) > 3:
            self._read_inline(element)
        if cites:
            builder.tags.append(Tag(start, builder.length, (*self._targets_waiting, *targets)))
            self._targets_waiting.clear()
        elif element.tag == "sup":
            builder.superscripts.append((start, builder.length))
        else:
            del builder.superscripts[superscripts:]
            for target in targets:
                self._section_first_calling.setdefault(target, builder.setting.section)

    def _read_inline(self, element: Element) -> None:
        """Reads an element whose paragraphs, if it has any, must not break the block."""
        self._inline_depth += 1
        self._read_content(element)
        self._inline_depth -= 1

    def _read_wordless_citation(self, xref: Element, targets: tuple[str, ...]) -> None:
        """An arrow after a typed marker, the inside of a range, or an empty tag left for a stylesheet to fill."""
        builder, symbol = self._builder, text_of(xref)
        entries = [self._entry_at[target] for target in targets if target in self._entry_at]
        year = _ENDS_IN_YEAR.search(builder.ending())
        if year and (symbol or any(str(entry.reference.year) in year[0] for entry in entries)):
            builder.drop_pending_space()
            builder.tags.append(Tag(builder.length - len(year[0]), builder.length, targets))
            return
        if not symbol and _leads_to_printed_tag(xref):
            self._targets_waiting += targets
            return
        start = builder.length
        if not symbol and builder.tags and builder.tags[-1].end == start and builder.ending()[-1:].isdigit():
            builder.tags[-1].targets += targets
            return
        is_bracketed = builder.ending().endswith(("[", "(")) or (xref.tail or "").startswith(("]", ")"))
        builder.add(symbol or _marker_for(entries, is_bracketed))
        builder.tags.append(Tag(start, builder.length, targets))

    def _read_formula(self, formula: Element) -> None:
        builder = self._builder
        space = " " if formula.tag == "disp-formula" else None
        builder.add(space)
        start = builder.length
        math, tex = next(formula.iter("math"), None), next(formula.iter("tex-math"), None)
        if math is not None:
            builder.add("".join(text_of(token) for token in math.iter("mi", "mn", "mo", "mtext")))
        elif tex is not None:
            body = _TEX_BODY.search(text_of(tex))
            builder.add((body[1] if body else text_of(tex)).strip(" $"))
        else:
            self._read_inline(formula)
        builder.formulas.append((start, builder.length))
        builder.add(space)


def _has_words(element: Element) -> bool:
    return any(map(str.isalnum, text_of(element)))


def _leads_to_printed_tag(xref: Element) -> bool:
    """Whether only dashes, commas and other empty tags stand between this one and one that has text."""
    previous = xref
    for following in islice(xref.itersiblings(), _MOST_TAGS_IN_RANGE):
        if following.tag != "xref" or (previous.tail or "").strip(" \n,-–—"):
            return False
        if _has_words(following):
            return following.get("ref-type") == xref.get("ref-type")
        previous = following
    return False


def _marker_for(entries: list[Entry], is_bracketed: bool) -> str:
    if entries and all(entry.label for entry in entries):
        labels = ", ".join(entry.label or "" for entry in entries)
        return labels if is_bracketed else f"[{labels}]"
    return "; ".join(map(_author_year, entries))


def _author_year(entry: Entry) -> str:
    authors = entry.reference.authors or [entry.reference.id or "Anon."]
    names = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
    return f"{names}, {entry.reference.year or 'n.d.'}{entry.letter}"
