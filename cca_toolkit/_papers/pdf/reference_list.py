"""Finds the reference lists by heading and type, and has them cut into entries."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.outline import is_customary
from cca_toolkit._papers.pdf.entry_shapes import mark_gaps, mark_indents
from cca_toolkit._papers.pdf.headings import number_and_title
from cca_toolkit._papers.pdf.lines import PrintedLine, spaced_text
from cca_toolkit._papers.pdf.stacks import Role, Stack, same_size
from cca_toolkit._papers.pdf.unheaded_list import first_line_of_unheaded_list
from cca_toolkit._papers.reference_fields import split_label, starts_with_authors, starts_with_people
from cca_toolkit._papers.text_entries import entries_in, entry_lines, is_dated
from cca_toolkit._papers.text_lines import joined, mark_broken_words
from cca_toolkit._papers.text_references import heads_list, reads_as_list

_LINES_WITHOUT_DATE = 12
_MOST_STACKS_PASSED_OVER = 400
_MOST_STACKS_BEFORE_LIST = 6
_LINES_OF_PARAGRAPH = 4
_APPENDIX = re.compile(r"(?i)appendi|annex|supplement")


@dataclass(slots=True)
class ListedEntry:
    """An entry and the line on which it begins."""

    entry: Entry
    line: PrintedLine


def take_references(stacks: list[Stack], vocabulary: Counter[str]) -> list[ListedEntry]:
    """Gives the stacks of the lists their role."""
    groups = _take_lists(stacks, None, vocabulary)
    if not groups and (first_line := first_line_of_unheaded_list(stacks)):
        groups = _take_lists(stacks, _stack_opening_with(first_line, stacks), vocabulary)

    texts = [" ".join(joined(group).split()) for group in groups]
    listed: list[ListedEntry] = []
    place = 0
    for entry in entries_in(texts):
        # The parts of an entry, and entries that ran together, come from one group.
        is_in_next = place + 1 < len(texts) and (entry.reference.raw or "") in texts[place + 1]
        if listed and entry.part <= "a" and is_in_next:
            place += 1
        listed.append(ListedEntry(entry, groups[place][0]))
    _tell_numberings_apart([each.entry for each in listed])
    return listed


def _tell_numberings_apart(entries: list[Entry]) -> None:
    """The third entry of the second list that counts from 1 has the id `2.3`."""
    for before, entry in pairwise(entries):
        entry.numbering = before.numbering + (entry.label == "1" and before.label != "1")
        if entry.numbering:
            entry.reference.id = f"{entry.numbering + 1}.{entry.reference.id}"


def _take_lists(stacks: list[Stack], unheaded: Stack | None, vocabulary: Counter[str]) -> list[list[PrintedLine]]:
    """The lines of each entry."""
    groups: list[list[PrintedLine]] = []
    for index, stack in enumerate(stacks):
        if stack.role is Role.REFERENCES:
            continue
        if len(stack.lines) == 1 and heads_list(number_and_title(stack)[1]):
            if found := _take_list(stacks, _first_entry(stacks, index + 1), vocabulary):
                stack.role = Role.REFERENCES
                groups += found
        elif stack is unheaded or (groups and _continues_numbering(groups[-1][0], stack)):
            groups += _take_list(stacks, index, vocabulary)
    return groups


def _continues_numbering(last_start: PrintedLine, stack: Stack) -> bool:
    """Some journals print the references of the methods later, numbered on."""
    last = _label(last_start)
    is_next = last.isdecimal() and _label(stack.first) == str(int(last) + 1)
    return is_next and same_size(stack.first.size, last_start.size)


def _stack_opening_with(line: PrintedLine, stacks: list[Stack]) -> Stack:
    """Cuts a stack in two if need be."""
    index, stack = next(
        (index, stack) for index, stack in enumerate(stacks) if any(each is line for each in stack.lines)
    )
    if above := next(place for place, each in enumerate(stack.lines) if each is line):
        stacks[index : index + 1] = [Stack(stack.lines[:above], stack.role), Stack(stack.lines[above:])]
    return stacks[index + bool(above)]


def _take_list(stacks: list[Stack], start: int, vocabulary: Counter[str]) -> list[list[PrintedLine]]:
    members = _members(stacks, start)
    # Copies, in case they prove to be no list.
    lines = [replace(line, text=spaced_text(line), runs=[]) for stack in members for line in stack.lines]
    mark_indents(lines)
    mark_gaps(lines)
    cut = entry_lines(list(lines))
    if not reads_as_list(cut):
        return []
    mark_broken_words(lines, vocabulary)
    for stack in members:
        stack.role = Role.REFERENCES
    return cast(list[list[PrintedLine]], cut)


def _ends_list(heading: Stack, members: list[Stack]) -> bool:
    """Entries may open with a line in bold, which looks like a heading."""
    title = number_and_title(heading)[1]
    if is_customary(title) or heads_list(title) or _APPENDIX.match(title):
        return True
    if not members:
        return False
    is_in_list_size = same_size(heading.first.size, members[0].first.size)
    return not (is_in_list_size and (_may_open_entry(heading) or not heading.first.after_blank))


def _may_open_entry(stack: Stack) -> bool:
    return stack.first.is_full or is_dated(stack.text) or starts_with_people(split_label(stack.text)[1])


def _members(stacks: list[Stack], start: int) -> list[Stack]:
    """The stacks in the list's size, up to a heading or other matter. Floats and footnotes are passed over."""
    members: list[Stack] = []
    passed_over = undated_lines = 0
    float_page = None
    for index in range(start, len(stacks)):
        stack, line = stacks[index], stacks[index].first
        if stack.role is Role.HEADING and _ends_list(stack, members):
            break
        has_date = is_dated(stack.text)
        float_page = line.page if stack.role is Role.CAPTION else float_page
        is_fragment = line.is_row or (len(stack.lines) == 1 and undated_lines > 1)
        is_cell = line.page == float_page and is_fragment and not has_date
        if stack.role is Role.CAPTION or is_cell or (members and not same_size(line.size, members[0].first.size)):
            passed_over += 1
        elif passed_over and not has_date and len(stack.lines) > _LINES_OF_PARAGRAPH:
            break
        else:
            members.append(stack)
            passed_over = 0
            undated_lines = 0 if has_date or _label(line) else undated_lines + len(stack.lines)
        if undated_lines > _LINES_WITHOUT_DATE or passed_over > _MOST_STACKS_PASSED_OVER:
            break
    return _without_trailing_matter(members)


def _first_entry(stacks: list[Stack], start: int) -> int:
    """A subheading, a note to the reader or a footnote may stand between the heading and the list."""
    for index, stack in enumerate(stacks[start : start + _MOST_STACKS_BEFORE_LIST], start):
        if stack.role is Role.HEADING and _ends_list(stack, []):
            break
        opening = joined(stack.lines[:_LINES_OF_PARAGRAPH])
        is_first_label = split_label(opening)[0] == "1" and not stack.first.opens_raised
        if is_first_label or starts_with_authors(split_label(opening)[1]):
            is_in_list = [
                same_size(each.first.size, stack.first.size) and is_dated(each.text) for each in stacks[start:index]
            ]
            return start + is_in_list.index(True) if any(is_in_list) else index
    return start


def _label(line: PrintedLine) -> str:
    return split_label(spaced_text(line))[0] or ""


def _without_trailing_matter(members: list[Stack]) -> list[Stack]:
    """Publishers add notes and licences in the list's own type, after a blank."""
    is_labelled = any(_label(stack.first) for stack in members[:1])

    def holds_entry(stack: Stack) -> bool:
        if is_labelled:
            return any(map(_label, stack.lines))
        return any(
            starts_with_authors(joined(stack.lines[index : index + _LINES_OF_PARAGRAPH]))
            for index in range(len(stack.lines))
        )

    end = len(members)
    while end > 1 and not holds_entry(members[end - 1]):
        end -= 1
    while end < len(members) and _runs_on(members[end - 1].lines[-1], members[end].first):
        end += 1
    return members[:end]


def _runs_on(above: PrintedLine, line: PrintedLine) -> bool:
    is_open = not above.text.endswith(".")
    if line.after_blank and line.column == above.column:
        return is_open and line.text[0].islower()
    return above.is_full or is_open or line.text[0].islower()
