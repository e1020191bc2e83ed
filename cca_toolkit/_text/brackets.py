"""Pairs of brackets in a text."""

import re
from bisect import bisect_left

from cca_toolkit._text.markers import Span

_BRACKET = re.compile(r"[()\[\]]")
_OPENER_OF = {")": "(", "]": "["}
_LONGEST_PAIR = 1500


class Brackets:
    """Answers which pair encloses an offset. A bracket without its partner encloses nothing."""

    def __init__(self, text: str) -> None:
        self._offsets: list[int] = []
        self._innermost_opener: list[int | None] = []
        self._end_of: dict[int, int] = {}
        openers: list[int] = []
        for bracket in _BRACKET.finditer(text):
            offset = bracket.start()
            if bracket[0] not in _OPENER_OF:
                openers.append(offset)
            elif openers:
                opener = openers.pop()
                if text[opener] == _OPENER_OF[bracket[0]] and offset - opener < _LONGEST_PAIR:
                    self._end_of[opener] = offset + 1
            self._offsets.append(offset)
            self._innermost_opener.append(openers[-1] if openers else None)

    def around(self, offset: int) -> Span | None:
        """The innermost pair that opens before `offset` and closes at or after it, brackets included."""
        index = bisect_left(self._offsets, offset) - 1
        opener = self._innermost_opener[index] if index >= 0 else None
        if opener is None or opener not in self._end_of:
            return None
        return opener, self._end_of[opener]
