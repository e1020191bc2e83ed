"""Plain text, hard-wrapped or a paragraph a line, and the Markdown of PDF converters."""

import re
import unicodedata

from cca_toolkit._papers.draft import Block, Draft
from cca_toolkit._papers.markdown_marks import INLINE_FORMULA, without_inline_marks
from cca_toolkit._papers.outline import Outline, is_customary, setting_under, split_number
from cca_toolkit._papers.paper import Setting
from cca_toolkit._papers.reference_fields import find_doi
from cca_toolkit._papers.text_lines import Line, ends_sentence, is_caption, is_heading, joined, lines_of
from cca_toolkit._papers.text_references import take_reference_lists
from cca_toolkit._records import Work

_TYPESETTING = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u00ad": "", "\u200b": "", "\ufeff": ""}
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]{1,2}(?:\s|(?=[A-Z][a-z]|http))|\[\^\w+\]:")
_RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)\s?[:.—–]\s*(?=\w)")
_RUN_IN_REFERENCES = re.compile(r"(?:References|REFERENCES)(?<![a-z,] .{10}):? +(?=(?:\[1\]|1\.) [A-Z])")
_LONGEST_TITLE = 300
_LINES_OF_FRONT_MATTER = 25


def read_plain_text(text: str, has_title: bool = True) -> Draft:
    for printed, plain in _TYPESETTING.items():
        text = text.replace(printed, plain)
    text = _RUN_IN_REFERENCES.sub("\n\nReferences\n\n", without_inline_marks(unicodedata.normalize("NFC", text)))
    lines, entries = take_reference_lists(lines_of(text))
    title_lines = _title_lines(lines) if has_title else []
    front_matter = (line.text for line in lines[:_LINES_OF_FRONT_MATTER] if len(line.text) < 160 and not line.is_full)
    work = Work(title=joined(title_lines) or None, doi=next(filter(None, map(find_doi, front_matter)), None))
    return Draft(work, _blocks(lines[len(title_lines) :]), entries)


def _title_lines(lines: list[Line]) -> list[Line]:
    """The opening lines, unless they are a section's heading or a sentence."""
    count = 1
    while count < len(lines) and lines[count - 1].is_full and not is_heading(lines, count):
        count += 1
    number, title = split_number(joined(lines[:count]))
    is_prose = len(title) > _LONGEST_TITLE or (ends_sentence(title) and not title.endswith("?")) or "[" in title
    return [] if len(lines) <= count or number or is_customary(title) or is_prose else lines[:count]


def _blocks(lines: list[Line]) -> list[Block]:
    outline = Outline()
    paragraphs: list[tuple[Setting, list[Line]]] = []
    current: list[Line] = []
    prose: list[Line] = []
    for index, line in enumerate(lines):
        if is_heading(lines, index):
            number, title = split_number(line.text)
            outline.enter(title, number, line.level)
            paragraphs.append((Setting(outline.path[:-1], "heading", index + 1), [line]))
            current, prose = [], []
        elif current and _runs_on(current[-1], line):
            current.append(line)
        elif prose and line.text[0].islower() and not ends_sentence(prose[-1].text):
            # A page break, perhaps with a footnote or a float in it, cut the sentence in two.
            current = prose
            current.append(line)
        else:
            setting, current = _setting(line, outline.path, index), [line]
            paragraphs.append((setting, current))
            prose = prose if setting.aside else current
    return [_block(joined(its_lines), setting) for setting, its_lines in paragraphs]


def _runs_on(before: Line, line: Line) -> bool:
    if line.after_blank or line.is_bullet or line.text.startswith("|") or before.text.startswith("|"):
        return False
    return not (ends_sentence(before.text) and (not before.is_full or is_caption(line)))


def _setting(line: Line, section: tuple[str, ...], index: int) -> Setting:
    if _RUN_IN_ABSTRACT.match(line.text):
        return Setting(("Abstract",), "abstract")
    if line.text.startswith("|"):
        return Setting(section, "table", index + 1)
    if is_caption(line):
        return Setting(section, "caption", index + 1)
    if _FOOTNOTE.match(line.text):
        return Setting(section, "footnote", index + 1)
    return setting_under(section)


def _block(text: str, setting: Setting) -> Block:
    if setting.place == "footnote":
        text = _FOOTNOTE.sub("", text, count=1).lstrip()
    return Block(text, setting, formulas=[formula.span() for formula in INLINE_FORMULA.finditer(text)])
