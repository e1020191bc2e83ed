"""Finds the reference list in a plain text and cuts it into entries."""

import re

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.outline import is_customary, split_number
from cca_toolkit._papers.reference_fields import (
    dated,
    entries_from_text,
    split_label,
    starts_with_authors,
    starts_with_authors_and_date,
    starts_with_people,
)
from cca_toolkit._papers.text_lines import Line, ends_sentence, is_heading, joined
from cca_toolkit._text.patterns import UNDATED
from cca_toolkit._text.segments import find_segments

_LIST_HEADING = re.compile(
    r"""(?:(?:list\sof\s|cited\s|supplementary\s|selected\s)?references?(?:\s(?:cited|list|and\snotes))?
    |notes\sand\sreferences|(?:selected\s)?bibliograph(?:y|ie)|(?:literature|works|sources)(?:\scited)?
    |cited\s(?:literature|works)|literatur(?:verzeichnis)?|références|referencias|referências|bibliograf[ií]a
    |r\se\sf\se\sr\se\sn\sc\se\ss)\s?[:.]?""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_LIST = re.compile(r"(?i:appendi|annex|supplement)|(?:Figure|Fig\.|Table)\s[A-Z]?\d+[.:]")
_UNDATED = re.compile(UNDATED)
_SAME_AUTHORS = re.compile(r"[—–_-]{2,}")
_PROSE = re.compile(r"\s(?:we|is|are|was|were|has|have|showed|found|that)\s")
_NARRATIVE_CITATION = re.compile(r"[^()]{0,80}\(\d{4}[a-z]?\),?\s[a-z]+\b")
_RUN_IN_LABEL = re.compile(r"\s(?=\[(\d{1,4})\]\s|(?<=[.)\d]\s)(\d{1,4})\.\s+[^\W\d])")
_LINES_OF_AUTHORS = 5
_LONGEST_ENTRY = 2500
_MOST_LABELS_SKIPPED = 5
_MOST_LINES_BETWEEN_ENTRIES = 8


def take_reference_lists(lines: list[Line]) -> tuple[list[Line], list[Entry]]:
    """The lines of the text proper, and the entries of its lists."""
    text_lines: list[Line] = []
    groups: list[list[Line]] = []
    index = 0
    while index < len(lines):
        end = _end_of_list(lines, index + 1) if _heads_list(lines[index]) else index
        found = _grouped(lines[index + 1 : end])
        if found and sum(_is_entry_like(joined(group)) for group in found[:10]) * 2 >= len(found[:10]):
            groups += found
            index = end
        else:
            text_lines.append(lines[index])
            index += 1
    if not groups and (start := _start_of_unheaded_list(lines)) is not None:
        end = _end_of_list(lines, start)
        text_lines, groups = lines[:start] + lines[end:], _grouped(lines[start:end])
    return text_lines, _entries(list(map(joined, groups)))


def _heads_list(line: Line) -> bool:
    return (
        len(line.text) < 40
        and _LIST_HEADING.fullmatch(split_number(line.text)[1]) is not None
        and not line.text.islower()
    )


def _has_date(text: str) -> bool:
    return dated(text)[0] is not None or _UNDATED.search(text) is not None


def _opens_entry(text: str) -> bool:
    return starts_with_authors(split_label(text)[1].removeprefix("a) ").removeprefix("(a) "))


def _is_entry_like(text: str) -> bool:
    labelled = split_label(text)[0] is not None
    return (
        _opens_entry(text)
        or (labelled and (text[0] == "[" or _has_date(text)))
        or (_has_date(text) and not _PROSE.search(text))
    )


def _end_of_list(lines: list[Line], start: int) -> int:
    """A list ends at a heading, or with its last entry if other text follows unannounced."""
    last_entry_line = start - 1
    for index in range(start, len(lines)):
        line = lines[index]
        runs_on = index > start and lines[index - 1].is_full
        if _heads_list(line) or (line.level and not _opens_entry(line.text)):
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
        may_open = index > 0 and (not lines[index - 1].is_full or _may_end_entry(lines[index - 1].text))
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
    if later - earlier > _MOST_LINES_BETWEEN_ENTRIES * _LINES_OF_AUTHORS:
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
    if not _has_date(text) or _NARRATIVE_CITATION.match(text):
        return False
    return not any(s.start and not s.narrative and text[s.start] in "([" for s in find_segments(text[:_LONGEST_ENTRY]))


def _grouped(lines: list[Line]) -> list[list[Line]]:
    """The lines of each entry."""
    if not lines:
        return []
    first_label = next(filter(None, (split_label(line.text)[0] for line in lines[:2])), None)
    starts = _starts_by_label(lines) if first_label else _starts_by_layout(lines)
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def _starts_by_label(lines: list[Line]) -> list[int]:
    """A wrapped line may begin with a volume or page number, so a bare label must be one of the next few."""
    starts: list[int] = []
    previous = 0
    for index, line in enumerate(lines):
        label, rest = split_label(line.text)
        if label is None:
            continue
        number = int(label) if label.isdecimal() else previous
        if not starts or line.text[0] == lines[starts[0]].text[0] == "[":
            opens = True
        elif number == previous + 1:
            opens = not lines[index - 1].is_full or _form_of_label(line.text) == _form_of_label(lines[starts[0]].text)
        else:
            signs = (
                previous < number <= previous + _MOST_LABELS_SKIPPED,
                not lines[index - 1].is_full,
                starts_with_authors(rest),
            )
            opens = sum(signs) >= 2
        if opens:
            starts.append(index)
            previous = number
    return starts


def _form_of_label(text: str) -> str:
    """The punctuation after a label's digits."""
    mark = text.lstrip("[(0123456789")[:1]
    return mark if mark in ".)]" else ""


def _starts_by_layout(lines: list[Line]) -> list[int]:
    margin = min(line.indent for line in lines)
    if sum(line.indent > margin for line in lines) * 5 > len(lines):
        return [index for index, line in enumerate(lines) if (line.indent > margin) == (lines[0].indent > margin)]
    is_spaced = sum(line.after_blank or line.is_bullet for line in lines[1:]) * 8 > len(lines)
    aheads = [joined(lines[index : index + _LINES_OF_AUTHORS]) for index in range(len(lines))]
    # If the entries that plainly begin a line have the date after the authors, all must.
    plain = [ahead for before, ahead in zip(lines, aheads[1:], strict=False) if not before.is_full]
    dates_lead = sum(map(starts_with_authors_and_date, [aheads[0], *plain[:19]])) * 2 > min(len(plain) + 1, 20)
    opens_entry = starts_with_authors_and_date if dates_lead else starts_with_authors

    starts, has_date = [0], _has_date(lines[0].text)
    for index, line in enumerate(lines[1:], 1):
        before = lines[index - 1]
        if not before.is_full or line.after_blank or line.is_bullet:
            # Not the rest of an entry that a page break cut in two.
            is_whole = (line.is_full or _has_date(line.text)) and not line.text[0].islower()
            opens = starts_with_authors(aheads[index]) or (is_whole and (has_date or ends_sentence(before.text)))
        else:
            is_plain_start = dates_lead and before.text[-1] not in ",&:" and starts_with_people(aheads[index])
            may_open = has_date and not is_spaced and (is_plain_start or _may_end_entry(before.text))
            opens = may_open and opens_entry(aheads[index])
        if opens:
            starts.append(index)
        has_date = _has_date(line.text) or (has_date and not opens)
    return starts


def _may_end_entry(text: str) -> bool:
    """An entry ends in a stop, a number or an address."""
    last_word = text.rpartition(" ")[2]
    return text[-1] in ".)]" or "/" in last_word or last_word[-1].isdigit()


def _entries(texts: list[str]) -> list[Entry]:
    entries: list[Entry] = []
    labelled = [split_label(text) for text in texts]
    is_labelled = sum(label is not None for label, _ in labelled) * 2 > len(texts)
    printed = {label for label, _ in labelled}
    for text, (label, rest) in zip(texts, labelled, strict=True):
        if is_labelled and label:
            for own_label, raw in _parted(label, rest, printed):
                entries += entries_from_text(raw, own_label, own_label)
        else:
            found = entries_from_text(text, f"b{len(entries)}", None)
            if entries and _SAME_AUTHORS.match(text):
                found[0].reference.authors = entries[-1].reference.authors
            entries += found
    return entries


def _parted(label: str, text: str, printed: set[str | None]) -> list[tuple[str, str]]:
    """Entries that ran together, cut at each next number that heads no line of its own."""
    parts = []
    start = 0
    for gap in _RUN_IN_LABEL.finditer(text) if label.isdecimal() else ():
        number = gap[1] or gap[2]
        if int(number) == int(label) + 1 and number not in printed:
            parts.append((label, text[start : gap.start()]))
            label, start = number, gap.end() + len(number) + (2 if gap[1] else 1)
    return [(own_label, raw.strip()) for own_label, raw in (*parts, (label, text[start:]))]
