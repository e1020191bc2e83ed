"""What a command does before it loads a model."""

from cca_toolkit._startup import import_model_libraries

__all__ = ["import_model_libraries"]
