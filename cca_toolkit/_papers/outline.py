"""Section paths from flat headings."""

import re

from cca_toolkit._papers.paper import Setting

_NUMBERED = re.compile(
    r"""(?:(?P<number>\d{1,2}(?:\.\d{1,2}){0,4}|[A-H](?:\.\d{1,2}){1,3})\.?|(?P<lettered>[IVX]{1,5}|[A-H])\.(?!\s[a-z]))
    \s+(?:\|\s)?(?=[^\W_])""",
    re.VERBOSE,
)
_HOLDS_SUBSECTIONS = r"""(?:(?:materials?|patients|subjects|data)\s(?:and|&)\s|online\s)?methods?(?:\sand\smaterials)?
    |methodology|experiments|experimental(?:\s(?:procedures|section))?|results(?:\s(?:and|&)\sdiscussions?)?
    |(?:general\s)?discussion|appendix(?:\s\w)?|appendices"""
_STANDS_ALONE = r"""abstract|summary|key\s?words|introduction|background|related\swork|limitations|future\swork
    |conclusions?(?:\sand\s[\w\s]{1,20})?|concluding\sremarks|acknowledge?ments?|funding|(?:foot|end)?notes
    |author(?:s['’]?|['’]s)?\scontributions?|(?:declaration\sof\s)?(?:competing|conflicting|conflicts?\sof)\sinterests?
    |(?:data|code)\savailability(?:\sstatement)?
    |supp(?:lementary|orting)\s(?:materials?|information|data)|(?:figure\s)?(?:legends|captions)|tables|figures"""
_PARENT = re.compile(_HOLDS_SUBSECTIONS, re.VERBOSE | re.IGNORECASE)
_CUSTOMARY = re.compile(f"{_HOLDS_SUBSECTIONS}|{_STANDS_ALONE}", re.VERBOSE | re.IGNORECASE)
_PLACE_OF_SECTION = {"abstract": "abstract", "footnotes": "footnote", "endnotes": "footnote", "notes": "footnote"}


def split_number(heading: str) -> tuple[str | None, str]:
    """`2.1 Mice` is the number `2.1` and the title `Mice`."""
    numbered = _NUMBERED.match(heading)
    return (numbered["number"] or numbered["lettered"], heading[numbered.end() :]) if numbered else (None, heading)


def is_customary(title: str) -> bool:
    """Whether this is one of the main headings that papers share."""
    return _CUSTOMARY.fullmatch(title.rstrip(".:")) is not None


def setting_under(section: tuple[str, ...]) -> Setting:
    """For running text in a format without markup, where only the heading tells an abstract or notes."""
    return Setting(section, _PLACE_OF_SECTION.get(section[0].lower(), "body") if section else "body")


class Outline:
    """The path of the current section. A heading's number tells its depth; failing that its level, or its wording."""

    def __init__(self) -> None:
        self._open: list[tuple[int, str | None, str]] = []

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(title for _, _, title in self._open)

    def enter(self, title: str, number: str | None = None, level: int | None = None) -> None:
        title, number = title.rstrip(".:"), number.rstrip(".") if number else None
        if not title:
            return
        depth = self._depth_by_number(number) if number else self._depth_without_number(title, level)
        self._open = [heading for heading in self._open if heading[0] < depth and _may_hold(heading[1], number)]
        self._open.append((depth, number, title))

    def _depth_by_number(self, number: str) -> int:
        under_roman = bool(self._open) and set(self._open[0][1] or "-") <= set("IVX")
        if under_roman and number.isdecimal():
            return 3
        return 2 if under_roman and number in "ABCDEFGH" else number.count(".") + 1

    def _depth_without_number(self, title: str, level: int | None) -> int:
        numbered = [depth for depth, number, _ in self._open if number]
        if is_customary(title) and (level is None or numbered):
            return 1
        if numbered:
            return numbered[-1] + 1
        return level or (2 if self._open and _PARENT.fullmatch(self._open[0][2]) else 1)


def _may_hold(outer: str | None, inner: str | None) -> bool:
    """`3.1` is not part of `2`, even if the heading `3` was lost."""
    return not (outer and inner and outer[0].isdigit() and inner[0].isdigit()) or inner.startswith(f"{outer}.")
