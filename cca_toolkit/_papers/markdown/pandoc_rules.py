"""A parser for CommonMark with the parts of Pandoc's dialect that bear on citations and their sentences."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from cca_toolkit._papers.markdown.syntax import CITATION_IN_BRACKETS, KEY

MOST_LEVELS = 100
MOST_OPEN_BRACKETS = 40

_BRACKET = re.compile(r"\\.|[\[\]]")
_LOCATOR = re.compile(r" ?\[(?P<locator>[^\[\]@^][^\[\]@]{0,200}+)\](?![(\[{])")
_BRACED = r"\{(?:[^{}]|\{[^{}]{0,500}+\}){0,2000}+\}"
_TEX = re.compile(
    rf"""\$\$[^$]{{1,5000}}+\$\$
    |\$(?=\S)(?:[^$\\]|\\.){{1,1000}}+(?<=\S)\$(?!\d)
    |\\begin(?P<environment>\{{[a-z]{{1,20}}\*?\}}).{{0,5000}}?\\end(?P=environment)
    |(?<![\w:])\\[A-Za-z]{{2,}}+\*?(?:\[[^\[\]]{{0,200}}+\]){{0,2}}(?:{_BRACED})*+
    |\\[A-Za-z]{{2,}}+(?:{_BRACED})++""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTES = re.compile(r"\{\s?(?:[#.][A-Za-z]|[\w-]{1,30}=|=\w|-\})(?:[^{}]{0,500}+\})?(?<=\})")
_SPAN = re.compile(r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,500}+\]){0,2000}+)\](?=\{)")
_RAISED_OR_LOWERED = re.compile(r"([~^])(?P<text>[^\s~^\[\]@]{1,40}+)\1")


class NestingError(Exception):
    """The message is the cause and the fix."""


@cache
def pandoc_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MOST_LEVELS}).enable(["table", "strikethrough"])
    # Text in HTML blocks is Markdown too, in Pandoc.
    parser.disable("html_block").use(deflist_plugin).use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.core.ruler.before("inline", "nesting", _check_nesting)
    parser.inline.ruler.before("escape", "tex", _tex)
    for rule in (_citation, _narrative_citation, _attributes, _raised_or_lowered, _span):
        parser.inline.ruler.before("link", rule.__name__, rule)
    return parser


def _check_nesting(state: StateCore) -> None:
    """Past its limit the parser would drop text, and it searches a whole paragraph for each open bracket."""
    for token in state.tokens:
        if token.level >= MOST_LEVELS - 1:
            raise NestingError(f"lists or quotations are nested over {MOST_LEVELS} deep. Flatten them")
        depth = 0
        for bracket in _BRACKET.findall(token.content) if token.type == "inline" else ():
            depth = max(0, depth + (bracket == "[") - (bracket == "]"))
            if depth > MOST_OPEN_BRACKETS:
                raise NestingError(f"square brackets are nested over {MOST_OPEN_BRACKETS} deep. Close or escape them")


def _take(state: StateInline, silent: bool, kind: str, content: str, end: int) -> bool:
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = end
    return True


def _match(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    return pattern.match(state.src, state.pos, state.posMax)


def _tex(state: StateInline, silent: bool) -> bool:
    found = _match(_TEX, state)
    return found is not None and _take(state, silent, "tex", found[0], found.end())


def _citation(state: StateInline, silent: bool) -> bool:
    # While it looks for the end of a link's text, the parser takes any token that starts with `[` for a nested link.
    found = None if silent else _match(CITATION_IN_BRACKETS, state)
    if found is None or not KEY.search(found[0]):
        return False
    return _take(state, silent, "citation", found[0][1:-1], found.end())


def _narrative_citation(state: StateInline, silent: bool) -> bool:
    """`[@handle](address)` is a link to someone's page."""
    found = None if silent or state.linkLevel else _match(KEY, state)
    if found is None:
        return False
    locator = _LOCATOR.match(state.src, found.end(), state.posMax)
    content = f"{found[0]} {locator['locator']}" if locator else found[0]
    return _take(state, silent, "narrative_citation", content, (locator or found).end())


def _attributes(state: StateInline, silent: bool) -> bool:
    found = _match(_ATTRIBUTES, state)
    return found is not None and _take(state, silent, "attributes", found[0], found.end())


def _span(state: StateInline, silent: bool) -> bool:
    found = None if silent else _match(_SPAN, state)
    if found is None or not _ATTRIBUTES.match(state.src, found.end()):
        return False
    return _take(state, silent, "span", found["text"], found.end())


def _raised_or_lowered(state: StateInline, silent: bool) -> bool:
    found = _match(_RAISED_OR_LOWERED, state)
    return found is not None and _take(state, silent, "formula", found["text"], found.end())
