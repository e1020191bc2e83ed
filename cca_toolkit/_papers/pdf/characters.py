"""Mends the characters of runs: ligatures, hyphens, and glyphs that their font does not name."""

import re
import unicodedata
from collections import Counter, defaultdict

from cca_toolkit._papers.pdf.sheets import Run

_PLAIN = str.maketrans(
    {
        **{"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\ufeff": "", "◦": "°"},
        **dict.fromkeys("\ufffe\x02‐‑", "-"),
        **dict.fromkeys("\uf0b7\uf0a7", "•"),
    }
)
# Word for the Mac prints a hyphen as three.
_SOFT_HYPHEN = re.compile("-?\xad-?")
_UNNAMED = "\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd"
_UNNAMED_GLYPH = re.compile(f"[{_UNNAMED}]")
_WORD = re.compile(f"[A-Za-z{_UNNAMED}]+")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d)[{_UNNAMED}](?=\d)")
# Parts of common words that give each ligature away.
_TELLTALES = {
    "fi": "first|find|field|final|defin|specifi|signific|classifi|identifi|scientifi|confi|benefi",
    "fl": "influ|reflect|flow|flex|conflict|briefl|fluid",
    "ff": "differ|effect|effort|affect|offer|buffer|suffer",
    "ffi": "effici|difficul|suffici|offic|traffic|affin",
    "ffl": "offline|shuffl",
    "ft": "after|often|softw|^left|shift|draft",
    "tt": "better|attempt|pattern|little|setting|written|matter|attent|attrib",
    "ti": "ation|ction|ative|^time|partic|multi",
    "Th": "^The$|^This$|^These$|^There|^Thus$|^They$",
    "Qu": "^Question|^Quant|^Qualit",
}


def mend_characters(runs: list[Run]) -> float:
    """Returns the share of characters that the fonts do not name."""
    odd = []
    for run in runs:
        if not (run.text.isascii() and run.text.isprintable()):
            text = unicodedata.normalize("NFC", run.text.translate(_PLAIN)).replace("‘‘", "“").replace("’’", "”")
            run.text = _SOFT_HYPHEN.sub(_hyphen_if_printed, text)
            if _UNNAMED_GLYPH.search(run.text):
                odd.append(run)
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        # Some publishers take their dash from a font of symbols, in which it has the code of `e`.
        if (
            run.text == "e"
            and run.font != before.font == after.font
            and (before.text[-1:] + after.text[:1]).isdecimal()
        ):
            run.text = "–"
    unnamed = sum(len(_UNNAMED_GLYPH.findall(run.text)) for run in odd)
    share = unnamed / max(1, sum(len(run.text) for run in runs))
    ligatures = _ligatures(odd)
    for run in odd:
        run.text = _UNNAMED_GLYPH.sub("", _BETWEEN_DIGITS.sub("–", run.text.translate(ligatures))).strip()
    return share


def _hyphen_if_printed(soft: re.Match[str]) -> str:
    is_within_word = soft[0] == "\xad" and soft.string[soft.end() : soft.end() + 1].islower()
    return "" if is_within_word else "-"


def _ligatures(runs: list[Run]) -> dict[int, str]:
    """For each unnamed glyph, the letters that make the most common words of the words it stands in."""
    words: dict[str, set[str]] = defaultdict(set)
    for word in {word for run in runs for word in _WORD.findall(run.text)}:
        glyphs = _UNNAMED_GLYPH.findall(word)
        if len(glyphs) == 1 and len(word) > 1:
            words[glyphs[0]].add(word)
    ligatures = {}
    for glyph, its_words in words.items():
        votes = Counter(
            letters
            for letters, telltale in _TELLTALES.items()
            for word in its_words
            if re.search(telltale, word.replace(glyph, letters)) and not re.search(telltale, word.replace(glyph, "?"))
        )
        if votes:
            ligatures[ord(glyph)] = votes.most_common(1)[0][0]
    return ligatures
