"""Finds the reference lists by heading and type, and shows the plain-text code their indents and gaps."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.outline import is_customary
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
        if (
            listed
            and entry.part <= "a"
            and any((entry.reference.raw or "") in text for text in texts[place + 1 : place + 2])
        ):
            place += 1
        listed.append(ListedEntry(entry, groups[place][0]))
    return listed


def _take_lists(stacks: list[Stack], unheaded: Stack | None, vocabulary: Counter[str]) -> list[list[PrintedLine]]:
    """The lines of each entry."""
    groups: list[list[PrintedLine]] = []
    for index, stack in enumerate(stacks):
        if stack.role is Role.REFERENCES:
            continue
        if len(stack.lines) == 1 and heads_list(number_and_title(stack)[1]):
            if found := _take_list(stacks, index + 1, vocabulary):
                stack.role = Role.REFERENCES
                groups += found
        elif stack is unheaded or (groups and _continues_numbering(groups[-1][0], stack)):
            groups += _take_list(stacks, index, vocabulary)
    return groups


def _continues_numbering(last_start: PrintedLine, stack: Stack) -> bool:
    """Some journals print the references of the methods later, numbered on."""
    last, label = split_label(last_start.text)[0] or "", split_label(spaced_text(stack.first))[0]
    return last.isdecimal() and label == str(int(last) + 1) and same_size(stack.first.size, last_start.size)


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
    lines = [line for stack in members for line in stack.lines]
    for line in lines:
        line.text = spaced_text(line)
    _mark_indents(lines)
    _mark_gaps(lines)
    in_order = iter(lines)
    cut = entry_lines(list(lines))
    if not reads_as_list(cut):
        return []
    mark_broken_words(lines, vocabulary)
    for stack in members:
        stack.role = Role.REFERENCES
    for _ in range(len(lines) - sum(map(len, cut))):
        next(in_order)
    return [[next(in_order) for _ in group] for group in cut]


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
        stack = stacks[index]
        line = stack.first
        if stack.role is Role.HEADING and _ends_list(stack, members):
            break
        if stack.role is Role.HEADING and not members and not _may_open_entry(stack):
            continue
        if stack.role is Role.CAPTION:
            float_page = line.page
        is_cell = (
            line.page == float_page
            and not is_dated(stack.text)
            and (line.is_row or len(stack.lines) < 2 < undated_lines)
        )
        if stack.role is Role.CAPTION or is_cell or (members and not same_size(line.size, members[0].first.size)):
            passed_over += 1
            if passed_over > _MOST_STACKS_PASSED_OVER:
                break
            continue
        if (
            passed_over
            and not any(map(is_dated, (each.text for each in stack.lines[:_LINES_WITHOUT_DATE])))
            and len(stack.lines) > 4
        ):
            break
        members.append(stack)
        passed_over = 0
        undated_lines = (
            0 if is_dated(stack.text) or split_label(spaced_text(line))[0] else undated_lines + len(stack.lines)
        )
        if undated_lines > _LINES_WITHOUT_DATE:
            break
    return _without_trailing_matter(members)


def _without_trailing_matter(members: list[Stack]) -> list[Stack]:
    """Publishers add notes and licences in the list's own type, after a blank."""
    is_labelled = bool(members) and split_label(spaced_text(members[0].first))[0] is not None

    def holds_entry(stack: Stack) -> bool:
        if is_labelled:
            return any(split_label(spaced_text(line))[0] for line in stack.lines)
        return any(starts_with_authors(joined(stack.lines[index : index + 4])) for index in range(len(stack.lines)))

    end = len(members)
    while end > 1 and not holds_entry(members[end - 1]):
        end -= 1
    while end < len(members) and not members[end].first.after_blank and _runs_on(members[end - 1], members[end]):
        end += 1
    return members[:end]


def _runs_on(stack: Stack, following: Stack) -> bool:
    return stack.lines[-1].is_full or not stack.lines[-1].text.endswith(".") or following.first.text[0].islower()


def _mark_indents(lines: list[PrintedLine]) -> None:
    """Each column has a margin of its own. One that holds only the rest of an entry is told by the other columns."""
    steps = [
        abs(line.left - above.left)
        for above, line in pairwise(lines)
        if above.column == line.column and 0.4 < abs(line.left - above.left) / line.size < 5
    ]
    if not steps:
        return
    hang = median(steps)
    columns = [list(column) for _, column in groupby(lines, key=lambda line: line.column)]
    margins = [min(line.left for line in column) for column in columns]
    inner_margins = set()
    for column, margin in zip(columns, margins, strict=True):
        for line in column:
            line.indent = int(line.left - margin > hang / 2)
            if line.indent:
                inner_margins.add(round(line.left))
    for column, margin in zip(columns, margins, strict=True):
        if not any(line.indent for line in column) and round(margin) in inner_margins:
            for line in column:
                line.indent = 1


def _mark_gaps(lines: list[PrintedLine]) -> None:
    """Where blanks part the entries, a short line ends none, and any column may open with a new one."""
    if sum(line.after_blank for line in lines) * 6 > len(lines):
        for above, line in pairwise(lines):
            line.after_blank |= above.column != line.column
            above.is_full = not line.after_blank
