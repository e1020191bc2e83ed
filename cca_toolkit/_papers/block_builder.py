"""Gathers the pieces of marked-up text into a block, keeping offsets true while white space collapses."""

from cca_toolkit._papers.draft import Block, Tag
from cca_toolkit._papers.paper import Setting
from cca_toolkit._text.markers import Span


class BlockBuilder:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.length = 0
        self.tags: list[Tag] = []
        self.superscripts: list[Span] = []
        self.formulas: list[Span] = []
        self._pieces: list[str] = []
        self._space_due = False

    def add(self, text: str | None) -> None:
        if not text:
            return
        # Most text has nothing to collapse, and `isprintable` is false for all white space but the plain space.
        words = text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
        if words:
            if self.length and (self._space_due or text[0].isspace()):
                words = f" {words}"
            self._pieces.append(words)
            self.length += len(words)
        self._space_due = text[-1].isspace()

    def drop_pending_space(self) -> None:
        self._space_due = False

    def ending(self) -> str:
        """The last few characters so far."""
        return "".join(piece[-8:] for piece in self._pieces[-8:])[-8:]

    def block(self) -> Block:
        text = "".join(self._pieces)
        tags = [Tag(*_trimmed(text, tag.start, tag.end), tag.targets) for tag in self.tags]
        return Block(
            text,
            self.setting,
            sorted((tag for tag in tags if tag.start < tag.end), key=lambda tag: tag.start),
            _joined([_trimmed(text, *span) for span in sorted(self.superscripts)], text),
            sorted(self.formulas),
        )


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    if not piece.strip(" ,;"):
        return end - len(piece.lstrip()), end
    return end - len(piece.lstrip(" ,;")), start + len(piece.rstrip(" ,;"))


def _joined(spans: list[Span], text: str) -> list[Span]:
    """`<sup>3</sup><sup>–</sup><sup>6</sup>` is one superscript."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and start - joined[-1][1] <= 2 and not text[joined[-1][1] : start].strip(" ,"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
