"""PubMed Central's files of many articles, cut apart as they are read, since they can run to gigabytes."""

import re
from collections.abc import Iterator
from io import BufferedReader

from cca_toolkit._limits import LARGEST_TEXT, too_large
from cca_toolkit._papers.streams import CHUNK

_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*+<(?P<root>pmc-articleset|articles)(?:\s[^>]*)?>(?=\s*<article[\s>])"
)
_ARTICLE = re.compile(rb"<article[\s>]")
_END = b"</article>"


def is_article_set(head: bytes) -> bool:
    return _OPENING.match(head) is not None


def articles_in(stream: BufferedReader, name: str) -> Iterator[tuple[bytes, int]]:
    """Each article in the set's own wrapper, which may declare namespaces, and the line at which that would start."""
    pending = bytearray(stream.read(CHUNK))
    opening = _OPENING.match(bytes(pending))
    if opening is None:
        return
    del pending[: opening.end()]
    closing, line = b"</%s>" % opening["root"], 1
    for piece in _cut_before_articles(pending, stream, name):
        if _ARTICLE.match(piece):
            article, end, _ = piece.rpartition(_END)
            yield opening[0] + (article + end + closing if end else piece), line
        line += piece.count(b"\n")


def _cut_before_articles(pending: bytearray, stream: BufferedReader, name: str) -> Iterator[bytes]:
    searched = 1
    while True:
        if start := _ARTICLE.search(pending, searched):
            yield bytes(pending[: start.start()])
            del pending[: start.start()]
            searched = 1
        elif len(pending) > LARGEST_TEXT:
            raise too_large(name, LARGEST_TEXT)
        elif chunk := stream.read1(CHUNK):
            searched = max(1, len(pending) - len(_END))
            pending += chunk
        else:
            yield bytes(pending)
            return
