"""Engineered features and the LightGBM classifier."""
