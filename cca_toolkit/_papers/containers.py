"""The papers in a file, an archive or a folder, one at a time. A bad one comes as an error, and the rest follow."""

import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.assembly import assemble
from cca_toolkit._papers.contents import Member, holds_no_paper, members_to_read
from cca_toolkit._papers.folder import Collection, DiskFolder
from cca_toolkit._papers.formats import Found, drafts_in_file, office_draft
from cca_toolkit._papers.opened_file import OpenedFile, opened, printable
from cca_toolkit._papers.paper import Paper
from cca_toolkit._papers.signatures import is_archive


def read_paper(path: Path, name: str, grobid: str | None = None) -> Paper:
    """The one paper in a file or a folder. `name` stands for it in records and messages."""
    if path.is_dir():
        found = list(_drafts_in_folder(DiskFolder(path), name, None, grobid))
    else:
        found = list(drafts_in_member(DiskFolder(path.parent), Member(path.name, ""), name, None, grobid))
    drafts = []
    for each in found:
        if isinstance(each, InputError):
            raise each
        drafts.append(each[1])
    if len(drafts) != 1:
        raise InputError(f"{name}: holds {len(drafts)} papers, where one is wanted. Give a file that holds one.")
    return assemble(drafts[0], name)


def papers_in_file(file: OpenedFile, grobid: str | None) -> Iterator[Paper | InputError]:
    return _assembled(_drafts_in(file, grobid))


def papers_in_member(folder: Collection, member: Member, name: str, grobid: str | None) -> Iterator[Paper | InputError]:
    return _assembled(drafts_in_member(folder, member, name, None, grobid))


def _assembled(found: Iterable[Found]) -> Iterator[Paper | InputError]:
    for each in found:
        yield each if isinstance(each, InputError) else assemble(each[1], each[0])


def _drafts_in(file: OpenedFile, grobid: str | None) -> Iterator[Found]:
    try:
        if not is_archive(file.head):
            yield from drafts_in_file(file, grobid)
            return
        from cca_toolkit._papers.archives import open_archive

        with open_archive(file) as archive:
            if draft := office_draft(archive, file.name):
                yield file.name, draft
            elif archive.names() or not archive.faults:
                yield from _drafts_in_folder(archive, file.name, file, grobid)
            yield from archive.faults
    except InputError as error:
        yield error


def _drafts_in_folder(folder: Collection, name: str, archive: OpenedFile | None, grobid: str | None) -> Iterator[Found]:
    members = members_to_read(folder, name, archive)
    if not members:
        yield holds_no_paper(name)
    for member in members:
        yield from drafts_in_member(folder, member, f"{name}/{printable(member.path)}", archive, grobid)


def drafts_in_member(
    folder: Collection, member: Member, name: str, archive: OpenedFile | None, grobid: str | None
) -> Iterator[Found]:
    for each in _whatever_is_in(folder, member, name, archive, grobid):
        if member.near_root is None or (not isinstance(each, InputError) and each[1].entries):
            yield each
        else:
            cause = each if isinstance(each, InputError) else f"{each[0]}: has no reference list."
            root = printable(posixpath.basename(member.near_root))
            warn(f"{cause} It is passed over as belonging to {root}.")


def _whatever_is_in(
    folder: Collection, member: Member, name: str, archive: OpenedFile | None, grobid: str | None
) -> Iterator[Found]:
    path = member.path.removeprefix(f"{member.home}/")
    try:
        with folder.open(member.path, name) as source:
            yield from _drafts_in(opened(source, name, folder.below(member.home), path, archive), grobid)
    except InputError as error:
        yield error
