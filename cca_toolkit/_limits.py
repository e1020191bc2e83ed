"""How large an input may be. docs/papers.md states the same figures."""

from cca_toolkit._errors import InputError

MEGABYTE = 2**20

LARGEST_PDF = 1024 * MEGABYTE
LARGEST_TEXT = 128 * MEGABYTE
MOST_LAYERS = 8
FREE_EXPANSION = 256 * MEGABYTE
MOST_EXPANSION = 100


def too_large(name: str, limit: int) -> InputError:
    return InputError(
        f"{name}: over the limit of {limit // MEGABYTE:,} MB for one paper. "
        "If it holds several, give each a file of its own."
    )


class Expansion:
    """Counts what a file unpacks to, through all its layers, against the bytes that it takes to store."""

    def __init__(self, stored: int = 0) -> None:
        self._stored = stored
        self._unpacked = 0

    def count_stored(self, size: int) -> None:
        self._stored += size

    def count_unpacked(self, name: str, size: int) -> None:
        if self._unpacked + size > FREE_EXPANSION + MOST_EXPANSION * self._stored:
            raise InputError(
                f"{name}: unpacks to over {MOST_EXPANSION} times its size, which papers do not. "
                "If you trust it, unpack it yourself."
            )
        self._unpacked += size
