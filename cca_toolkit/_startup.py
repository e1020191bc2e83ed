"""Keeps needless work out of the start-up time."""

import gc
import sys

# LightGBM and spaCy import these, where they are installed, for wrappers that we do not use. That takes seconds.
_NOT_NEEDED = ("sklearn", "pandas", "dask", "torch", "tensorflow")
# A paper makes tens of thousands of objects and few cycles, so Python's default has them searched to no end.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def import_model_libraries() -> None:
    """For the command and its own workers only: a program that imports the library may want those wrappers."""
    hidden = [name for name in _NOT_NEEDED if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    # Modules live as long as the process, so the garbage collector need not look at them, now or at exit.
    gc.disable()
    try:
        import lightgbm  # noqa: F401
        import spacy  # noqa: F401
    finally:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        for name in hidden:
            del sys.modules[name]
