"""The papers in an S2ORC file. One of many lines is read a line at a time, and a bad line spoils only itself."""

import re
from collections.abc import Iterator
from io import BufferedReader
from typing import Any

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._limits import LARGEST_TEXT, too_large
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.opened_file import OpenedFile
from cca_toolkit._papers.s2orc.annotated import read_annotated
from cca_toolkit._papers.s2orc.paragraphs import PARSES, read_paragraphs
from cca_toolkit._papers.s2orc.spans import label_by_tags
from cca_toolkit._papers.streams import CHUNK, read_whole
from cca_toolkit._reading import decode_text
from cca_toolkit._record_files.json_lines import json_objects

# Indented JSON and arrays open with a bracket alone, or go on with a line that opens no object.
_A_PAPER_A_LINE = re.compile(rb"(?![^\n]{0,3}\s*\[)\s*+[^\n\0]{9}[^\n\0]*+(?:(?<=\})|(?<=\}\r)|\Z|\s*\{)")


def s2orc_drafts(file: OpenedFile) -> Iterator[tuple[int, Draft | InputError]]:
    """Each paper with its line or, where papers span lines, its place in the file."""
    ends_lines_in_cr = b"\r" in file.head and b"\n" not in file.head
    if ends_lines_in_cr or not _A_PAPER_A_LINE.match(file.head):
        objects = json_objects(decode_text(read_whole(file.stream, file.name), file.name), file.name)
        yield from ((number, _draft_of(fields, place)) for number, (place, fields) in enumerate(objects, 1))
        return
    for number, line in _numbered_lines(file.stream):
        name = f"{file.name}, line {number}"
        try:
            if line is None:
                raise too_large(name, LARGEST_TEXT)
            for place, fields in json_objects(decode_text(line, name), file.name, number):
                yield number, _draft_of(fields, place)
        except InputError as error:
            yield number, error


def _numbered_lines(stream: BufferedReader) -> Iterator[tuple[int, bytes | None]]:
    """None stands for a line that is too long."""
    number = 0
    while line := stream.readline(LARGEST_TEXT + 1):
        number += 1
        if len(line) > LARGEST_TEXT:
            while line and not line.endswith(b"\n"):
                line = stream.readline(CHUNK)
            yield number, None
        elif line.isspace():
            # Blank lines are passed over a buffer at a time, since a small gzip file can hold a billion of them.
            ahead = stream.peek()
            number += stream.read(len(ahead) - len(ahead.lstrip())).count(b"\n")
        else:
            yield number, line


def _draft_of(fields: dict[str, Any], place: str) -> Draft | InputError:
    try:
        if not fields.keys().isdisjoint(("body_text", *PARSES)):
            draft = read_paragraphs(fields)
        elif not fields.keys().isdisjoint(("content", "body")):
            draft = read_annotated(fields)
        else:
            return InputError(f"{place}: not an S2ORC paper, as it has no body_text, content or body. Remove it.")
    except (msgspec.MsgspecError, RecursionError) as error:
        return InputError(f"{place}: not as S2ORC has it ({error}). Mend or remove this paper.")
    label_by_tags(draft)
    return draft
