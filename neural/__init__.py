"""The layer for transformer models. It holds none at present."""
