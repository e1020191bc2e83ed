"""Cue lexicons and the matcher that applies them."""
