"""Progress of long work, on stderr."""

import sys
import time
from collections.abc import Iterator, Sequence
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

    last_line = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if done < len(items) and time.monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
            print(f"{description}: {done} of {len(items)}", file=sys.stderr, flush=True)
            last_line = time.monotonic()
