"""The transformer classifier of citation segments, and the context tagger that shares its encoder."""

from cca_toolkit.neural._classifier import NeuralClassifier

__all__ = ["NeuralClassifier"]
