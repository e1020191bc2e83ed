"""Headings that share a line with their paragraph."""

import re
from dataclasses import replace
from itertools import takewhile

from cca_toolkit._papers.outline import split_number
from cca_toolkit._papers.pdf.lines import PrintedLine, is_bold, is_italic

_LONGEST = 100
_GAP_WITHOUT_STOP = 0.8
_NAMED = re.compile(
    r"""(?P<heading>Abstract|ABSTRACT|Acknowledge?ments?|ACKNOWLEDGE?MENTS?|References|REFERENCES)
    (?:\s?[:.—–-]+\s*|\s)(?=[A-Z\[1])""",
    re.VERBOSE,
)
_STOP_AND_SENTENCE = re.compile(r"(?:[.:][—–]?|[—–])\s*(?=[A-Z(“])")
_SPACE_AND_SENTENCE = re.compile(r"\s(?=[A-Z])")
_OPENS_STATEMENT = re.compile(
    r"(?:Theorem|Lemma|Proof|Definition|Corollary|Proposition|Remark|Example|Note|Hypothesis|Case|Step|Claim|Input|Output|H\d|RQ)\b"
)


def cut_named_heading(line: PrintedLine) -> PrintedLine | None:
    """Takes `Abstract.`, `References:` or the like off the line."""
    named = _NAMED.match(line.text)
    if named and (named[0].strip() != named["heading"] or line.runs[0].text.strip() == named["heading"]):
        return _cut(line, named.end("heading"), named.end())
    return None


def cut_emphasised_heading(line: PrintedLine) -> PrintedLine | None:
    """Takes a few words in bold or italics, with a stop or a gap and a sentence after them, off the line."""
    if len(line.runs) < 2 or not line.text[0].isalnum():
        return None
    runs = line.runs[1:] if split_number(f"{line.runs[0].text} A")[1] == "A" else line.runs
    emphasised = list(takewhile(lambda run: is_bold(run.font) or is_italic(run.font), runs))
    if not emphasised or len(emphasised) == len(runs):
        return None
    end = len(line.text) - sum(len(run.text) for run in runs[len(emphasised) :])
    end = len(line.text[:end].rstrip(".:—–"))
    last, following = emphasised[-1], runs[len(emphasised)]
    is_set_off = is_bold(last.font) and following.left - last.right > _GAP_WITHOUT_STOP * last.size
    stop = _STOP_AND_SENTENCE.match(line.text, end) or (is_set_off and _SPACE_AND_SENTENCE.match(line.text, end))
    title = split_number(line.text[:end])[1]
    is_title = 3 < len(title) < _LONGEST and title[0].isupper() and not title.endswith(" al")
    return _cut(line, end, stop.end()) if stop and is_title and not _OPENS_STATEMENT.match(title) else None


def _cut(line: PrintedLine, heading_end: int, text_start: int) -> PrintedLine:
    heading = replace(line, text=line.text[:heading_end], runs=[], font=line.runs[0].font, is_row=False)
    line.text = line.text[text_start:]
    for run in line.runs:
        run.text, text_start = run.text[text_start:], max(0, text_start - len(run.text))
    line.runs = [run for run in line.runs if run.text]
    return heading
