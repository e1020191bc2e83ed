"""One pass over the inputs, with its workers, its progress and its failures."""

from collections.abc import Container, Generator, Iterator
from contextlib import ExitStack, closing, nullcontext
from dataclasses import KW_ONLY, dataclass, field, replace

from cca_toolkit._corpus.job import Job, Outcome, Result
from cca_toolkit._corpus.labeller import Labeller
from cca_toolkit._corpus.ordering import in_order
from cca_toolkit._corpus.pools import ClusterPool, LocalPool, Pool
from cca_toolkit._corpus.selection import Selection
from cca_toolkit._corpus.tasks import Task, tasks_of
from cca_toolkit._errors import InputError, UsageError, warn
from cca_toolkit._model_loading import ModelLike
from cca_toolkit._papers.opened_file import printable
from cca_toolkit._progress import Gauge, silenced
from cca_toolkit._references import Analysis
from cca_toolkit._schemes import SchemeLike
from cca_toolkit._sources import Input, OnError

_ALL_CORES = -1


@dataclass
class CorpusRun:
    """Without a `model`, records are only extracted. Without `on_error`, the first failure is raised."""

    inputs: list[Input]
    selection: Selection
    _: KW_ONLY
    model: ModelLike | None
    scheme: SchemeLike | None = None
    jobs: int = 1
    scheduler: str | None = None
    on_error: OnError | None = None
    done: int = field(default=0, init=False)
    failures: list[tuple[str, str]] = field(default_factory=list, init=False)
    """The name and the message of each."""

    def __post_init__(self) -> None:
        if self.jobs < 1 and self.jobs != _ALL_CORES:
            raise UsageError(f"--jobs is {self.jobs}. Give the number of processes, or -1 for one on each core.")
        if self.scheduler is not None and not self.scheduler.strip():
            raise UsageError("--scheduler is empty. Give the address that `dask scheduler` prints.")
        if self.scheduler is not None and self.jobs != 1:
            raise UsageError("--jobs is for this machine, and a cluster has its own workers. Give one of the two.")

    def analyses(self) -> Generator[Analysis, None, None]:
        """One for each paper or records file, in input order."""
        with closing(self.results(Job(self.labeller(), self.selection, _as_it_is))) as results:
            for _, of_task, _ in results:
                yield from of_task or ()

    def labeller(self) -> Labeller | None:
        return None if self.model is None else Labeller.load(self.model, self.scheme)

    def results(
        self, job: Job[Result], skipped: Container[str | None] = ()
    ) -> Generator[tuple[Task, list[Result] | None, bool], None, None]:
        """Each task, its results unless its key is `skipped`, and whether all went well."""
        with ExitStack() as cleanup:
            gauge = cleanup.enter_context(closing(Gauge()))
            for task, outcome in self._outcomes(job, skipped, cleanup):
                if outcome is None:
                    gauge.skip_to(task.share)
                    yield task, None, True
                else:
                    results = self._without_failures(task, outcome)
                    yield task, results, len(results) == len(outcome.results)
                if task.share != 1 and self.done + len(self.failures) > 1:
                    failed = f", {len(self.failures):,} failed" * bool(self.failures)
                    gauge.show(f"Papers: {self.done:,}{failed}", task.share)

    def _outcomes(
        self, job: Job[Result], skipped: Container[str | None], cleanup: ExitStack
    ) -> Iterator[tuple[Task, Outcome[Result] | None]]:
        tasks = tasks_of(self.inputs)
        if self.scheduler is None and self.jobs == 1:
            for number, task in enumerate(tasks):
                # Only the first task, which may be one long records file, shows its own progress.
                with silenced() if number else nullcontext():
                    outcome = None if task.key in skipped else job.do(task)
                yield task, outcome
            return
        if job.labeller:
            job = replace(job, labeller=job.labeller.for_workers(cleanup, on_this_machine=self.scheduler is None))
        yield from in_order(tasks, job, cleanup.enter_context(closing(self._pool())), skipped)

    def _pool(self) -> Pool:
        if self.scheduler is not None:
            return ClusterPool(self.scheduler)
        from joblib import cpu_count

        return LocalPool(cpu_count() if self.jobs == _ALL_CORES else self.jobs, has_model=self.model is not None)

    def _without_failures(self, task: Task, outcome: Outcome[Result]) -> list[Result]:
        for message in outcome.warnings:
            warn(message)
        results = []
        for result in outcome.results:
            if not isinstance(result, InputError):
                results.append(result)
            elif self.on_error is None:
                raise result
            else:
                self.failures.append((printable(task.name), printable(str(result))))
                self.on_error(result)
        self.done += len(results)
        return results


def _as_it_is(analysis: Analysis) -> Analysis:
    return analysis
