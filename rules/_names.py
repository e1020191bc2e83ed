"""What a cited work is known by: its marker, its authors, and the name of what it offers."""

import re
from functools import lru_cache

THINGS_OFFERED = frozenset(
    """algorithm approach architecture assay benchmark classifier corpus criterion database dataset embeddings
    framework index inventory kit library measure method metric model network package parser pipeline platform
    procedure program protocol questionnaire scale score server software suite system tagger technique test tool
    toolbox toolkit treebank""".split()
)
_WORDS_THAT_NAME = frozenset("using use used uses called named dubbed termed via with".split())
_NOT_NAMES = frozenset(
    """a al an and as e.g. eg et figure fig for from i in of on or our section see table the this to we english
    appendix also but cf""".split()
)
_VERSION = re.compile(r"\(?(?:v\.?|version|ver\.)?\s?\d+(?:\.\w+)*\)?|\(?(?:v\.?|version)")
_LONGEST_NAME = 4
_LOOK_BACK = 120

_SURNAME = re.compile(r"[^\W\d_a-z][^\W\d_'’]+(?:[-'’][^\W\d_]{2,})*")
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)[a-z]?")
_NUMBERS = re.compile(r"(\d{1,4})(?:\s?[-–—]\s?(\d{1,4}))?")
_LONGEST_RANGE = 40


@lru_cache(maxsize=8192)
def works_cited(segment: str) -> frozenset[str]:
    """A key for each work in a segment, the same wherever and in whatever company the work is cited."""
    keys, position, surname = set(), 0, ""
    for year in _YEAR.finditer(segment):
        surname = next(iter(surnames_in(segment[position : year.start()])), surname)
        keys.add(f"{surname} {year[0]}")
        position = year.end()
    if keys or any(map(str.isalpha, segment)):
        return frozenset(keys or segment.strip("[]() ").split(","))
    for first, last in _NUMBERS.findall(segment):
        keys |= set(map(str, range(int(first), min(int(last or first), int(first) + _LONGEST_RANGE) + 1)))
    return frozenset(keys)


def surnames_in(text: str) -> list[str]:
    return [name for name in _SURNAME.findall(text) if name.lower() not in _NOT_NAMES and len(name) > 2]


def names_at_target(sentence: str, start: int) -> tuple[list[str], bool]:
    """The names that stand straight before the marker at `start`, and whether the wording says that they name a method.

    "the Glowfit package [3]" says so, and "binds TP53 [3]" does not.
    """
    words = sentence[max(start - _LOOK_BACK, 0) : start].rstrip(" ,;([").split()
    names, is_method = [], False
    while words:
        word = words[-1].strip("()[],;")
        if word.lower() in THINGS_OFFERED and not word[0].isupper():
            is_method = True
        elif words[-1].startswith("(") and _is_name(word, opens_sentence=False):
            names.append(word)
        elif not _VERSION.fullmatch(words[-1].rstrip(",;")):
            break
        words.pop()

    spelled: list[str] = []
    while words and len(spelled) < _LONGEST_NAME and _is_name(words[-1], opens_sentence=len(words) == 1):
        spelled.insert(0, words.pop())
    if spelled:
        names.append(" ".join(spelled))
        is_method |= spelled[-1].lower() in THINGS_OFFERED or bool(words and words[-1].lower() in _WORDS_THAT_NAME)
    return names, is_method and bool(names)


def _is_name(word: str, opens_sentence: bool) -> bool:
    if len(word) < 2 or not word[0].isalpha() or word[-1] in ",.;:)]" or word.lower() in _NOT_NAMES:
        return False
    has_letters_and_digits = any(map(str.isdigit, word))
    return any(map(str.isupper, word[opens_sentence:])) or has_letters_and_digits
