"""Tells LaTeX from other text, and a paper's main file from its parts."""

import re

_LINE_START = r"(?:\A|(?<=[\r\n]))[ \t]*+"
_COMMENT = re.compile(r"(?<!\\)%[^\r\n]*")
_QUOTED_CODE = re.compile(
    rf"{_LINE_START}(?P<fence>```|~~~)[\w{{}}. =-]*+[\r\n].*?(?:(?P=fence)|\Z)"
    r"|\\begin\{(?P<environment>verbatim|lstlisting|minted|comment|filecontents\*?)\}.*?(?:\\end\{(?P=environment)\}|\Z)",
    re.DOTALL,
)
_CLASS = re.compile(
    r"(?:\A|(?<=[\r\n}]))[ \t]*+\\document(?:class|style)\s*+(?:\[[^\]]{0,2000}+\]\s*+)?\{\s*+(?P<name>[^{}\s]++)"
)
_STRUCTURE = re.compile(
    rf"{_LINE_START}\\(?:begin\s?\{{(?:document|abstract|thebibliography)\}}|(?:chapter|(?:sub)*section)\*?\s?\{{)"
)
_CITATION = re.compile(r"(?<!`)\\(?:text|paren|auto|new)?cite[a-z]{0,6}\*?[{\[]")
_COMMAND_LINE = re.compile(rf"{_LINE_START}(?:%++\s?)?\\[A-Za-z]{{2}}")
_MARKDOWN = re.compile(rf"\A\s*+---\s|{_LINE_START}#{{1,6}} \S")
CLASSES_OF_PARTS = ("standalone", "subfiles")
_CHARACTERS_PER_QUOTED_CITATION = 5000


def is_latex(text: str) -> bool:
    """A part of a paper has no preamble to tell it by, and a paper about LaTeX may quote a few commands."""
    if "\\" not in text:
        return False
    source = _QUOTED_CODE.sub("", text)
    if _MARKDOWN.search(source):
        return _COMMENT.sub("", source).lstrip().startswith("\\") and _CLASS.search(source) is not None
    if _CLASS.search(source) or _STRUCTURE.search(source):
        return True
    cites_by_command = len(_CITATION.findall(source)) > len(text) // _CHARACTERS_PER_QUOTED_CITATION
    return cites_by_command or len(_COMMAND_LINE.findall(source)) * 5 > len(source.splitlines())


def is_latex_root(text: str) -> bool:
    """Whether the text has a `\\documentclass`, other than that of a figure or a part that compiles by itself."""
    found = _CLASS.search(_QUOTED_CODE.sub("", _COMMENT.sub("", text)))
    return found is not None and found["name"] not in CLASSES_OF_PARTS
