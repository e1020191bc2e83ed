"""The program that runs PDFium: PDFs come in on standard input, and each page's text goes out as a line of JSON.

It is started by its path and imports nothing from the toolkit, so that it is ready at once. `process.py` is the
other end, and `sheets.py` names the fields.
"""

import ctypes
import json
import math
import os
import re
import sys
import threading
import unicodedata
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

import pypdfium2
from pypdfium2 import raw as pdfium

Destination = tuple[int, float | None, float]
# Quarter turns (None if the text is aslant), size, and the font's name.
Setting = tuple[int | None, float, str]

_MOST_MEMORY = 4 * 2**30
_MOST_CHARACTERS_ON_PAGE = 500_000
_MOST_LINKS_ON_PAGE = 2000
_LONGEST_LINK = 120
_WIDEST_SPACE = 0.7
_FEW_CHARACTERS = 500
_ACCENT_REACH = 100
_MOST_STRAY_ACCENTS = 50
_FAULTS = {pdfium.FPDF_ERR_PASSWORD: "encrypted", pdfium.FPDF_ERR_SECURITY: "encrypted"}
# PDFium puts U+FFFE or U+0002 for a hyphen that ends a line, and no line break after it.
_WORD = re.compile("[^ \t\r\n\xa0\u2000-\u200b\u202f\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_COMBINING = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
_LOOSE_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def _bare(function: Any, result: Any = ctypes.c_int) -> Any:
    """For calls made on each word. Checking the arguments takes ctypes longer than PDFium takes to answer."""
    bare = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_object_at = _bare(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_font_of = _bare(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_get_origin = _bare(pdfium.FPDFText_GetCharOrigin)
_get_box = _bare(pdfium.FPDFText_GetLooseCharBox)
_get_matrix = _bare(pdfium.FPDFText_GetMatrix)
_get_size = _bare(pdfium.FPDFText_GetFontSize, ctypes.c_double)


def main() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    documents: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(documents,), daemon=True).start()
    _send("ready")
    while True:
        _serve(documents.get())


def _receive(documents: SimpleQueue[bytes]) -> None:
    """The input ends when the parent does. This thread sees that even while PDFium hangs."""
    try:
        while length := sys.stdin.buffer.readline():
            documents.put(sys.stdin.buffer.read(int(length)))
    finally:
        os._exit(0)


def _send(message: object) -> None:
    sys.stdout.buffer.write(json.dumps(message).encode() + b"\n")
    sys.stdout.buffer.flush()


def _serve(data: bytes) -> None:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        _send({"fault": _FAULTS.get(error.err_code, "damaged")})
        return
    title = ""
    with suppress(UnicodeError):
        title = document.get_metadata_value("Title")
    _send({"page_count": len(document), "title": title})
    for index in range(len(document)):
        try:
            page = document[index]
            _send(_read_page(document, page, index))
            page.close()
        except pypdfium2.PdfiumError:
            _send({"is_damaged": True})
    document.close()


def _read_page(document: Any, page: Any, index: int) -> dict[str, Any]:
    text_page = page.get_textpage()
    count = text_page.count_chars()
    if count > _MOST_CHARACTERS_ON_PAGE:
        return {"is_overfull": True}
    text = _with_accents_joined(text_page, _characters(text_page, count))
    runs = _runs(text_page.raw, text, _links(document, page, text_page, text))
    left, bottom, right, top = page.get_bbox()
    bounds = (
        (left, right, -top, -bottom),
        (bottom, top, left, right),
        (-right, -left, bottom, top),
        (-top, -bottom, -right, -left),
    )
    sheets = [(index, turns, *bounds[turns], its_runs) for turns, its_runs in sorted(runs.items())]
    images = page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])
    return {"sheets": sheets, "is_picture": count < _FEW_CHARACTERS and next(images, None) is not None}


def _characters(text_page: Any, count: int) -> str:
    """A character for each of PDFium's indices. Its bulk call leaves some out, such as ligatures with no Unicode."""
    text: str = text_page.get_text_range() if count else ""
    if len(text) == count:
        return text
    codes = map(pdfium.FPDFText_GetUnicode, [text_page.raw] * count, range(count))
    return "".join([chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes])


def _with_accents_joined(text_page: Any, text: str) -> str:
    """TeX prints an accent as a character of its own, over its letter but not always next to it in the text."""
    accents = [accent.start() for accent in _LOOSE_ACCENT.finditer(text)]
    characters = list(text) if accents else []
    misses = 0
    for accent in accents:
        if misses > _MOST_STRAY_ACCENTS:
            break
        left, bottom, right, top = text_page.get_charbox(accent)
        middle, reach = (left + right) / 2, 3 * max(right - left, top - bottom)
        nearby = range(max(0, accent - _ACCENT_REACH), min(len(text), accent + _ACCENT_REACH))
        for index in sorted(nearby, key=lambda index: abs(index - accent)):
            if not text[index].isalpha() or text[index] in _COMBINING:
                continue
            box = text_page.get_charbox(index)
            if box[0] <= middle <= box[2] and box[1] - reach / 2 < bottom < box[3] + reach / 2:
                letter = text[index].replace("ı", "i") + _COMBINING[text[accent]]
                characters[index] = unicodedata.normalize("NFC", letter)[0]
                # Unlike a space, a line break leaves it to the distance whether two words are apart.
                for beside in range(max(0, accent - 1), min(len(text), accent + 2)):
                    if beside == accent or text[beside] == " ":
                        characters[beside] = "\n"
                break
        else:
            misses += 1
    return "".join(characters) or text


def _links(document: Any, page: Any, text_page: Any, text: str) -> dict[int, Destination]:
    """Where each character leads that is part of a link within the document."""
    leads_to: dict[int, Destination] = {}
    position, link, box = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while position.value < _MOST_LINKS_ON_PAGE and pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        destination = _destination(document, pdfium.FPDFLink_GetDest(document, link))
        if destination and pdfium.FPDFLink_GetAnnotRect(link, box):
            left, right = sorted((box.left, box.right))
            middle, height = (box.top + box.bottom) / 2, abs(box.top - box.bottom)
            first, last = (
                pdfium.FPDFText_GetCharIndexAtPos(text_page, x, middle, 6, height) for x in (left + 2, right - 2)
            )
            if 0 <= first <= last < min(len(text), first + _LONGEST_LINK):
                leads_to.update(dict.fromkeys(range(first, last + 1), destination))
    return leads_to


def _destination(document: Any, target: Any) -> Destination | None:
    if not target:
        return None
    page = pdfium.FPDFDest_GetDestPageIndex(document, target)
    count, view = ctypes.c_ulong(), (pdfium.FS_FLOAT * 4)()
    mode = pdfium.FPDFDest_GetView(target, count, view)
    if mode == pdfium.PDFDEST_VIEW_XYZ:
        return page, view[0] or None, -view[1]
    if mode == pdfium.PDFDEST_VIEW_FITR:
        return page, view[0], -max(view[1], view[3])
    return (page, None, -view[0]) if mode in (pdfium.PDFDEST_VIEW_FITH, pdfium.PDFDEST_VIEW_FITBH) else None


def _pieces(text_page: Any, text: str, links: dict[int, Destination]) -> list[tuple[int, int, int]]:
    """Words, cut where their text object or link changes. Calls into PDFium are dear, so only their ends are asked."""
    handle = ctypes.byref(text_page.contents)
    edges = {index for linked in links for index in (linked, linked + 1) if links.get(index) != links.get(index - 1)}
    pieces = []
    owner = 0
    for word in _WORD.finditer(text):
        start, end = word.span()
        last_owner = _object_at(handle, end - 1)
        # An object's characters are consecutive, so a word that ends in the current one also begins in it.
        if last_owner != owner:
            owner = _object_at(handle, start)
        if last_owner != owner or (edges and not edges.isdisjoint(range(start + 1, end))):
            for index in range(start + 1, end):
                its_owner = _object_at(handle, index) or owner
                if its_owner != owner or index in edges:
                    pieces.append((start, index, owner))
                    start, owner = index, its_owner
        pieces.append((start, end, owner))
    return pieces


def _runs(text_page: Any, text: str, links: dict[int, Destination]) -> dict[int, list[list[Any]]]:
    """For each direction of writing, the stretches of text in one font, on one baseline, without a wide gap."""
    runs: dict[int, list[list[Any]]] = defaultdict(list)
    settings = _Settings(text_page)
    origin_x, origin_y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    handle, to_x, to_y, to_box = map(ctypes.byref, (text_page.contents, origin_x, origin_y, box))
    run: list[Any] = []
    setting: Setting = (None, 0.0, "")
    run_setting, last_owner, last_end = setting, 0, 0
    for start, end, owner in _pieces(text_page, text, links):
        if owner != last_owner and owner:
            setting, last_owner = settings.at(start, owner), owner
        turns, size, font = setting
        if turns is None:
            continue
        _get_origin(handle, start, to_x, to_y)
        _get_box(handle, end - 1, to_box)
        left, right, y = origin_x.value, box.right, -origin_y.value
        if turns:
            left, right, y = ((-y, box.top, left), (-left, -box.left, -y), (y, -box.bottom, -left))[turns - 1]
        between, link, last_end = text[last_end:start], links.get(start), end
        is_spaced = between == " " or bool(between.strip("\r\n\u200b"))
        gap = (left - run[2]) / size if setting == run_setting and link == run[7] else math.inf
        if -0.5 < gap < _WIDEST_SPACE and abs(y - run[3]) < 0.1 * size:
            run[0] += " " + text[start:end] if is_spaced or gap > 0.2 else text[start:end]
            run[2] = right
        elif math.isfinite(left + right + y):
            run, run_setting = [text[start:end], left, right, y, size, font, is_spaced, link], setting
            runs[turns].append(run)
    if _SURROGATE.search(text):
        for run in (run for its_runs in runs.values() for run in its_runs):
            run[0] = run[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return runs


class _Settings:
    def __init__(self, text_page: Any) -> None:
        self._text_page = text_page
        self._handle = ctypes.byref(text_page.contents)
        self._matrix = pdfium.FS_MATRIX()
        self._font_names: dict[int, str] = {}

    def at(self, index: int, owner: int) -> Setting:
        font, matrix = _font_of(ctypes.c_void_p(owner)), self._matrix
        if font not in self._font_names:
            name = ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetFontInfo(self._text_page, index, name, len(name), None)
            # A subset's name begins with six arbitrary letters and a plus.
            self._font_names[font] = re.sub(r"^[A-Z]{6}\+", "", name.value.decode("latin-1"))
        _get_matrix(self._handle, index, ctypes.byref(matrix))
        return _setting(_get_size(self._handle, index), matrix.a, matrix.b, matrix.c, matrix.d, self._font_names[font])


@lru_cache(maxsize=1024)
def _setting(nominal: float, a: float, b: float, c: float, d: float, font: str) -> Setting:
    """Many files set their type at size 1, and scale and turn it with the matrix."""
    size = abs(nominal * (a * d - b * c)) / (math.hypot(a, b) or 1)
    quarters = math.atan2(b * nominal, a * nominal) / (math.pi / 2)
    if not (0 < size < math.inf and abs(quarters - round(quarters)) < 0.05):
        return None, 0.0, ""
    return round(quarters) % 4, max(0.01, round(size, 2)), font


if __name__ == "__main__":
    main()
