"""The lines of a plain text, and what their shape says: which are headings, and which run on into the next."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from cca_toolkit._papers.outline import is_customary, split_number
from cca_toolkit._text.patterns import word_set

_HASHES = re.compile(r"(#{1,6})\s+")
_BULLET = re.compile(r"[-*•]\s+")
_RULE = re.compile(r"[-=_*~|:+\s]{3,}")
_PAGE_NUMBER = re.compile(r"(?:Page\s)?\d{1,4}(?:\sof\s\d{1,4})?")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_LETTERS = re.compile(r"[^\W\d_]+")
_ENDS_SENTENCE = re.compile(r"[.!?:][\"'”’)\]]{0,2}(?:\s?\[[\d,–\- ]+\]|(?<!\d\.)(?!,)[\d⁰¹²³⁴-⁹⁻,–]{1,12})?\Z")
_CAPTION = re.compile(r"(?i:fig(?:ure|\.)?|table|scheme)\s?[A-Z]?\d{1,3}[a-z]?(?:\s?[:|—–]|\.(?!\d)|\s[A-Z][a-z])")
_NOT_IN_HEADINGS = re.compile(r"[|@=;\[¹²³]|https?:|,\Z")
_BREAK_AT_HYPHEN = re.compile(r"-[ \t\r]{0,4}\n\s*")
_AFTER_SUSPENDED_HYPHEN = re.compile(r"(?:and|or)\s\S+-")
_ADDRESS = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|\b10\.\d{4,9}\Z|(?i:doi):\s?10\.|doi\.org|/[\w.-]+/\Z")
_AFTER_ADDRESS = re.compile(
    r"[(\[]|https?:|PMID|(?i:doi:)|(?!html|pdf|org\b|com\b)[A-Z]?[a-z]*[,;:]?\Z|[A-Z][a-z]*\.\Z"
)
_OPEN_COMPOUNDS = word_set("two three well self")
_CLOSE_COMPOUNDS = word_set("based dependent driven induced level mediated related scale specific term")
_FEWEST_BREAKS_TO_JUDGE = 8
_WIDEST_WRAP = 160
_LONGEST_HEADING = 120


@dataclass(slots=True)
class Line:
    """`is_full` means that the line ends because its next word did not fit. `level` counts a heading's `#` marks."""

    text: str
    indent: int
    after_blank: bool
    is_bullet: bool = False
    level: int | None = None
    is_full: bool = False
    breaks_word: bool = False
    headings_are_marked: bool = False


def lines_of(text: str) -> list[Line]:
    """The lines that hold text."""
    lines: list[Line] = []
    lengths: list[int] = []
    after_blank = True
    for printed in text.splitlines():
        words = " ".join(printed.split())
        if lines and not after_blank and len(words) > 2 and set(words) in ({"="}, {"-"}):
            lines[-1].level = 1 if words[0] == "=" else 2
        if not words or _RULE.fullmatch(words) or (after_blank and _PAGE_NUMBER.fullmatch(words)):
            after_blank = True
            continue
        line = Line(words, len(printed) - len(printed.lstrip()), after_blank)
        if hashes := _HASHES.match(words):
            line.text, line.level = words[hashes.end() :].rstrip(" #") or "#", len(hashes[1])
        elif bullet := _BULLET.match(words):
            line.text, line.is_bullet = words[bullet.end() :], True
        if "\t" in printed.strip() and printed.strip().count("\t") > 1:
            line.text = " | ".join(["", *filter(None, (cell.strip() for cell in printed.split("\t")))]).strip()
        lines.append(line)
        lengths.append(len(printed.rstrip()))
        after_blank = False
    _mark_full_lines(lines, lengths)
    if any(line.text[-1] == "-" for line in lines):
        mark_broken_words(lines, vocabulary_of(text))
    if sum(line.level is not None for line in lines) > 2:
        for line in lines:
            line.headings_are_marked = True
    return lines


def ends_sentence(text: str) -> bool:
    return _ENDS_SENTENCE.search(text[-40:]) is not None and not text.endswith(("et al.", "e.g.", "i.e."))


def joined(lines: Sequence[Line]) -> str:
    """The lines as one. A word or address broken at the end of a line is mended."""
    pieces = [
        line.text[:-1] if line.breaks_word else line.text + space_between(line, following)
        for line, following in pairwise(lines)
    ]
    return "".join(pieces + [line.text for line in lines[-1:]])


def space_between(line: Line, following: Line) -> str:
    """A space, or nothing after a dash and within an address."""
    if line.text.endswith(("-", "–", "—")) and line.text[-2:-1].strip():
        return " " if _AFTER_SUSPENDED_HYPHEN.match(following.text) and line.text[-2].isalpha() else ""
    last_word, next_word = line.text.rpartition(" ")[2], following.text.partition(" ")[0]
    if not _ADDRESS.search(last_word) or _AFTER_ADDRESS.match(next_word):
        return " "
    is_last_piece = following.text == next_word and any(map(str.isdigit, next_word))
    is_cut = last_word[-1] in "/:_=.(" or next_word[:1] in "./_-" or is_last_piece
    return "" if is_cut and last_word[-1] not in ",;" else " "


def is_heading(lines: list[Line], index: int) -> bool:
    line = lines[index]
    if len(line.text) > _LONGEST_HEADING or line.is_bullet or is_caption(line):
        return False
    if line.level is not None:
        return True
    number, title = split_number(line.text)
    previous = lines[index - 1] if index else None
    following = lines[index + 1] if index + 1 < len(lines) else None
    if previous and previous.is_full and not ends_sentence(previous.text):
        return False
    if is_customary(title):
        return title[0].isupper()
    if following is None or following.text[0].islower() or line.is_full:
        return False
    if not title[0].isupper() or _NOT_IN_HEADINGS.search(title) or (ends_sentence(title) and title[-1] != "?"):
        return False
    is_short = len(title.split()) <= 12 and sum(map(str.isdigit, title)) < 4
    return number is not None or (is_short and following.text[0] != "|" and not line.headings_are_marked)


def is_caption(line: Line) -> bool:
    return _CAPTION.match(line.text) is not None


def _mark_full_lines(lines: list[Line], lengths: list[int]) -> None:
    """A text is hard-wrapped if many lines of about its greatest width stop in mid-sentence."""
    if not lines:
        return
    width = sorted(lengths)[int(len(lengths) * 0.9)]
    full = [
        line
        for line, length, following in zip(lines, lengths, lines[1:], strict=False)
        if not following.after_blank and length + len(following.text.partition(" ")[0]) >= width * 0.85
    ]
    if width <= _WIDEST_WRAP and sum(not ends_sentence(line.text) for line in full) * 2 > len(full):
        for line in full:
            line.is_full = True


def vocabulary_of(text: str) -> Counter[str]:
    """The words in small letters, without the halves of those that a line's end breaks."""
    pieces = _BREAK_AT_HYPHEN.split(text.lower())
    whole = [pieces[0], *(piece.partition(" ")[2] for piece in pieces[1:])]
    words = Counter(" ".join([*(piece.rpartition(" ")[0] for piece in whole[:-1]), whole[-1]]).split())
    vocabulary: Counter[str] = Counter()
    for word, count in words.items():
        for part in _WORD.findall(word):
            vocabulary[part] += count
    return vocabulary


def mark_broken_words(lines: Sequence[Line], seen: Counter[str]) -> None:
    """`mea-` + `sured` loses its hyphen and `cloud-` + `fed` keeps it. `seen` is the text's vocabulary."""
    breaks = [
        (line, _LETTERS.findall(line.text[-30:])[-1].lower(), rest[0])
        for line, following in pairwise(lines)
        if line.text[-1] == "-" and _LETTERS.match(line.text[-2:]) and (rest := _LETTERS.match(following.text))
    ]
    # Word processors break lines at hyphens, but seldom add any.
    attested = sum(seen[first + second] > 0 for _, first, second in breaks)
    is_hyphenated = len(breaks) < _FEWEST_BREAKS_TO_JUDGE or attested * 6 > len(breaks)
    for line, first, second in breaks:
        whole, hyphenated = seen[first + second.lower()], seen[f"{first}-{second.lower()}"]
        last_word = line.text.rpartition(" ")[2]
        # Typesetters break a word that has hyphens only at those.
        are_words = (seen[first] and seen[second]) or first in _OPEN_COMPOUNDS or second in _CLOSE_COMPOUNDS
        is_compound = "-" in last_word[:-1] or (are_words and min(len(first), len(second)) > 2)
        if _ADDRESS.search(last_word):
            line.breaks_word = False
        elif whole or hyphenated:
            line.breaks_word = whole >= hyphenated
        else:
            line.breaks_word = is_hyphenated and second.islower() and line.text[-2].islower() and not is_compound
