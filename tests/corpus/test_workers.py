import os
import warnings
from contextlib import closing
from functools import partial
from operator import attrgetter
from pathlib import Path

import pytest

import cca_toolkit as cca
from cca_toolkit._corpus.job import Job
from cca_toolkit._corpus.ordering import TASKS_AHEAD_PER_WORKER, in_order
from cca_toolkit._corpus.pools import LocalPool
from cca_toolkit._corpus.selection import Selection
from cca_toolkit._corpus.tasks import Task, tasks_of
from cca_toolkit._sources import ReadingOptions, inputs_of
from cca_toolkit.rules import RuleClassifier

EXTRACTING = Job(None, Selection(), attrgetter("records"))


def test_workers_give_the_same_records_errors_and_warnings(corpus):
    corpus(6, broken=[2])
    Path("papers/03.txt").write_text("Ponds freeze in winter (Holt, 2004).")

    def run(jobs):
        errors = []
        with warnings.catch_warnings(record=True, action="always") as caught:
            records = cca.analyze("papers", model="fast", scheme="jiang7", jobs=jobs, on_error=errors.append)
        return records, list(map(str, errors)), [str(w.message) for w in caught if w.category is cca.CcaWarning]

    records, errors, warned = run(2)
    assert (records, errors, warned) == run(1)
    assert (len(records), errors[0][:6], warned[0][:6]) == (61, "02.xml", "03.txt")


def test_a_model_in_memory_reaches_workers_and_stays_as_it_was(example_paper):
    model = RuleClassifier(scheme="scicite").fit()
    assert cca.analyze(example_paper, model=model, jobs=2) == cca.analyze(example_paper, model=model)
    assert model.path_ is None


def test_python_functions_are_not_silently_left_behind(example_paper):
    model = RuleClassifier(rules=lambda citation: "Uses").fit()
    with pytest.raises(cca.UsageError, match="Python labelling functions"):
        cca.analyze(example_paper, model=model, jobs=2)


def test_a_paper_that_kills_its_worker_fails_alone_and_few_are_read_ahead(corpus):
    papers = corpus(24)
    tasks = list(tasks_of(inputs_of(papers)))
    tasks[3:3] = [
        Task("deadly.xml", partial(os._exit, 1), ReadingOptions()),
        Task("odd.xml", partial(int, "four"), ReadingOptions()),
    ]
    unread, results = iter(tasks), []
    with closing(LocalPool(2, has_model=False)) as pool:
        for _, outcome in in_order(unread, EXTRACTING, pool):
            assert len(tasks) - unread.__length_hint__() <= len(results) + 2 * TASKS_AHEAD_PER_WORKER
            results += outcome.results
    assert str(results.pop(3)).startswith("deadly.xml: its worker crashed")
    assert str(results.pop(3)).startswith("odd.xml: failed in a way that was not foreseen (ValueError")
    assert results == [cca.extract(paper) for paper in papers]


def test_workers_have_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    with closing(LocalPool(1, has_model=False)) as pool:
        assert pool.result(pool.submit(partial(os.getenv, "OMP_NUM_THREADS"))) == "1"
