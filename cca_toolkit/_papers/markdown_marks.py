"""Removes the inline Markdown and HTML that PDF converters leave in their text."""

import html
import re

_RAISE = str.maketrans("0123456789-–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻", " ")
_NUMBERS = r"\d[\d,–\- ]{0,60}"
_SUPERSCRIPT = re.compile(rf"<sup>({_NUMBERS})</sup>|\$\s?(?:\{{\s?\}})?\^\{{({_NUMBERS})\}}\s?\$|\^({_NUMBERS})\^")
_IMAGE_OR_COMMENT = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<!--[^>]{0,500}-->")
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,100}\]){0,300}+)\]\((?:#|https?:|mailto:)[^)\s]{0,500}\)")
_HTML_TAG = re.compile(r"</?(?:span|sup|sub|u|b|i|em|strong|a)(?:\s[^<>\n]{0,200})?>")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_\n]{1,500}+)(?<=\S)\1(?!\*)")
_ESCAPE = re.compile(r"\\([\[\]()*_#&.])")
_ENTITY = re.compile(r"&(?:amp|lt|gt|nbsp|#\d{2,5});")


def without_inline_marks(text: str) -> str:
    """Raised numbers stay raised, as Unicode superscripts."""
    text = _LINK.sub(r"\1", _IMAGE_OR_COMMENT.sub("", text))
    text = _SUPERSCRIPT.sub(lambda raised: raised[raised.lastindex or 0].translate(_RAISE), text)
    text = _EMPHASIS.sub(r"\2", _HTML_TAG.sub("", text).replace("<br>", " "))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub(r"\1", text))
