"""Tells the front matter from the abstract and the text."""

import re
from itertools import pairwise, takewhile

from cca_toolkit._papers.outline import is_customary
from cca_toolkit._papers.pdf.citing_work import INSTITUTION, citing_work, family_names, find_title
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.stacks import BodyType, Role, Stack, same_size, share_of_small_words
from cca_toolkit._papers.text_lines import ends_sentence
from cca_toolkit._records import Work

_PAGES_OF_FRONT_MATTER = 3
_LONGEST_ABSTRACT = 4000
_MOST_TEXT_BEFORE_ABSTRACT = 1200
_MOST_LINES_OF_KEYWORDS = 8
_ABSTRACT = re.compile(r"(?i)abstract[.:]?|summary[.:]?")
_KEYWORDS = re.compile(r"(?i:key\s?words?(?:\sand\sphrases)?|index\sterms|ccs\sconcepts)(?:\s?[:.—–-]|\s[A-Z•]|\Z)")
_HOW_TO_CITE = re.compile(r"(?i)(?:how to|please|to) cite this|cite this article|acm reference format")
_INTRODUCTION = re.compile(r"(?i)introduction|main(?:\stext)?")
_IMPRINT = re.compile(
    r"""©|@|\b(?:Copyright|Creative\sCommons|[Aa]ll\srights\sreserved|Correspond(?:ence|ing\sauthor)|Received:?\s\d
    |Citation:|cite\sthis|Funding:|Data\s[Aa]vailability|Competing\sinterests|Permission\sto\smake|contributed\sequally)""",
    re.VERBOSE,
)


def take_front_matter(stacks: list[Stack], body: BodyType, stated_title: str, running_heads: list[str]) -> Work:
    """Marks the abstract, and leaves out the title, names and imprint, whose raised numbers cite nothing."""
    last_page = stacks[0].first.page + _PAGES_OF_FRONT_MATTER
    opening = list(takewhile(lambda stack: stack.first.page < last_page, stacks))
    page = stacks[0].first.page
    first_page = [stack for stack in opening if stack.first.page == page]
    title = find_title(first_page, body, stated_title)
    after_title = opening.index(title[-1]) + 1 if title else 0
    start = _start_of_text(opening, after_title, body)
    for stack in opening[:start]:
        stack.role = Role.LEFT_OUT
    _mark_abstract(stacks[start:], body)
    for before, stack in pairwise([stacks[0], *opening]):
        is_keywords = _opens_keywords(stack) or (_KEYWORDS.fullmatch(before.text.rstrip(":")) and stack.role is None)
        if (is_keywords and len(stack.lines) <= _MOST_LINES_OF_KEYWORDS) or (
            stack.first.page == page and stack.role is not Role.ABSTRACT and _is_imprint(stack, body)
        ):
            stack.role = Role.LEFT_OUT

    for stack in stacks:
        if _HOW_TO_CITE.match(stack.first.text):
            stack.role = Role.LEFT_OUT
    byline = [stack for stack in opening[after_title:start] if stack.first.page == page]
    margins = [stack for stack in first_page if stack.role is Role.LEFT_OUT and stack not in title]
    return citing_work(title, byline, margins, running_heads)


def _opens_keywords(stack: Stack) -> bool:
    return any(map(_KEYWORDS.match, [stack.first.text, *(run.text for run in stack.first.runs[:1])]))


def _is_imprint(stack: Stack, body: BodyType) -> bool:
    text = stack.text
    if same_size(stack.first.size, body.size):
        return len(stack.lines) < 5 and not text[0].islower() and _IMPRINT.search(text) is not None
    return _IMPRINT.search(text) is not None or (share_of_small_words(text) < 0.45 and bool(INSTITUTION.search(text)))


def _start_of_text(opening: list[Stack], after_title: int, body: BodyType) -> int:
    """At the abstract's heading, or else at the first customary heading or the first sentences."""
    titles = {stack: number_and_title(stack) for stack in opening[after_title:] if stack.role is Role.HEADING}
    text_before = 0
    for index, stack in enumerate(opening[after_title:], after_title):
        number, title = titles.get(stack, (None, ""))
        if _ABSTRACT.fullmatch(title):
            return index
        text_before += len(stack.text) if _is_sentences(stack, body) and same_size(stack.first.size, body.size) else 0
        # A short paper may end in a `Summary`.
        if number == "1" or _INTRODUCTION.fullmatch(title) or text_before > _MOST_TEXT_BEFORE_ABSTRACT:
            break
    for index, stack in enumerate(opening[after_title:], after_title):
        if stack in titles and (titles[stack][0] in ("1", "I") or is_customary(titles[stack][1])):
            return index
        if _is_sentences(stack, body):
            before = opening[index - 1]
            is_headed = before in titles and index - 1 > after_title and not family_names([before])[1:]
            return index - is_headed
    return after_title


def _is_sentences(stack: Stack, body: BodyType) -> bool:
    text = stack.text
    is_long_or_finished = len(stack.lines) > 2 or ends_sentence(text)
    return (
        is_long_or_finished
        and share_of_small_words(text) > 0.5
        and stack.is_prose(body)
        and not _is_imprint(stack, body)
    )


def _mark_abstract(stacks: list[Stack], body: BodyType) -> None:
    """An abstract runs in one size from its heading, or stands without one in a type of its own."""
    is_headed = bool(stacks) and stacks[0].role is Role.HEADING
    if not stacks or (is_headed and not _ABSTRACT.fullmatch(number_and_title(stacks[0])[1])):
        return
    taken: list[Stack] = []
    length = 0
    ends_at_heading = False
    for stack in stacks[is_headed:]:
        if stack.role is Role.HEADING and not taken:
            # A structured abstract: its parts are sections under it.
            return
        if stack.role is Role.HEADING or _opens_keywords(stack) or length > _LONGEST_ABSTRACT:
            ends_at_heading = length <= _LONGEST_ABSTRACT
            break
        if stack.role is None and (not taken or same_size(stack.first.size, taken[0].first.size)):
            is_elsewhere = bool(taken) and stack.first.column != taken[-1].first.column
            is_back_in_body_font = bool(taken) and stack.font == body.font != taken[0].font
            if (is_elsewhere or is_back_in_body_font) and ends_sentence(taken[-1].text):
                break
            taken.append(stack)
            length += len(stack.text)
        elif taken and ends_sentence(taken[-1].text):
            break
    if not taken:
        return
    stands_out = not same_size(taken[0].first.size, body.size) or taken[0].font != body.font
    if is_headed or stands_out:
        for stack in taken:
            stack.role = Role.ABSTRACT
            # With nothing to show where it ends, it is one paragraph.
            if not (ends_at_heading or stands_out) and ends_sentence(stack.text):
                break
