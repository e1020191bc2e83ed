"""Finds the reference lists in a plain text, under a heading or under none."""

import re

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.outline import is_customary, split_number
from cca_toolkit._papers.reference_fields import (
    split_label,
    starts_with_authors,
)
from cca_toolkit._papers.text_entries import entries_in, entry_lines, is_dated, may_end_entry
from cca_toolkit._papers.text_lines import Line, is_heading, joined
from cca_toolkit._text.segments import find_segments

_LIST_HEADING = re.compile(
    r"""(?:(?:list\sof\s|cited\s|supplementary\s|selected\s)?references?(?:\s(?:cited|list|and\snotes))?
    |notes\sand\sreferences|(?:selected\s)?bibliograph(?:y|ie)|(?:literature|works|sources)(?:\scited)?
    |cited\s(?:literature|works)|literatur(?:verzeichnis)?|références|referencias|referências|bibliograf[ií]a
    |r\se\sf\se\sr\se\sn\sc\se\ss)\s?[:.]?""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_LIST = re.compile(r"(?i:appendi|annex|supplement)|(?:Figure|Fig\.|Table)\s[A-Z]?\d+[.:]")
_PROSE = re.compile(r"\s(?:we|is|are|was|were|has|have|showed|found|that)\s")
_NARRATIVE_CITATION = re.compile(r"[^()]{0,80}\(\d{4}[a-z]?\),?\s[a-z]+\b")
_LONGEST_ENTRY = 2500
_MOST_LINES_BETWEEN_ENTRIES = 8
_MOST_WRAPPED_LINES_BETWEEN_ENTRIES = 40


def take_reference_lists(lines: list[Line]) -> tuple[list[Line], list[Entry]]:
    """The lines of the text proper, and the entries of its lists."""
    text_lines: list[Line] = []
    groups: list[list[Line]] = []
    index = 0
    while index < len(lines):
        end = _end_of_list(lines, index + 1) if heads_list(lines[index].text) else index
        found = entry_lines(lines[index + 1 : end])
        if reads_as_list(found):
            groups += found
            index = end
        else:
            text_lines.append(lines[index])
            index += 1
    if not groups and (place := unheaded_list(lines)):
        text_lines, groups = lines[: place.start] + lines[place.stop :], entry_lines(lines[place.start : place.stop])
    return text_lines, entries_in(list(map(joined, groups)))


def heads_list(text: str) -> bool:
    return len(text) < 40 and _LIST_HEADING.fullmatch(split_number(text)[1]) is not None and not text.islower()


def reads_as_list(groups: list[list[Line]]) -> bool:
    """Whether most of the first few groups of lines could be entries."""
    return bool(groups) and sum(_is_entry_like(joined(group)) for group in groups[:10]) * 2 >= len(groups[:10])


def unheaded_list(lines: list[Line]) -> range:
    """Where a list without a heading stands, if anywhere."""
    start = _start_of_unheaded_list(lines)
    return range(0) if start is None else range(start, _end_of_list(lines, start))


def _opens_entry(text: str) -> bool:
    return starts_with_authors(split_label(text)[1].removeprefix("a) ").removeprefix("(a) "))


def _is_entry_like(text: str) -> bool:
    labelled = split_label(text)[0] is not None
    return (
        _opens_entry(text)
        or (labelled and (text[0] == "[" or is_dated(text)))
        or ((labelled or is_dated(text)) and not _PROSE.search(text))
    )


def _end_of_list(lines: list[Line], start: int) -> int:
    """A list ends at a heading, or with its last entry if other text follows unannounced."""
    last_entry_line = start - 1
    for index in range(start, len(lines)):
        line = lines[index]
        runs_on = index > start and lines[index - 1].is_full
        if heads_list(line.text) or (line.level and not _opens_entry(line.text)):
            return index
        if not runs_on and _heads_other_matter(lines, index):
            return index
        if (runs_on and last_entry_line == index - 1) or (
            len(line.text) < _LONGEST_ENTRY and _is_entry_like(line.text)
        ):
            last_entry_line = index
        elif index - last_entry_line > _MOST_LINES_BETWEEN_ENTRIES:
            return last_entry_line + 1
    trailing = lines[last_entry_line + 1 :]
    return last_entry_line + 1 if trailing and (trailing[0].after_blank or len(trailing[0].text) > 200) else len(lines)


def _heads_other_matter(lines: list[Line], index: int) -> bool:
    text = lines[index].text
    return _AFTER_LIST.match(text) is not None or (is_customary(split_number(text)[1]) and is_heading(lines, index))


def _start_of_unheaded_list(lines: list[Line]) -> int | None:
    """The first line of the last and longest run of entries."""
    runs: list[list[int]] = []
    for index, line in enumerate(lines):
        may_open = index > 0 and (not lines[index - 1].is_full or may_end_entry(lines[index - 1].text))
        if may_open and _opens_entry(line.text) and _reads_as_entry(lines, index):
            if runs and _are_close(lines, runs[-1][-1], index):
                runs[-1].append(index)
            else:
                runs.append([index])
    longest = max(reversed(runs), key=len, default=[])
    if not longest or (len(longest) < 3 and len(lines) - longest[-1] > _MOST_LINES_BETWEEN_ENTRIES):
        return None
    start = longest[0]
    # A numbered list may begin with entries that name no person.
    while start and (label := split_label(lines[start].text)[0]) and label.isdecimal():
        if split_label(lines[start - 1].text)[0] != str(int(label) - 1):
            break
        start -= 1
    return start


def _are_close(lines: list[Line], earlier: int, later: int) -> bool:
    """Close enough for the lines between to be entries that name no person, wrapped or not."""
    if later - earlier > _MOST_WRAPPED_LINES_BETWEEN_ENTRIES:
        return False
    between = lines[earlier:later]
    ends = sum(not line.is_full for line in between)
    return ends <= _MOST_LINES_BETWEEN_ENTRIES and sum(bool(_PROSE.search(line.text)) for line in between) <= 3


def _reads_as_entry(lines: list[Line], index: int) -> bool:
    """Not `Ames (2011) showed that`, a line of authors under the title, or anything that itself cites."""
    end = index + 1
    while end < min(len(lines), index + _MOST_LINES_BETWEEN_ENTRIES) and lines[end - 1].is_full:
        end += 1
    text = joined(lines[index:end])
    if not is_dated(text) or _NARRATIVE_CITATION.match(text):
        return False
    return not any(s.start and not s.narrative and text[s.start] in "([" for s in find_segments(text[:_LONGEST_ENTRY]))
