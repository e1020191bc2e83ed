"""Keeps imports that no command needs out of the start-up time."""

import sys

# LightGBM imports these, where they are installed, for wrappers that we do not use. That takes over a second.
_OPTIONAL_FOR_LIGHTGBM = ("sklearn", "pandas", "dask")


def import_lightgbm_alone() -> None:
    """For the command's own process only: a program that imports the library may want those wrappers."""
    hidden = [name for name in _OPTIONAL_FOR_LIGHTGBM if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import lightgbm  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]
