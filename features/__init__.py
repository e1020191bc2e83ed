"""Engineered features and the LightGBM classifier."""

from cca_toolkit.features._classifier import LightGBMClassifier

__all__ = ["LightGBMClassifier"]
