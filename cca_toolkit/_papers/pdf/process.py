"""Keeps one PDFium worker process for this process. PDFium is not thread-safe, and a bad file can crash or hang it."""

import atexit
import io
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

import msgspec

from cca_toolkit._errors import CcaError, InputError
from cca_toolkit._papers.pdf.sheets import Document, Page

MOST_PAGES = 10_000
MOST_CHARACTERS = 50_000_000
SECONDS_A_PAGE = 60.0

_SECONDS_TO_START = 120.0
_PROGRAM = Path(__file__).with_name("worker.py")
_SAVE_AGAIN = "Download it again, or print it to a new PDF."
_FAULTS = {
    "encrypted": "the PDF is encrypted and needs a password. Save a copy without the password.",
    "damaged": f"the PDF is damaged or cut short, and cannot be opened. {_SAVE_AGAIN}",
}


class _Worker:
    def __init__(self) -> None:
        # Not multiprocessing, which runs the user's script again and is closed to daemonic processes.
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(_PROGRAM)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(str(folder) for folder in sys.path if folder)},
        )
        self._requests = cast(io.FileIO, self._process.stdin)
        self._replies = io.BufferedReader(cast(io.FileIO, self._process.stdout), 2**16)
        self._timed_out = False
        with self._time_limit(_SECONDS_TO_START):
            # A site's start-up scripts may print something first.
            is_ready = any(line.endswith(b'"ready"\n') for line in self._replies)
        if not is_ready:
            self.stop()
            raise CcaError("PDFium, which reads PDFs, did not start. Run `pip install --force-reinstall pypdfium2`.")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self.disown()

    def disown(self) -> None:
        """Closes this process's ends of the pipes, without the buffer's lock, which a fork may have left taken."""
        self._requests.close()
        self._replies.raw.close()
        self._process.poll()

    def read(self, data: bytes, name: str) -> Document:
        document = msgspec.json.decode(self._reply(name, b"%d\n" % len(data), data), type=Document)
        if document.page_count > MOST_PAGES:
            raise InputError(
                f"{name}: the PDF has {document.page_count:,} pages, over the limit of {MOST_PAGES:,}. Split it."
            )
        characters = 0
        for number in range(1, document.page_count + 1):
            place = f"{name}, page {number}"
            try:
                page = msgspec.json.decode(self._reply(place), type=Page)
            except msgspec.DecodeError:
                # Positions that are no numbers.
                page = Page(is_damaged=True)
            characters += sum(len(run.text) for sheet in page.sheets for run in sheet.runs)
            if page.is_overfull or characters > MOST_CHARACTERS:
                raise InputError(f"{place}: the PDF is over the limit of text on a page or in all. Split it there.")
            document.pages.append(page)
        return document

    def _reply(self, place: str, *request: bytes) -> bytes:
        with self._time_limit(SECONDS_A_PAGE):
            try:
                for unsent in [memoryview(part) for part in request]:
                    while unsent:
                        unsent = unsent[self._requests.write(unsent) :]
                reply = self._replies.readline()
            except OSError:
                reply = b""
        if self._timed_out:
            raise InputError(f"{place}: the PDF took over the limit of {SECONDS_A_PAGE:g} s for a page. {_SAVE_AGAIN}")
        if not reply.endswith(b"\n"):
            raise InputError(f"{place}: the PDF is damaged or too large for memory; PDFium crashed. {_SAVE_AGAIN}")
        return reply

    @contextmanager
    def _time_limit(self, seconds: float) -> Iterator[None]:
        timer = threading.Timer(seconds, self._time_out)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _time_out(self) -> None:
        self._timed_out = True
        self._process.kill()


_lock = threading.Lock()
_worker: _Worker | None = None


def read_document(data: bytes, name: str) -> Document:
    """The text of every page. Threads take turns."""
    global _worker
    with _lock:
        if _worker is None or not _worker.is_alive():
            stop_worker()
            _worker = _Worker()
        try:
            document = _worker.read(data, name)
        except BaseException:
            # After an interruption too, since pages that were not collected would go to the next file.
            stop_worker()
            raise
    if document.fault:
        raise InputError(f"{name}: {_FAULTS[document.fault]}")
    return document


@atexit.register
def stop_worker() -> None:
    """The next PDF starts a new one."""
    global _worker
    worker, _worker = _worker, None
    if worker:
        worker.stop()


def _leave_worker_to_parent() -> None:
    global _lock, _worker
    if _worker:
        _worker.disown()
    _lock, _worker = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_worker_to_parent)
