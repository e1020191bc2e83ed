"""From a path to bytes and from bytes to text, with errors that name the file."""

from contextlib import suppress
from io import BufferedReader
from pathlib import Path

from cca_toolkit._errors import InputError


def read_bytes(path: Path, name: str | None = None) -> bytes:
    """The content of a file that must exist and hold something."""
    name = name or str(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise _unreadable(name, error) from error
    if not data.strip():
        raise empty_file(name)
    return data


def open_file(path: Path, name: str) -> BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise _unreadable(name, error) from error


def empty_file(name: str) -> InputError:
    return InputError(f"{name}: the file is empty. Save or download it again.")


def decode_text(data: bytes, name: str) -> str:
    """Text without a byte order mark. Line ends are left as they are."""
    # The detector takes UTF-8 with a single symbol in it for a Windows code page.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")

    from charset_normalizer import from_bytes

    # Left to choose among all code pages, the detector reads short Western text as Baltic or Chinese.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=1.0).best()
    text = None if match is None else str(match)
    if text is None or "\0" in text:
        cause = "with NUL bytes in it" if b"\0" in data else "in an unknown encoding"
        raise InputError(f"{name}: binary, or text {cause}. Save it as UTF-8 text.")
    return text.removeprefix("\ufeff")


def ascii_opening(head: bytes) -> str:
    """Enough to tell a format by. Its punctuation is ASCII, so this finds it in UTF-16 too."""
    return head[:4096].replace(b"\0", b"").decode("ascii", "ignore")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))


def _unreadable(name: str, error: OSError) -> InputError:
    return InputError(f"{name}: cannot be read ({error.strerror}). Check the path and its permissions.")
