"""The numbers of sections, floats, equations and theorems, for the labels that refer to them."""

from collections import Counter
from string import ascii_uppercase

_LEVELS_NUMBERED = 4
_NAMES_OF_KINDS = {
    **{"fig": "Figure", "tab": "Table", "tbl": "Table", "eq": "Equation", "eqn": "Equation", "alg": "Algorithm"},
    **{"sec": "Section", "app": "Appendix", "thm": "Theorem", "lst": "Listing"},
}


class Numbering:
    """Floats, equations and theorems are counted through the paper, whatever its class would print."""

    def __init__(self) -> None:
        self.numbers: dict[str, str] = {}
        self.latest = "1"
        self._counts: Counter[str] = Counter()
        self._sections = [0] * _LEVELS_NUMBERED
        self._in_appendix = False

    def count(self, kind: str) -> None:
        self._counts[kind] += 1
        self.latest = str(self._counts[kind])

    def count_section(self, level: int) -> None:
        """Level 0 is a chapter."""
        if level >= _LEVELS_NUMBERED:
            return
        self._sections[level:] = [self._sections[level] + 1, *[0] * (_LEVELS_NUMBERED - level - 1)]
        top, *lower = self._sections[0 if self._sections[0] else 1 : level + 1]
        first = ascii_uppercase[(top - 1) % len(ascii_uppercase)] if self._in_appendix else str(top)
        self.latest = ".".join([first, *map(str, lower)])

    def start_appendix(self) -> None:
        self._sections, self._in_appendix = [0] * _LEVELS_NUMBERED, True

    def label(self, label: str) -> None:
        self.numbers.setdefault(label, self.latest)


def kind_named_by(label: str) -> str | None:
    """`fig:dunes` is, by custom, a figure."""
    prefix = label.lower().replace("-", ":").replace("_", ":").partition(":")[0]
    return _NAMES_OF_KINDS.get(prefix) or _NAMES_OF_KINDS.get(prefix[:3]) or _NAMES_OF_KINDS.get(prefix[:2])
