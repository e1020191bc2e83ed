"""Finds a reference list that has no heading, as in many physics and chemistry journals."""

from cca_toolkit._papers.pdf.lines import PrintedLine, spaced_text
from cca_toolkit._papers.pdf.stacks import Role, Stack
from cca_toolkit._papers.reference_fields import split_label, starts_with_people
from cca_toolkit._papers.text_entries import entry_lines
from cca_toolkit._papers.text_lines import Line
from cca_toolkit._papers.text_references import unheaded_list

_FEWEST_ENTRIES = 3


def first_line_of_unheaded_list(stacks: list[Stack]) -> PrintedLine | None:
    printed = [line for stack in stacks if stack.role is not Role.LEFT_OUT for line in stack.lines]
    if first := _first_numbered_entry(printed):
        return first
    lines: list[Line] = list(printed)
    place = unheaded_list(lines)
    return printed[place.start] if len(entry_lines(lines[place.start : place.stop])) >= _FEWEST_ENTRIES else None


def _first_numbered_entry(lines: list[PrintedLine]) -> PrintedLine | None:
    """Of the series of lines of one look that are numbered from 1, that in which most open with names."""
    series: list[list[PrintedLine]] = []
    awaiting: dict[tuple[tuple[int, bool], int], list[PrintedLine]] = {}
    for line in lines:
        label = split_label(spaced_text(line))[0] or ""
        look = (round(line.size), line.text[0] in "[(")
        if label == "1":
            series.append([line])
            awaiting[look, 2] = series[-1]
        elif label.isdecimal() and (its_series := awaiting.pop((look, int(label)), None)):
            its_series.append(line)
            awaiting[look, int(label) + 1] = its_series
    best = max(series, key=_naming_people, default=[])
    return best[0] if _naming_people(best) >= max(_FEWEST_ENTRIES, len(best) / 2) else None


def _naming_people(lines: list[PrintedLine]) -> int:
    return sum(starts_with_people(split_label(spaced_text(line))[1].removeprefix("(a) ")) for line in lines)
