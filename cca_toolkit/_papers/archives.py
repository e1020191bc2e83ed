"""Zip and tar archives as folders. A member's name never becomes a path on disk."""

import posixpath
import shutil
import stat
import tarfile
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from io import BufferedIOBase
from tempfile import SpooledTemporaryFile
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from cca_toolkit._errors import InputError
from cca_toolkit._limits import MEGABYTE
from cca_toolkit._papers.folder import is_hidden, leads_outside
from cca_toolkit._papers.opened_file import OpenedFile, printable
from cca_toolkit._papers.streams import CHUNK, checked, damaged, read_whole

_KEPT_IN_MEMORY = 32 * MEGABYTE
_ENCRYPTED = 0x1
_NAMED_IN_UTF8 = 0x800
_LONGEST_LINK = 4096
_MOST_LINKS_FOLLOWED = 8


@dataclass
class ArchiveFolder:
    """A member is its place in the zip file or, if it is a link, the path that it points to.

    `faults` are what kept some members from being listed.
    """

    name: str
    zip_file: ZipFile
    members: dict[str, ZipInfo | str] = field(default_factory=dict)
    faults: list[InputError] = field(default_factory=list)
    sorted_paths: list[str] = field(default_factory=list)
    prefix: str = ""

    def names(self) -> list[str]:
        first, last = (bisect_left(self.sorted_paths, self.prefix + edge) for edge in ("", "\U0010ffff"))
        names = (path.removeprefix(self.prefix) for path in self.sorted_paths[first:last])
        return [name for name in names if not any(map(is_hidden, name.split("/")))]

    def read(self, relative: str) -> bytes | None:
        if self._member(relative) is None:
            return None
        name = f"{self.name}/{printable(self.prefix + relative)}"
        with self.open(relative, name) as stream:
            return read_whole(checked(stream, name), name)

    def open(self, relative: str, name: str) -> BufferedIOBase:
        try:
            member = self._member(relative)
        except InputError:
            member = None
        if member is None:
            raise InputError(f"{name}: a link to no file in the archive. Pack the file itself.")
        if member.flag_bits & _ENCRYPTED:
            raise InputError(f"{name}: has a password. Unpack the archive first.")
        # zipfile undoes the other methods with no bound on the memory that a single read takes.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(f"{name}: packed by a method other than Deflate. Unpack the archive first.")
        try:
            return cast(BufferedIOBase, self.zip_file.open(member))
        except Exception as error:  # A damaged header raises whatever zipfile, struct or a codec does.
            raise damaged(name, error) from error

    def below(self, relative: str) -> "ArchiveFolder":
        return replace(self, prefix=f"{self.prefix}{relative}/") if relative else self

    def add(self, stored_name: str, member: ZipInfo | str) -> None:
        path = posixpath.normpath(stored_name.replace("\\", "/").lstrip("/"))
        if _climbs(path):
            self.faults.append(
                InputError(f"{self.name}: the member {printable(stored_name)} lies outside it. Pack the archive again.")
            )
        else:
            self.members[path] = member

    def _member(self, relative: str) -> ZipInfo | None:
        target = posixpath.join(self.prefix, relative)
        for _ in range(_MOST_LINKS_FOLLOWED):
            path = posixpath.normpath(target)
            if _climbs(path) or not f"{path}/".startswith(self.prefix):
                raise leads_outside(relative)
            member = self.members.get(path)
            if not isinstance(member, str):
                return member
            target = member
        return None


@contextmanager
def open_archive(file: OpenedFile) -> Iterator[ArchiveFolder]:
    with ExitStack() as stack:
        scratch = stack.enter_context(SpooledTemporaryFile(_KEPT_IN_MEMORY))
        try:
            folder = _zip_folder(file, scratch) if file.head.startswith(b"PK") else _tar_folder(file, scratch)
        except InputError:
            raise
        except Exception as error:  # A damaged directory raises whatever zipfile, struct or a codec does.
            raise damaged(file.name, error) from error
        stack.enter_context(folder.zip_file)
        folder.sorted_paths += sorted(folder.members)
        yield folder


def _zip_folder(file: OpenedFile, scratch: IO[bytes]) -> ArchiveFolder:
    if file.on_disk is None:
        shutil.copyfileobj(file.stream, scratch, CHUNK)
    folder = ArchiveFolder(file.name, ZipFile(file.on_disk or scratch))
    members = [member for member in folder.zip_file.infolist() if not member.filename.endswith(("/", "\\"))]
    # No member is read beyond the size that it declares.
    file.expansion.count_unpacked(file.name, sum(member.file_size for member in members))
    for member in members:
        name = _name_of(member)
        if stat.S_ISLNK(member.external_attr >> 16) and member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
            with folder.zip_file.open(member) as link:
                target = link.read(_LONGEST_LINK).decode(errors="replace")
            folder.add(name, posixpath.join(posixpath.dirname(name), target))
        else:
            folder.add(name, member)
    return folder


def _name_of(member: ZipInfo) -> str:
    """macOS and Info-ZIP write names in UTF-8 without saying so, and zipfile then reads them as code page 437."""
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _tar_folder(file: OpenedFile, scratch: IO[bytes]) -> ArchiveFolder:
    """Repacked as a zip, because each step back in a compressed tar means reading it from the start."""
    with ZipFile(scratch, "w", ZIP_DEFLATED, compresslevel=1) as repacked:
        folder = ArchiveFolder(file.name, repacked)
        try:
            with tarfile.open(fileobj=file.stream, mode="r|") as tar:
                for number, member in enumerate(tar):
                    if member.issym():
                        folder.add(member.name, posixpath.join(posixpath.dirname(member.name), member.linkname))
                    elif member.islnk():
                        folder.add(member.name, member.linkname)
                    elif content := tar.extractfile(member):
                        if member.issparse():
                            file.expansion.count_unpacked(file.name, member.size)
                        with repacked.open(str(number), "w", force_zip64=True) as copy:
                            shutil.copyfileobj(content, copy, CHUNK)
                        folder.add(member.name, repacked.getinfo(str(number)))
                _check_end(tar)
        except InputError as error:
            folder.faults.append(error)
        except tarfile.TarError as error:
            folder.faults.append(damaged(file.name, error))
    return replace(folder, zip_file=ZipFile(scratch))


def _check_end(tar: tarfile.TarFile) -> None:
    """tarfile takes a missing or spoilt header for the end. The true end is a block of zeros, and only zeros follow."""
    if tar.fileobj.tell() - tar.offset < tarfile.BLOCKSIZE:
        raise tarfile.ReadError("unexpected end of data")
    while rest := tar.fileobj.read(CHUNK):
        if rest.strip(b"\0"):
            raise tarfile.ReadError("a member's header is spoilt")


def _climbs(path: str) -> bool:
    return path.partition("/")[0] in ("", "..")
