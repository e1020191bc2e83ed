"""`FILE.partial`, which holds the results so far, and `FILE.journal`, which says whose they are.

The journal is JSON Lines: a header, then an entry for each finished task. Both files are only added to, and results
are written before their entry. So a run that is killed at any moment leaves at worst an end that no entry names.
"""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Literal

import msgspec

from cca_toolkit._errors import UsageError, warn
from cca_toolkit._writing import JOURNAL, PARTIAL, beside, whole_file, write_errors

JOURNAL_FORMAT = 1
_START_AFRESH = "or leave out --resume to start afresh."


class _Header(msgspec.Struct):
    cca: Literal["journal"]
    format: int
    settings: dict[str, Any] = {}


class _Entry(msgspec.Struct):
    """`checksum` finds results that had not reached the disk when the machine went down."""

    key: str
    papers: int
    start: int
    end: int
    checksum: int


class Journal:
    """Get one from `open_journal`. `finished` is what an earlier run did, and `lines` counts this run's results."""

    def __init__(self, output: Path, entries: BinaryIO, results: BinaryIO, finished: dict[str, _Entry]) -> None:
        self._output, self._entries, self._results = output, entries, results
        self.finished = finished
        self.lines = 0
        self.is_worth_keeping = bool(finished)
        # Where this run's results lie, in input order. Neighbours are joined, so an unbroken run has one span.
        self._spans: list[tuple[int, int]] = []

    def add(self, key: str | None, results: list[bytes]) -> None:
        """Without a key, a resumed run does the task again."""
        content = b"".join(results)
        with write_errors(self._output):
            start = self._results.seek(0, os.SEEK_END)
            self._results.write(content)
            self._results.flush()
            if key is not None:
                entry = _Entry(key, len(results), start, start + len(content), zlib.crc32(content))
                self._entries.write(msgspec.json.encode(entry) + b"\n")
                self._entries.flush()
                self.is_worth_keeping = True
        self._append(start, content)

    def take_over(self, key: str) -> int:
        """Puts an earlier run's results next, and returns the number of their papers."""
        entry = self.finished[key]
        self._append(entry.start, _content_of(entry, self._results))
        return entry.papers

    def read_lines(self) -> Iterator[bytes]:
        for position, end in self._spans:
            self._results.seek(position)
            while position < end and (line := self._results.readline()):
                position += len(line)
                yield line

    def become_output(self) -> None:
        with write_errors(self._output):
            if self._spans == [(0, self._results.seek(0, os.SEEK_END))]:
                os.fsync(self._results.fileno())
                self._results.close()
                beside(self._output, PARTIAL).replace(self._output)
            else:
                with whole_file(self._output) as copy, copy.open("wb") as stream:
                    stream.writelines(self.read_lines())

    def _append(self, start: int, content: bytes) -> None:
        self.lines += content.count(b"\n")
        if content:
            is_next = bool(self._spans) and self._spans[-1][1] == start
            self._spans.append((self._spans.pop()[0] if is_next else start, start + len(content)))


@contextmanager
def open_journal(output: Path, settings: dict[str, Any], *, resume: bool) -> Iterator[Journal]:
    """Both files are removed at the end, unless the block fails after some task was finished."""
    path, partial = beside(output, JOURNAL), beside(output, PARTIAL)
    header = _Header("journal", JOURNAL_FORMAT, msgspec.json.decode(msgspec.json.encode(settings)))
    with write_errors(output), ExitStack() as files:
        output.parent.mkdir(parents=True, exist_ok=True)
        entries = files.enter_context(path.open("a+b"))
        _lock(entries, output)
        goes_on = _goes_on(entries, path, header, resume)
        results = files.enter_context(partial.open("a+b"))
        finished = _sound_entries(entries, results) if goes_on else {}
        if not goes_on:
            entries.truncate(0)
            entries.write(msgspec.json.encode(header) + b"\n")
            entries.flush()
        results.truncate(max((entry.end for entry in finished.values()), default=0))
        journal, opened = Journal(output, entries, results, finished), files.pop_all()
    try:
        yield journal
        journal.is_worth_keeping = False
    finally:
        # A full disk has been reported already.
        with suppress(OSError):
            opened.close()
        if not journal.is_worth_keeping:
            partial.unlink(missing_ok=True)
            path.unlink(missing_ok=True)


def _lock(entries: BinaryIO, output: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(entries, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise UsageError(f"{output}: another run is writing it. Wait for that, or choose another name.") from error
        except OSError:
            pass  # Some network file systems have no locks.


def _goes_on(entries: BinaryIO, path: Path, header: _Header, resume: bool) -> bool:
    """Reads the header."""
    entries.seek(0)
    if not (line := entries.readline()):
        if resume:
            warn(f"{path}: there is no unfinished run to resume, so this one starts from the first paper.")
        return False
    try:
        earlier = msgspec.json.decode(line, type=_Header)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: is in the way, and is no journal. Move it, or choose another output.") from error
    if not resume:
        warn(f"{path}: the work of an unfinished run is dropped, since --resume was not given.")
        return False
    if earlier.format > JOURNAL_FORMAT:
        raise UsageError(f"{path}: has the newer format {earlier.format}. Upgrade cca-toolkit, {_START_AFRESH}")
    for name, now in header.settings.items():
        if (then := earlier.settings.get(name)) != now:
            raise UsageError(
                f"{path}: the unfinished run had {name} {then}, and this one has {now}. Give the same, {_START_AFRESH}"
            )
    return True


def _sound_entries(entries: BinaryIO, results: BinaryIO) -> dict[str, _Entry]:
    """Those up to the first that is cut off or whose results are damaged. The journal is cut there."""
    sound, length = {}, entries.tell()
    for line in entries:
        try:
            entry = msgspec.json.decode(line, type=_Entry)
        except msgspec.DecodeError:
            break
        if not line.endswith(b"\n") or zlib.crc32(_content_of(entry, results)) != entry.checksum:
            break
        sound[entry.key] = entry
        length += len(line)
    entries.truncate(length)
    return sound


def _content_of(entry: _Entry, results: BinaryIO) -> bytes:
    results.seek(entry.start)
    return results.read(entry.end - entry.start)
