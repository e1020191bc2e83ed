"""Fits Snorkel's `LabelModel` to the votes, and keeps only the tables that prediction needs."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit._schemes import Scheme
from cca_toolkit.rules._ballot import Poll
from cca_toolkit.rules._label_model import LabelModel, tally

INSTALL_HINT = 'Install it with: pip install ".[weak]"'
_FEWEST_FUNCTIONS = 3
_EPOCHS = 200
# Snorkel holds a dense matrix of rows by functions by classes, and more rows than this add nothing.
_MOST_ROWS = 20_000
# Snorkel learns a function's errors from its overlaps with others, and with few of them it learns noise.
# So the fit is blended with what the function's stated confidence implies, which counts as this many overlaps.
_OVERLAPS_OF_THE_STATED = 100
ABSTAIN = -1


def has_snorkel() -> bool:
    return find_spec("snorkel") is not None


def fit_label_model(polls: Sequence[Poll], scheme: Scheme, seed: int) -> LabelModel:
    if len(polls) > _MOST_ROWS:
        polls = random.Random(seed).sample(polls, _MOST_ROWS)
    confidences = {(vote.cue.rule, vote.label): vote.confidence for poll in polls for vote in poll.standing}
    voters = sorted(confidences)
    columns = {voter: column for column, voter in enumerate(voters)}
    cast = np.zeros((len(polls), len(voters)), dtype=bool)
    for row, poll in enumerate(polls):
        cast[row, [columns[vote.cue.rule, vote.label] for vote in poll.standing]] = True
    classes = np.array([scheme.names.index(label) for _, label in voters], dtype=int)
    stated = np.array([confidences[voter] for voter in voters])
    priors = _priors(polls, scheme)

    if scheme.multi_label:
        table: Floats = np.zeros((len(voters), 2))
        for label in np.unique(classes):
            own = classes == label
            table[own] = _fit(cast, own.astype(int), stated, np.array([1 - priors[label], priors[label]]), seed)[own]
    else:
        table = _fit(cast, classes, stated, priors, seed)
    likelihoods: dict[str, dict[str, list[float]]] = defaultdict(dict)
    for (function, voted), row_of_table in zip(voters, table.tolist(), strict=True):
        likelihoods[function][voted] = row_of_table
    return LabelModel(priors.tolist(), dict(likelihoods))


def _priors(polls: Sequence[Poll], scheme: Scheme) -> Floats:
    """From majority vote, since Snorkel would take the classes as equally common. No gold label enters."""
    counts = np.ones(len(scheme.names))
    for poll in polls:
        weights = tally(poll.standing)
        if winner := max(weights, key=weights.__getitem__, default=scheme.neutral):
            counts[scheme.names.index(winner)] += 1
    return np.asarray(counts / counts.sum())


def _fit(cast: NDArray[np.bool_], classes: NDArray[np.int_], stated: Floats, priors: Floats, seed: int) -> Floats:
    """For each voter, the chance of its vote under each true class."""
    coverage = cast.sum(axis=0) / max(len(cast), 1)
    voters = np.arange(len(classes))
    implied = np.tile((coverage * (1 - stated) / (1 - priors[classes]))[:, None], len(priors))
    implied[voters, classes] = coverage * stated / priors[classes]
    if len(classes) < _FEWEST_FUNCTIONS:
        return implied

    from snorkel.labeling.model import LabelModel as SnorkelLabelModel

    model = SnorkelLabelModel(cardinality=len(priors), verbose=False)
    with _globals_restored():
        model.fit(
            np.where(cast, classes, ABSTAIN),
            class_balance=priors.tolist(),
            prec_init=stated.tolist(),
            n_epochs=_EPOCHS,
            mu_eps=1e-6,
            seed=seed,
            progress_bar=False,
        )
    fitted = model.get_conditional_probs()[voters, classes + 1]
    overlaps = (cast & (cast.sum(axis=1, keepdims=True) > 1)).sum(axis=0)
    trust = (overlaps / (overlaps + _OVERLAPS_OF_THE_STATED))[:, None]
    return np.asarray(trust * fitted + (1 - trust) * implied)


@contextmanager
def _globals_restored() -> Iterator[None]:
    """Snorkel reseeds the global random generators and sets up the root logger, which are the caller's."""
    import torch

    python_state, numpy_state = random.getstate(), np.random.get_state()
    root = logging.getLogger()
    level, handlers = root.level, root.handlers[:]
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        root.setLevel(level)
        root.handlers[:] = handlers
