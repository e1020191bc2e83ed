"""Progress of long work, on stderr."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

_SECONDS_BETWEEN_LOG_LINES = 10


def track(items: Sequence[Item], description: str) -> Iterator[Item]:
    """A terminal gets a bar that vanishes at the end; a log gets a line now and then."""
    if len(items) > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(items, description=description)
        return

    yield from count_along(items, description, f" of {len(items)}")


def count_along(items: Iterable[Item], description: str, of_total: str = "") -> Iterator[Item]:
    """A line now and then, for items whose number may not be known."""
    last_line = time.monotonic()
    for done, item in enumerate(items):
        if done and time.monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
            print(f"{description}: {done}{of_total}", file=sys.stderr, flush=True)
            last_line = time.monotonic()
        yield item
