"""Progress of long work, on stderr. A terminal gets a bar that vanishes at the end; a log gets a line now and then."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

Item = TypeVar("Item")

_SECONDS_BETWEEN_LOG_LINES = 10
_is_silent = False


def track(items: Sequence[Item], description: str) -> Iterator[Item]:
    if len(items) > 1 and sys.stderr.isatty() and not _is_silent:
        from rich.progress import MofNCompleteColumn, Progress

        with _bar(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
            yield from bar.track(items, description=description)
        return

    yield from count_along(items, description, f" of {len(items)}")


def count_along(items: Iterable[Item], description: str, of_total: str = "") -> Iterator[Item]:
    """A line now and then, for items whose number may not be known."""
    last_line = time.monotonic()
    for done, item in enumerate(items):
        if done and not _is_silent and time.monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
            print(f"{description}: {done}{of_total}", file=sys.stderr, flush=True)
            last_line = time.monotonic()
        yield item


@contextmanager
def silenced() -> Iterator[None]:
    """For work whose progress is shown by another process, or as a part of something larger."""
    global _is_silent
    before, _is_silent = _is_silent, True
    try:
        yield
    finally:
        _is_silent = before


class Gauge:
    """Progress through work of which only the finished share is known, if that."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._draw: Callable[[str, float | None], None] | None = None
        self._started = self._last_line = time.monotonic()
        self._share_skipped = 0.0

    def skip_to(self, share: float | None) -> None:
        """Work that an earlier run did says nothing of the time that is left."""
        self._started, self._share_skipped = time.monotonic(), share or 0.0

    def show(self, text: str, share: float | None) -> None:
        now = time.monotonic()
        if share is not None and self._share_skipped < share < 1:
            seconds = (now - self._started) * (1 - share) / (share - self._share_skipped)
            text += f"; {int(100 * share)}% done, {timedelta(seconds=round(seconds))} left"
        if sys.stderr.isatty():
            self._draw = self._draw or self._open_bar()
            self._draw(text, share)
        elif now - self._last_line > _SECONDS_BETWEEN_LOG_LINES:
            print(text, file=sys.stderr, flush=True)
            self._last_line = now

    def close(self) -> None:
        self._stack.close()

    def _open_bar(self) -> Callable[[str, float | None], None]:
        from rich.progress import BarColumn, TextColumn

        bar = self._stack.enter_context(_bar(BarColumn(), TextColumn("{task.description}")))
        row = bar.add_task("", total=None)
        return lambda text, share: bar.update(row, description=text, completed=share, total=share and 1)


def _bar(*columns: "ProgressColumn") -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
