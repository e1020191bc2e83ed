"""The numbers that Word prints before the paragraphs of a list. The file holds only the rules for counting."""

from collections import defaultdict
from dataclasses import dataclass, replace

from cca_toolkit._papers.docx.package import attribute, number
from cca_toolkit._papers.docx.styles import Format
from cca_toolkit._papers.xml_parsing import Element


@dataclass(frozen=True)
class _Level:
    start: int
    is_decimal: bool


@dataclass
class _List:
    """Lists of one `family` count on from one another, but for the levels that `restarts` names."""

    family: int | None
    levels: dict[int, _Level]
    restarts: set[int]


class Numbering:
    def __init__(self, part: Element | None) -> None:
        self._lists: dict[int | None, _List] = {}
        self._counts: dict[int | None, dict[int, int]] = defaultdict(dict)
        if part is None:
            return
        families = {number(family, "abstractNumId"): _levels(family) for family in part.iterfind("abstractNum")}
        for listed in part.iterfind("num"):
            family = number(listed.find("abstractNumId"))
            levels, restarts = families.get(family, {}) | _levels(listed), set()
            for override in listed.iterfind("lvlOverride"):
                level, start = number(override, "ilvl") or 0, number(override.find("startOverride"))
                if start is not None and level in levels:
                    levels[level] = replace(levels[level], start=start)
                    restarts.add(level)
            self._lists[number(listed, "numId")] = _List(family, levels, restarts)

    def count(self, paragraph: Format) -> int | None:
        """The number of the next paragraph of this format, if it is printed in digits."""
        listed, depth = self._lists.get(paragraph.list_id), paragraph.list_level
        if listed is None or depth not in listed.levels:
            return None
        counts, level = self._counts[listed.family], listed.levels[depth]
        counts[depth] = level.start if depth not in counts or depth in listed.restarts else counts[depth] + 1
        listed.restarts.discard(depth)
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        return counts[depth] if level.is_decimal else None


def _levels(holder: Element) -> dict[int, _Level]:
    return {
        number(level, "ilvl") or 0: _Level(
            start=number(level.find("start")) or 0,
            is_decimal=(attribute(level.find("numFmt")) or "decimal").startswith("decimal"),
        )
        for level in holder.iter("lvl")
    }
