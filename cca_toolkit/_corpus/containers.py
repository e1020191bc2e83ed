"""Archives, S2ORC shards and article sets, cut into papers that can be sent to workers.

One process reads the container, so it does as little as it can. The rest is left to whoever reads a piece.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase, BytesIO
from typing import NamedTuple, Self

from cca_toolkit._errors import InputError
from cca_toolkit._limits import MEGABYTE
from cca_toolkit._papers.article_sets import is_article_set
from cca_toolkit._papers.assembly import assemble
from cca_toolkit._papers.containers import drafts_in_member, papers_in_member
from cca_toolkit._papers.contents import Member, holds_no_paper, members_to_read
from cca_toolkit._papers.folder import Collection, NoFolder
from cca_toolkit._papers.formats import Found, drafts_in_file, office_draft
from cca_toolkit._papers.opened_file import OpenedFile, opened, printable
from cca_toolkit._papers.signatures import is_archive, is_pdf, is_s2orc
from cca_toolkit._papers.streams import read_whole
from cca_toolkit._sources import Part

_LARGEST_SENT = 32 * MEGABYTE
_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!DOCTYPE|article[\s>]|TEI[\s>])")


class Piece(NamedTuple):
    """`share` of its container has been read once this piece is."""

    name: str
    read: Callable[[], Iterator[Part] | list[Part]]
    share: float = 1.0


@dataclass(frozen=True)
class _LoneFile(NoFolder):
    """A folder with one member of an archive in it."""

    content: bytes

    def open(self, relative: str, name: str) -> BufferedIOBase:
        return BytesIO(self.content)

    def below(self, relative: str) -> Self:
        return self


def is_container(file: OpenedFile) -> bool:
    return is_archive(file.head) or is_s2orc(file.head, file.suffix) or is_article_set(file.head)


def pieces_of(file: OpenedFile, grobid: str | None, share_read: Callable[[], float]) -> Iterator[Piece]:
    """Together they read as `papers_in_file` does."""
    if not is_archive(file.head):
        yield from (_piece_of(found, file.name, share_read()) for found in drafts_in_file(file, grobid))
        return
    from cca_toolkit._papers.archives import open_archive

    with open_archive(file) as archive:
        if draft := office_draft(archive, file.name):
            yield _piece_of((file.name, draft), file.name)
        elif archive.names() or not archive.faults:
            yield from _pieces_of_members(archive, file, grobid)
        yield from (_piece_of(fault, file.name) for fault in archive.faults)


def _pieces_of_members(archive: Collection, file: OpenedFile, grobid: str | None) -> Iterator[Piece]:
    members = members_to_read(archive, file.name, file)
    if not members:
        raise holds_no_paper(file.name)
    for number, member in enumerate(members, 1):
        name, share = f"{file.name}/{printable(member.path)}", number / len(members)
        if content := _content_to_send(archive, member, name, file):
            yield Piece(name, partial(papers_in_member, _LoneFile(content), member, name, grobid), share)
        else:
            yield from (_piece_of(each, name, share) for each in drafts_in_member(archive, member, name, file, grobid))


def _content_to_send(archive: Collection, member: Member, name: str, within: OpenedFile) -> bytes | None:
    """None if the member is large or damaged, or may need other members, as LaTeX and Markdown do."""
    try:
        with archive.open(member.path, name) as source:
            file = opened(source, name, archive, member.path, within)
            stands_alone = is_container(file) or is_pdf(file.head) or _XML.match(file.head)
            return read_whole(file.stream, name, _LARGEST_SENT) if stands_alone else None
    except InputError:
        return None


def _piece_of(found: Found, container: str, share: float = 1.0) -> Piece:
    return Piece(container if isinstance(found, InputError) else found[0], partial(_assembled, found), share)


def _assembled(found: Found) -> list[Part]:
    return [found if isinstance(found, InputError) else assemble(found[1], found[0])]
