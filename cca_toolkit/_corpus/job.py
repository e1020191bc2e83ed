"""What is done to each paper, in whichever process."""

import os
import socket
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from cca_toolkit import __version__
from cca_toolkit._corpus.labeller import Labeller
from cca_toolkit._corpus.selection import Selection
from cca_toolkit._corpus.tasks import MEANT, Task, unforeseen
from cca_toolkit._errors import CcaError, CcaWarning, InputError
from cca_toolkit._papers import Paper
from cca_toolkit._progress import silenced
from cca_toolkit._record_files import Row
from cca_toolkit._references import Analysis, digest_of
from cca_toolkit._sources import rows_of_part

Result = TypeVar("Result")

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
# A Dask worker may have threads. They gain nothing on this work, and Python's warning filters are not theirs alone.
_one_at_a_time = threading.Lock()


class Outcome(NamedTuple, Generic[Result]):
    """A result or a failure for each paper of a task."""

    results: list[Result | InputError]
    warnings: list[str]


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Without a `labeller`, records are only extracted. `pack` gives a paper the form in which it leaves the worker."""

    labeller: Labeller | None
    selection: Selection
    pack: Callable[[Analysis], Result]
    version: str = __version__

    def do(self, task: Task) -> Outcome[Result]:
        results: list[Result | InputError] = []
        try:
            for part in task.read():
                results.append(part if isinstance(part, InputError) else self._result_of(part, task))
        except MEANT:
            raise
        except Exception as error:
            results.append(unforeseen(task.name, error))
        return Outcome(results, [])

    def do_in_worker(self, task: Task) -> Outcome[Result]:
        """Warnings go back with the results, so that they are shown in input order."""
        host = socket.gethostname()
        if self.version != __version__:
            raise CcaError(f"the worker on {host} has cca-toolkit {__version__}. Install {self.version} there.")
        if task.path is not None and not os.path.lexists(task.path):
            unseen = f"{task.name}: the worker on {host} finds no {task.path}. Put the papers where workers see them."
            return Outcome([InputError(unseen)], [])
        for variable in THREAD_VARIABLES:
            os.environ.setdefault(variable, "1")
        with _one_at_a_time, silenced(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", CcaWarning)
            if self.labeller:
                self.labeller.loaded()
            results = self.do(task).results
        return Outcome(results, [str(each.message) for each in caught])

    def _result_of(self, part: Paper | list[Row], task: Task) -> Result | InputError:
        selection = self.selection
        try:
            records = [row.record for row in rows_of_part(part, task.options)]
            records = selection.narrowed(self.labeller.label(records) if self.labeller else records)
            if isinstance(part, Paper) and selection.needs_whole_papers:
                return self.pack(Analysis(records, digest_of(part, with_text=selection.is_report)))
            return self.pack(Analysis(records))
        except InputError as error:
            return error
        except MEANT:
            raise
        except Exception as error:
            return unforeseen(part.name if isinstance(part, Paper) else task.name, error)
