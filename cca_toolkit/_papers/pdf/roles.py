"""Tells the running text from captions, tables, footnotes and boxes."""

import re
from itertools import count, groupby

from cca_toolkit._papers.pdf.lines import PrintedLine
from cca_toolkit._papers.pdf.stacks import BodyType, Role, Stack, caption_kind, has_words, same_size
from cca_toolkit._papers.text_lines import ends_sentence

_NOTE_MARK = re.compile(r"[*∗⋆†‡§¶]|\d{1,3}[.)]?\s(?=[A-Z]|http)")
_WORD = re.compile(r"[^\W\d_]{3}")
_LEADS_TO_FLOAT = (" in", " see", "(see", " and", " of", " from")
_RUNNING_TEXT = (Role.BODY, Role.ABSTRACT, Role.REFERENCES)
_MOST_STACKS_COMPARED = 400


def mark_captions(stacks: list[Stack], body: BodyType) -> None:
    asides = count(1)
    last_body_line = ""
    for before, stack in zip([None, *stacks], stacks, strict=False):
        opens_in_body_font = any(run.font == body.font for run in stack.first.runs[:1])
        is_in_body_type = opens_in_body_font and same_size(stack.first.size, body.size)
        # `as shown in` + `Figure 3. The` may meet at the top of a column.
        if caption_kind(stack.first) and not (is_in_body_type and last_body_line.endswith(_LEADS_TO_FLOAT)):
            stack.role, stack.aside = Role.CAPTION, next(asides)
        elif before and before.role is Role.CAPTION and _is_title_under_label(before, stack):
            stack.role, stack.aside = Role.CAPTION, before.aside
        elif is_in_body_type:
            last_body_line = stack.lines[-1].text


def _is_title_under_label(label: Stack, stack: Stack) -> bool:
    is_close = label.first.column == stack.first.column and stack.first.y - label.first.y < 3 * stack.first.size
    return is_close and len(label.text) < 14 and caption_kind(label.first) is not None and not stack.first.is_row


def mark_text_and_asides(stacks: list[Stack], body: BodyType) -> None:
    """Gives a role to each stack that has none."""
    _mark_running_text(stacks, body)
    asides = count(max((stack.aside for stack in stacks), default=0) + 1)
    for _, group in groupby(stacks, key=lambda stack: stack.first.page):
        on_page = list(group)
        text = [stack for stack in on_page if stack.role in _RUNNING_TEXT][:_MOST_STACKS_COMPARED]
        captions = [stack for stack in on_page if stack.role is Role.CAPTION][:_MOST_STACKS_COMPARED]
        for before, stack in zip([None, *on_page], on_page, strict=False):
            if stack.role is None:
                stack.role, aside = _role_of_aside(stack, before, text, captions, body)
                stack.aside = 0 if stack.role is Role.BODY else aside or next(asides)


def opens_note(line: PrintedLine) -> bool:
    return line.opens_raised or _NOTE_MARK.match(line.text) is not None


def _mark_running_text(stacks: list[Stack], body: BodyType) -> None:
    """Prose of the body's size or larger, and the small print that a heading opens."""
    small_print: float | None = None
    last_text: Stack | None = None
    for before, stack in zip([None, *stacks], stacks, strict=False):
        size = stack.first.size
        if stack.role is Role.HEADING:
            small_print, last_text = None, stack
        if stack.role is not None or stack.first.is_row:
            continue
        is_prose = stack.is_prose(body)
        is_body_size = same_size(size, body.size) or (body.size < size < 1.25 * body.size and len(stack.lines) > 1)
        if before and before.role is Role.HEADING and not is_body_size and (is_prose or ends_sentence(stack.text)):
            small_print = size
        elif is_body_size and is_prose:
            small_print = None
        is_small_print = small_print and same_size(size, small_print) and not stack.first.opens_raised
        if (is_body_size or is_small_print) and (is_prose or _is_short_text(stack, before, last_text)):
            stack.role, last_text = Role.BODY, stack


def _is_short_text(stack: Stack, before: Stack | None, last_text: Stack | None) -> bool:
    """The end of a paragraph or an item of a list, rather than a cell, a label or a formula."""
    if last_text is None or not (has_words(stack.text) or stack.text.endswith((").", "]."))):
        return False
    above = last_text.lines[-1]
    if before is last_text and above.column == stack.first.column:
        return stack.left < last_text.left + 4 * above.size or ends_sentence(stack.text)
    return above.is_full and not ends_sentence(above.text) and ends_sentence(stack.text)


def _role_of_aside(
    stack: Stack, before: Stack | None, text: list[Stack], captions: list[Stack], body: BodyType
) -> tuple[Role, int]:
    """The role, and the number of the aside that the stack continues, if any."""
    in_line = [other for other in text if other.left < stack.right and stack.left < other.right]
    is_at_foot = bool(in_line) and all(other.first.y < stack.first.y for other in in_line)
    is_small = stack.first.size < body.size
    is_prose = stack.is_prose(body)
    follows_text = before is not None and before.role in (*_RUNNING_TEXT, Role.FOOTNOTE)
    reads_as_note = not stack.first.is_row and (opens_note(stack.first) or (is_prose and not captions))
    if is_at_foot and is_small and follows_text and reads_as_note:
        return Role.FOOTNOTE, 0
    if caption := _nearest_caption(stack, captions, in_line):
        if caption_kind(caption.first) is Role.TABLE:
            return Role.TABLE, caption.aside
        return (Role.CAPTION, caption.aside) if is_prose else (Role.LEFT_OUT, 0)
    if not is_prose:
        follows_table = before is not None and before.role is Role.TABLE
        is_table = (follows_table or len(stack.lines) > 1 or not in_line) and _WORD.search(stack.text)
        return (Role.TABLE, before.aside if before and follows_table else 0) if is_table else (Role.LEFT_OUT, 0)
    if is_at_foot and is_small:
        return Role.FOOTNOTE, 0
    # A quotation set smaller, between two paragraphs.
    if before and before.role is Role.BODY and before.first.column == stack.first.column and in_line:
        return Role.BODY, 0
    if not in_line and len(stack.lines) > 4 and stack.right - stack.left > 0.8 * body.width:
        # Small print that fills columns.
        return Role.BODY, 0
    return Role.BOX, before.aside if before and before.role is Role.BOX else 0


def _nearest_caption(stack: Stack, captions: list[Stack], text_in_line: list[Stack]) -> Stack | None:
    """Of those with no running text between them and the stack."""
    top = stack.first.y

    def distance(caption: Stack) -> float:
        across = max(0, caption.left - stack.right, stack.left - caption.right)
        down = max(0, top - caption.lines[-1].y, caption.first.y - stack.lines[-1].y)
        return across + down

    def is_parted(caption: Stack) -> bool:
        upper, lower = sorted((top, caption.first.y))
        return any(upper < other.first.y < lower and len(other.lines) > 2 for other in text_in_line)

    nearest = min(captions, key=distance, default=None)
    return None if nearest is None or is_parted(nearest) else nearest
