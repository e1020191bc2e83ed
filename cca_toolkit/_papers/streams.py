"""Bytes that are read once, from start to end, be they a file, a pipe or an archive's member."""

from collections.abc import Callable
from io import BufferedIOBase, BufferedReader, RawIOBase
from typing import Any

from cca_toolkit._errors import InputError
from cca_toolkit._limits import LARGEST_TEXT, too_large

CHUNK = 2**17


def checked(source: BufferedIOBase, name: str, count: Callable[[int], None] | None = None) -> BufferedReader:
    """The source, with any failure as an `InputError`. The first `peek` gives a whole chunk, even from a pipe."""
    return BufferedReader(_Checked(source, name, count), CHUNK)


def read_whole(stream: BufferedReader, name: str, limit: int = LARGEST_TEXT) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(CHUNK):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise too_large(name, limit)
    return b"".join(chunks)


def damaged(name: str, error: Exception) -> InputError:
    if isinstance(error, OSError) and error.strerror:
        return InputError(f"{name}: cannot be read ({error.strerror}). Check the path and the disk.")
    return InputError(f"{name}: damaged or cut off ({str(error).rstrip('.')}). Download or pack it again.")


class _Checked(RawIOBase):
    def __init__(self, source: BufferedIOBase, name: str, count: Callable[[int], None] | None) -> None:
        self._source, self._name, self._count = source, name, count
        self._failure: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """What came before a failure is handed over first, since it may hold whole papers."""
        filled = 0
        try:
            while not self._failure and filled < len(buffer) and (data := self._source.read1(len(buffer) - filled)):
                if self._count:
                    self._count(len(data))
                buffer[filled : filled + len(data)] = data
                filled += len(data)
        except InputError as error:
            self._failure = error
        except Exception as error:  # Each decompressor has errors of its own.
            self._failure = damaged(self._name, error)
        if self._failure and not filled:
            raise self._failure
        return filled
