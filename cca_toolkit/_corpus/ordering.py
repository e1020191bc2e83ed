"""Tasks go to a pool a few at a time, and their outcomes come back in order, whatever becomes of the workers."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic

from cca_toolkit._corpus.job import Job, Outcome, Result
from cca_toolkit._corpus.pools import Pending, Pool, WorkerDiedError
from cca_toolkit._corpus.tasks import Task
from cca_toolkit._errors import CcaError, InputError
from cca_toolkit._sources import ReadingOptions

# Enough to keep the others busy while one worker has a long paper, and few enough to keep memory flat.
TASKS_AHEAD_PER_WORKER = 8
_NOTHING_TO_READ = Task("", list, ReadingOptions())


@dataclass
class _Slot(Generic[Result]):
    task: Task
    pending: Pending | None
    outcome: Outcome[Result] | None = None

    def is_ready(self) -> bool:
        return self.pending is None or self.pending.done()


def in_order(
    tasks: Iterable[Task], job: Job[Result], pool: Pool, skipped: Container[str | None] = ()
) -> Iterator[tuple[Task, Outcome[Result] | None]]:
    """A task whose key is `skipped` has no outcome."""
    window: deque[_Slot[Result]] = deque()
    for task in tasks:
        window.append(_Slot(task, None if task.key in skipped else pool.submit(partial(job.do_in_worker, task))))
        while window and (window[0].is_ready() or len(window) >= TASKS_AHEAD_PER_WORKER * max(pool.size(), 1)):
            yield _take_first(window, job, pool)
    while window:
        yield _take_first(window, job, pool)


def _take_first(window: deque[_Slot[Result]], job: Job[Result], pool: Pool) -> tuple[Task, Outcome[Result] | None]:
    if not _collect(window[0], pool):
        # Nobody knows which task killed a worker, if any did. Each of the lost ones is done again by itself.
        lost = [slot for slot in window if not _collect(slot, pool)]
        pool.recover()
        for slot in lost:
            slot.pending, slot.outcome = None, _done_alone(slot.task, job, pool) or _crash_on(slot.task, job, pool)
    first = window.popleft()
    return first.task, first.outcome


def _collect(slot: _Slot[Result], pool: Pool) -> bool:
    """Waits for the outcome, and says whether it came."""
    if slot.pending is not None:
        try:
            slot.pending, slot.outcome = None, pool.result(slot.pending)
        except WorkerDiedError:
            return False
    return True


def _done_alone(task: Task, job: Job[Result], pool: Pool) -> Outcome[Result] | None:
    slot: _Slot[Result] = _Slot(task, pool.submit(partial(job.do_in_worker, task)))
    if not _collect(slot, pool):
        pool.recover()
    return slot.outcome


def _crash_on(task: Task, job: Job[Result], pool: Pool) -> Outcome[Result]:
    """The paper is blamed only if a worker survives without it."""
    if _done_alone(_NOTHING_TO_READ, job, pool) is None:
        raise CcaError("workers die as they start, perhaps for lack of memory. Try fewer of them, with --resume.")
    failure = InputError(f"{task.name}: its worker crashed or was killed each time. Try it alone, with more memory.")
    return Outcome([failure], [])
