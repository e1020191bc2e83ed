"""What the PDFium worker reports. Lengths are in points; x runs along the text and y down the page."""

from typing import NamedTuple

import msgspec


class Destination(NamedTuple):
    """Where a link leads. Pages count from 0."""

    page: int
    x: float | None
    y: float


class Run(msgspec.Struct, array_like=True, gc=False):
    """Text in one font on the baseline `y`. `is_spaced` says that PDFium saw a space before it."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: str
    is_spaced: bool
    link: Destination | None
    is_raised: bool = False


class Sheet(msgspec.Struct, array_like=True):
    """A page's text that runs one way, with the page turned so that it is upright. A sideways table is a sheet."""

    page: int
    turns: int
    left: float
    right: float
    top: float
    bottom: float
    runs: list[Run]


class Page(msgspec.Struct):
    """`is_picture` means an image with little or no text."""

    sheets: list[Sheet] = []
    is_picture: bool = False
    is_damaged: bool = False
    is_overfull: bool = False


class Document(msgspec.Struct):
    """`title` is what the metadata says, which is often a file name. `fault` is why PDFium did not open it."""

    page_count: int = 0
    title: str = ""
    fault: str | None = None
    pages: list[Page] = []
