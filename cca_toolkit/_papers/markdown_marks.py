"""Removes the inline Markdown and HTML that PDF converters leave in their text."""

import html
import re

# Prices have dollar signs too, so a formula that opens with a digit or has space at an end must show some TeX.
_SHOWS_TEX = r"(?=[^$]{0,200}?(?:\\[a-zA-Z]{2}|[_^][\w{]|\s=\s))"
INLINE_FORMULA = re.compile(
    rf"""(?<!\\)(?:\$\$[^$]{{1,2000}}\$\$
    |\$(?:(?=[^\s\d])[^$]{{1,200}}|\d[^$\s]{{0,60}})(?<=[^\s\\])\$(?!\d)
    |\${_SHOWS_TEX}[^$\n]{{1,200}}(?<!\\)\$)""",
    re.VERBOSE,
)

_RAISE = str.maketrans("0123456789-–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻", " ")
_NUMBERS = r"\d[\d,–\- ]{0,60}"
_SUPERSCRIPT = re.compile(
    rf"<sup>({_NUMBERS})</sup>|\$\s?(?:\{{\s?\}})?\^(?:\{{({_NUMBERS})\}}|(\d))\s?\$|\^({_NUMBERS})\^"
)
_TWICE_ESCAPED_SUPERSCRIPT = "<sup>&</sup>lt;sup>"
# Escaped brackets are a formula only if they hold TeX. Otherwise they are a marker.
_HOLDS_TEX = r"(?=[^\n]{0,200}?(?:[_^=]|\\[a-z]{2}))"
_TEX_DELIMITERS = re.compile(
    rf"""\\\( ( [^\s()\\]{{1,2}} | (?:(?!\\\)).){{0,100}}? (?:[_^=]|\\[a-z]{{2}}) (?:(?!\\\)).){{0,100}}+ ) \\\)
    |^\\\[ {_HOLDS_TEX} ((?:(?!\\\]).){{1,2000}}+) \\\]$""",
    re.VERBOSE | re.MULTILINE,
)
_MARKER_AS_FORMULA = re.compile(r"(?<!\$)\$(\[[1-9][\d,–\- ]{0,60}\])\$")
_IMAGE_OR_COMMENT = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<!--[^>]{0,500}-->|\[\^\w{1,30}\](?!:)")
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,100}\]){0,300}+)\]\((?:#|https?:|mailto:)[^)\s]{0,500}\)")
_HTML_TABLE = re.compile(r"<table(?:\s[^<>]{0,200})?>\s*+<t(?:r|head|body)\b(?:(?!</?table).)*+</table>", re.DOTALL)
_ROW = re.compile(r"<tr\b[^<>]{0,200}>")
_END_OF_CELL = re.compile(r"</t[dh]>")
_TABLE_TAG = re.compile(r"</?t(?:able|head|body|foot|[rdh])\b[^<>]{0,200}>")
_HTML_TAG = re.compile(r"</?(?:span|sup|sub|u|b|i|em|strong|a|img|div|center|html|body)(?:\s[^<>\n]{0,200})?>")
_LINE_BREAK = re.compile(r"<br\s?/?>|</?(?:ul|ol|li|p)>")
_FENCE = re.compile(r"(?m)^ {0,3}```[\w+-]{0,20}[ \t\r]*$")
_UNLESS_FORMULA = rf"(?P<formula>{INLINE_FORMULA.pattern})|"
_EMPHASIS = re.compile(
    _UNLESS_FORMULA
    + r"(?<![\w*\\`])(?P<mark>\*{1,3}|_{1,2}|`)(?=[^\s*_`])(?P<text>[^*_`\n]{1,500}+)(?<=\S)(?P=mark)(?!\*)",
    re.VERBOSE,
)
_ESCAPE = re.compile(_UNLESS_FORMULA + r"\\(?P<text>[\[\]()*_\#&.%$])", re.VERBOSE)
_ENTITY = re.compile(r"&(?:amp|lt|gt|nbsp|quot|#\d{2,5}|#x[\da-fA-F]{2,4});")


def without_inline_marks(text: str) -> str:
    """Raised numbers stay raised, as Unicode superscripts. Formulas stay as they are, between dollar signs."""
    text = _HTML_TABLE.sub(_as_rows, text.replace(_TWICE_ESCAPED_SUPERSCRIPT, "<sup>"))
    text = _LINK.sub(r"\1", _IMAGE_OR_COMMENT.sub("", _FENCE.sub("", text)))
    text = _TEX_DELIMITERS.sub(lambda formula: f"${formula[1].strip()}$" if formula[1] else f"$${formula[2]}$$", text)
    text = _MARKER_AS_FORMULA.sub(r"\1", text)
    text = _SUPERSCRIPT.sub(lambda raised: raised[raised.lastindex or 0].translate(_RAISE), text)
    text = _LINE_BREAK.sub(" ", _HTML_TAG.sub("", text))
    for marks in (_EMPHASIS, _ESCAPE):
        text = marks.sub(lambda found: found["formula"] or found["text"], text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _as_rows(table: re.Match[str]) -> str:
    rows = (" ".join(_TABLE_TAG.sub("", _END_OF_CELL.sub(" | ", row)).split()) for row in _ROW.split(table[0])[1:])
    return "\n" + "".join(f"| {row}\n" for row in rows)
