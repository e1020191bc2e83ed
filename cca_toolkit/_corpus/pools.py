"""Worker processes, on this machine or on a Dask cluster, behind one interface."""

import os
import signal
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any, Protocol

from cca_toolkit._corpus.job import THREAD_VARIABLES
from cca_toolkit._errors import CcaError, UsageError, warn
from cca_toolkit._startup import import_model_libraries

SECONDS_TO_CONNECT = 15.0
_SECONDS_BETWEEN_LOOKS = 1.0
_SECONDS_BEFORE_ASKING_FOR_WORKERS = 15.0


class WorkerDiedError(Exception):
    """The call was lost with its worker, which it may or may not have killed."""


class Pending(Protocol):
    def done(self) -> bool: ...


class Pool(Protocol):
    def size(self) -> int: ...

    def submit(self, call: Callable[[], object]) -> Pending: ...

    def result(self, pending: Any) -> Any:
        """Waits for it. Raises what the call raised, or `WorkerDiedError`."""

    def recover(self) -> None:
        """Makes the pool fit for work after a death. Nothing is pending."""

    def close(self) -> None: ...


class LocalPool:
    """joblib's process pool. `joblib.Parallel` on top of it would read ahead without bound and end at a crash."""

    def __init__(self, jobs: int, *, has_model: bool) -> None:
        self._jobs, self._has_model = jobs, has_model
        self._executor = self._start()

    def size(self) -> int:
        return self._jobs

    def submit(self, call: Callable[[], object]) -> Pending:
        pending: Future[object] = Future()
        try:
            pending = self._executor.submit(call)
        except BrokenExecutor as error:
            pending.set_exception(error)
        return pending

    def result(self, pending: Future[Any]) -> Any:
        try:
            return pending.result()
        except BrokenExecutor as error:
            raise WorkerDiedError from error

    def recover(self) -> None:
        self.close()
        self._executor = self._start()

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _start(self) -> Any:
        from joblib.externals.loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self._jobs,
            initializer=_start_worker,
            initargs=(os.getpid(), self._has_model),
            env=dict.fromkeys(THREAD_VARIABLES, "1"),
        )


def _start_worker(parent: int, has_model: bool) -> None:
    # Ctrl-C reaches every process of the terminal, and the parent is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    if has_model:
        import_model_libraries()


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers. Windows does not show that it is gone."""
    while os.name == "nt" or os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)


class ClusterPool:
    """Dask itself gives a dead worker's calls to the others, and gives up on one that sees several deaths."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise UsageError('--scheduler needs Dask. Install it with: pip install ".[cluster]"') from error
        self._address = address
        self._size, self._counted_at = 0, -_SECONDS_BETWEEN_LOOKS
        connect: Callable[..., Any] = Client
        try:
            self._client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise UsageError(
                f"{address}: no Dask scheduler answers there. Give the address that `dask scheduler` prints."
            ) from error

    def size(self) -> int:
        """Workers come and go."""
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_LOOKS:
            with self._connection():
                self._size, self._counted_at = len(self._client.nthreads()), time.monotonic()
        return self._size

    def submit(self, call: Callable[[], object]) -> Pending:
        with self._connection(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            pending: Pending = self._client.submit(call, key=f"cca-{uuid.uuid4().hex}")
        return pending

    def result(self, pending: Any) -> Any:
        from distributed import KilledWorker

        with self._connection():
            while True:
                try:
                    return pending.result(timeout=_SECONDS_BEFORE_ASKING_FOR_WORKERS)
                except KilledWorker as error:
                    raise WorkerDiedError from error
                except TimeoutError:
                    if not self.size():
                        warn(f"{self._address} has no workers, so the run waits. Start some with `dask worker`.")

    def recover(self) -> None:
        """Dask's nannies start new workers."""

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _connection(self) -> Iterator[None]:
        try:
            yield
        except (CcaError, WorkerDiedError):
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            raise CcaError(
                f"{self._address}: the cluster failed ({type(error).__name__}: {cause}). "
                "Check that it runs and has cca-toolkit on every machine, then go on with --resume."
            ) from error
