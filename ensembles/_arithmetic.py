"""Arithmetic on score matrices that predicting needs, in numpy alone: scipy is slow to import."""

import numpy as np

from cca_toolkit._evaluation.metrics import Floats

TINY = float(np.finfo(float).tiny)


def summing_to_one(scores: Floats) -> Floats:
    """A row of zeros, which is an abstention, stays one."""
    return np.asarray(scores / np.maximum(scores.sum(axis=-1, keepdims=True), TINY))


def softmax(logits: Floats) -> Floats:
    return summing_to_one(np.exp(logits - logits.max(axis=-1, keepdims=True)))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def log_odds(scores: Floats, floor: float) -> Floats:
    return np.asarray(np.log(scores + floor) - np.log(1 - scores + floor))


def log_loss_of_odds(logits: Floats, truth: Floats) -> float:
    return float((np.logaddexp(0, logits) - truth * logits).sum())
