"""Ensembles of runs: voting, stacking, per-class selection and calibration."""

from cca_toolkit.ensembles._classifier import EnsembleClassifier

__all__ = ["EnsembleClassifier"]
