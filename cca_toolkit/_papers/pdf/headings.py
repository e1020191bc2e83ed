"""Finds the headings among the stacks, and how deep each lies."""

import re
from collections import Counter
from typing import NamedTuple

from cca_toolkit._papers.outline import is_customary, split_number
from cca_toolkit._papers.pdf.lines import CELL_BREAK, PrintedLine, is_bold, is_italic
from cca_toolkit._papers.pdf.run_in_headings import cut_named_heading
from cca_toolkit._papers.pdf.stacks import BodyType, Role, Stack, caption_kind, has_words, same_size
from cca_toolkit._papers.text_lines import ends_sentence, joined
from cca_toolkit._papers.text_references import heads_list

_MOST_LINES = 4
_WORDS_OF_SENTENCE = 8
_LONGEST_HEADING = 200
_LETTER_SPACED = re.compile(r"(?:[^\W\d_] ){4,}[^\W\d_]")
_ORNAMENT = re.compile(r"\A[■▪●•◆§\s]+")
_APPENDIX_LETTER = re.compile(r"([A-H])\s+(?=[A-Z])")
_NOT_IN_HEADINGS = re.compile(r"[@=©←]|https?:|[,;]\Z|\A(?:\d+|Input|Output|Require|Ensure):")
_MAIN_SECTION = re.compile(r"(?i)introduction|(?:\w+\sand\s)?methods?|results(?:\sand\s\w+)?|discussion")


class _Type(NamedTuple):
    """Sorts from the least to the most prominent."""

    size: float
    is_capitals: bool
    is_bold: bool
    is_upright: bool


def number_and_title(heading: Stack) -> tuple[str | None, str]:
    text = _ORNAMENT.sub("", " ".join(joined(heading.lines).split()))
    if letter := _APPENDIX_LETTER.match(text):
        # `A Study of Dunes` has no more than a space after its first word.
        runs = heading.first.runs
        if len(runs) > 1 and runs[0].text == letter[1]:
            return letter[1], text[letter.end() :]
    number, title = split_number(text)
    return number, title.replace(" ", "") if _LETTER_SPACED.fullmatch(title) else title


def with_headings(stacks: list[Stack], body: BodyType) -> list[Stack]:
    """The stacks, with each heading cut off as a stack of its own and given its role."""
    parts = [part for stack in stacks for part in _cut_after_heading(stack, body)]
    candidates = [
        (stack, following)
        for stack, following in zip(parts, [*parts[1:], None], strict=True)
        if _may_be_heading(stack, body)
    ]
    proven = Counter(_type_of(stack) for stack, following in candidates if _opens_body_text(following, body))
    for stack, following in reversed(candidates):
        number, title = number_and_title(stack)
        has_text = following is not None and (following.role is Role.HEADING or following.is_prose(body))
        if following and not has_text and not following.first.is_row and following.role is None:
            # Declarations at the end are often a few words long.
            has_text = abs(following.left - stack.left) < 2 * body.size and ends_sentence(following.text)
        is_known = is_customary(title) or heads_list(title)
        is_large = stack.first.size > body.size * 1.05
        if (
            _opens_body_text(following, body)
            or (is_known and (has_text or is_large or number))
            or (proven[_type_of(stack)] > 1 and (has_text or is_large or number))
            or (following and following.role is Role.HEADING and (number or is_large))
        ):
            stack.role = Role.HEADING
    return parts


def set_levels(headings: list[Stack]) -> None:
    """The type of the sections that all papers have is the first level, and each plainer type is one deeper."""
    main = Counter(_type_of(stack) for stack in headings if _MAIN_SECTION.fullmatch(number_and_title(stack)[1]))
    types = Counter(map(_type_of, headings))
    top = max(main or [each for each, count in types.items() if count > 1] or types, default=None)
    lower = sorted((each for each in types if top and each < top), reverse=True)
    for stack in headings if lower else ():
        stack.level = lower.index(_type_of(stack)) + 2 if _type_of(stack) in lower else 1


def _type_of(stack: Stack) -> _Type:
    line = stack.first
    is_capitals = line.text.isupper() and len(line.text) > 5
    return _Type(round(line.size * 2) / 2, is_capitals, is_bold(line.font), not is_italic(line.font))


def _stands_out(line: PrintedLine, body: BodyType) -> bool:
    if line.size > body.size * 1.05 or (line.text.isupper() and line.size > body.size * 0.75):
        return True
    in_body_font = sum(len(run.text) for run in line.runs if run.font == body.font and any(map(str.isalpha, run.text)))
    return in_body_font * 8 < len(line.text) and line.size > body.size * 0.78


def _cut_after_heading(stack: Stack, body: BodyType) -> list[Stack]:
    lines = stack.lines
    if heading := cut_named_heading(lines[0]):
        return [Stack([heading], Role.HEADING), stack]
    count = 1
    while count < len(lines) and lines[count].font == lines[0].font and _stands_out(lines[count], body):
        count += 1
    is_named = len(lines) > 1 and not lines[0].is_full and is_customary(split_number(lines[0].text)[1])
    count = 1 if is_named else count
    if count == len(lines) or caption_kind(lines[0]) or lines[count].text[0].islower():
        return [stack]
    head, rest = Stack(lines[:count]), Stack(lines[count:])
    is_whole = is_named or not any(run.font == rest.first.font != lines[0].font for run in head.lines[-1].runs[-1:])
    return [head, *_cut_after_heading(rest, body)] if is_whole and _may_be_heading(head, body) else [stack]


def _may_be_heading(stack: Stack, body: BodyType) -> bool:
    if stack.role or len(stack.lines) > _MOST_LINES or caption_kind(stack.first):
        return False
    number, title = number_and_title(stack)
    if not (2 < len(title) < _LONGEST_HEADING and has_words(title)) or _NOT_IN_HEADINGS.search(title):
        return False
    if stack.first.is_row and not (number and stack.first.text.count(CELL_BREAK) == 1):
        return False
    if is_customary(title) or heads_list(title):
        return title[0].isupper()
    is_sentence = title.endswith(".") and (len(title.split()) > _WORDS_OF_SENTENCE or not is_bold(stack.first.font))
    if is_sentence or title[:4].islower() or not title[0].isalnum():
        return False
    is_small_capitals = len({run.size for run in stack.first.runs}) > 1 and title.isupper()
    if is_small_capitals or all(_stands_out(line, body) for line in stack.lines):
        return True
    # In plain type only its number shows a heading, and `2.` may be that of a list's item.
    is_short = len(stack.lines) == 1 and len(title.split()) <= _WORDS_OF_SENTENCE and title[-1] != ":"
    is_short = is_short and same_size(stack.first.size, body.size)
    return is_short and number is not None and ("." in number or not stack.first.text.startswith(f"{number}."))


def _opens_body_text(stack: Stack | None, body: BodyType) -> bool:
    if stack is None or not same_size(stack.first.size, body.size) or caption_kind(stack.first):
        return False
    return (
        stack.is_prose(body)
        and not stack.first.text[:4].islower()
        and any(line.font == body.font for line in stack.lines)
    )
