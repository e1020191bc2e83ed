"""Scoring predictions against people's labels."""
