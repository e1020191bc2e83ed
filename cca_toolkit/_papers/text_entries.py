"""Cuts the lines of a plain-text reference list into entries."""

import re

from cca_toolkit._papers.draft import Entry
from cca_toolkit._papers.reference_fields import (
    dated,
    entries_from_text,
    split_label,
    starts_with_authors,
    starts_with_authors_and_date,
    starts_with_people,
)
from cca_toolkit._papers.text_lines import Line, ends_sentence, joined
from cca_toolkit._text.patterns import UNDATED

_UNDATED = re.compile(UNDATED)
_SAME_AUTHORS = re.compile(r"[—–_-]{2,}")
_RUN_IN_LABEL = re.compile(r"\s(?=\[(\d{1,4})\]\s|(?<=[.)\d]\s)(\d{1,4})\.\s+[^\W\d])")
_LINES_OF_AUTHORS = 5
_MOST_LABELS_SKIPPED = 5


def is_dated(text: str) -> bool:
    return dated(text)[0] is not None or _UNDATED.search(text) is not None


def entry_lines(lines: list[Line]) -> list[list[Line]]:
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

    starts, has_date = [0], is_dated(lines[0].text)
    for index, line in enumerate(lines[1:], 1):
        before = lines[index - 1]
        if not before.is_full or line.after_blank or line.is_bullet:
            # Not the rest of an entry that a page break cut in two.
            is_whole = (line.is_full or is_dated(line.text)) and not line.text[0].islower()
            opens = starts_with_authors(aheads[index]) or (is_whole and (has_date or ends_sentence(before.text)))
        else:
            is_plain_start = dates_lead and before.text[-1] not in ",&:" and starts_with_people(aheads[index])
            may_open = has_date and not is_spaced and (is_plain_start or may_end_entry(before.text))
            opens = may_open and opens_entry(aheads[index])
        if opens:
            starts.append(index)
        has_date = is_dated(line.text) or (has_date and not opens)
    return starts


def may_end_entry(text: str) -> bool:
    """An entry ends in a stop, a number or an address."""
    last_word = text.rpartition(" ")[2]
    return text[-1] in ".)]" or "/" in last_word or last_word[-1].isdigit()


def entries_in(texts: list[str]) -> list[Entry]:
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
