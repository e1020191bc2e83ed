"""A file that is open for reading, with gzip, bzip2 and xz undone."""

import os
import re
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from io import BufferedIOBase, BufferedReader

from cca_toolkit._errors import InputError
from cca_toolkit._limits import MOST_LAYERS, Expansion
from cca_toolkit._papers.folder import Folder
from cca_toolkit._papers.streams import checked

COMPRESSED_SUFFIX = re.compile(r"\.(?:gz|bz2|xz)\Z", re.IGNORECASE)
# Each group is named after the module that undoes it.
_COMPRESSION = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d1AY&SY)|(?P<lzma>\xfd7zXZ\0)")


@dataclass(frozen=True, kw_only=True)
class OpenedFile:
    """`name` stands for the file in records and messages, and `path` is where it lies in `folder`.

    `head` is the start of `stream`, which is still unread. `on_disk` has the same bytes, and can seek.
    """

    name: str
    folder: Folder
    path: str
    stream: BufferedReader
    head: bytes
    on_disk: BufferedIOBase | None
    expansion: Expansion
    layers: int

    @property
    def suffix(self) -> str:
        return suffix_of(self.path)


def opened(
    source: BufferedIOBase, name: str, folder: Folder, path: str, within: OpenedFile | None = None
) -> OpenedFile:
    """`within` is the archive of which the source is a member."""
    on_disk = source if within is None and source.seekable() else None
    expansion = within.expansion if within else Expansion(_size_of(on_disk) if on_disk else 0)
    stream = checked(source, name, None if within or on_disk else expansion.count_stored)
    layers = within.layers + 1 if within else 0
    return _decompressed(
        OpenedFile(
            name=name,
            folder=folder,
            path=path,
            stream=stream,
            head=stream.peek(),
            on_disk=on_disk,
            expansion=expansion,
            layers=layers,
        )
    )


def suffix_of(path: str) -> str:
    """In lower case, and that of the content: `.xml` for `paper.XML.gz`."""
    _, dot, suffix = COMPRESSED_SUFFIX.sub("", path.rpartition("/")[2]).rpartition(".")
    return f".{suffix.lower()}" if dot else ""


def printable(path: str) -> str:
    """A file name need not be valid UTF-8, and records must be."""
    return path.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _size_of(source: BufferedIOBase) -> int:
    start = source.tell()
    size = source.seek(0, os.SEEK_END)
    source.seek(start)
    return size


def _decompressed(file: OpenedFile) -> OpenedFile:
    if file.layers > MOST_LAYERS:
        raise InputError(f"{file.name}: packed more than {MOST_LAYERS} layers deep. Unpack the outer layers first.")
    compression = _COMPRESSION.match(file.head)
    if not compression:
        return file
    content = import_module(str(compression.lastgroup)).open(file.stream)
    stream = checked(content, file.name, partial(file.expansion.count_unpacked, file.name))
    return _decompressed(replace(file, stream=stream, head=stream.peek(), on_disk=None, layers=file.layers + 1))
