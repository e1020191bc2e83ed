"""Has a GROBID server read a PDF, through its `processFulltextDocument` service."""

import time
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit._limits import LARGEST_TEXT, MEGABYTE
from cca_toolkit._papers.draft import Draft
from cca_toolkit._papers.tei import find_documents, read_tei
from cca_toolkit._papers.xml_parsing import parse_xml

if TYPE_CHECKING:
    from requests import Response

SECONDS_TO_CONNECT = 10.0
SECONDS_TO_ANSWER = 300.0
# GROBID answers 503 while all its threads are taken, and asks clients to wait 5 to 10 seconds.
PAUSES_WHEN_BUSY = (5.0, 5.0, 10.0, 10.0, 10.0, 10.0, 10.0)

_SERVICE = "/api/processFulltextDocument"
# Consolidation would have the server send the paper's title and authors to Crossref.
_OPTIONS = {"consolidateHeader": "0", "consolidateCitations": "0", "includeRawCitations": "1"}
_CHECK_ADDRESS = "Check that GROBID runs at that address, or read the PDF without it."
_LONGEST_QUOTE = 200
# GROBID's error codes, which open the message of a 500.
_FAULTS = {
    "[NO_BLOCKS]": "the PDF has no text, and is probably scanned. Add a text layer with an OCR program.",
    "[BAD_INPUT_DATA]": "the PDF is damaged or encrypted. Download it again, or save a copy without the password.",
    "[TOO_MANY_": "the PDF is over the server's limits. Split it, or read it without GROBID.",
}


def read_with_grobid(data: bytes, name: str, url: str) -> Draft:
    """`url` is the server's address, such as `http://localhost:8070`."""
    service, server = _addresses(url)
    place = f"{name}: GROBID at {server}"
    status, body = _post(data, service, place)
    for pause in PAUSES_WHEN_BUSY:
        if status != HTTPStatus.SERVICE_UNAVAILABLE:
            break
        time.sleep(pause)
        status, body = _post(data, service, place)
    if status != HTTPStatus.OK:
        raise InputError(f"{place} {_failure(status, body)}")
    try:
        documents = find_documents(parse_xml(body, name))
    except InputError:
        documents = []
    if not documents:
        raise InputError(f"{place} answered with something other than TEI. {_CHECK_ADDRESS}")
    return read_tei(documents[0])


def _addresses(url: str) -> tuple[str, str]:
    """The service's address, and the server's as messages show it, without any password."""
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError("that is not the address of a GROBID server. Give one such as http://localhost:8070.")
    root = parts.path.rstrip("/").removesuffix(_SERVICE).removesuffix("/api")
    return parts._replace(path=root + _SERVICE).geturl(), f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{root}"


def _post(data: bytes, service: str, place: str) -> tuple[int, str]:
    import requests

    try:
        with requests.post(
            service,
            files={"input": ("paper.pdf", data, "application/pdf")},
            data=_OPTIONS,
            headers={"Accept": "application/xml"},
            timeout=(SECONDS_TO_CONNECT, SECONDS_TO_ANSWER),
            # The paper goes to the server that was named and to no other.
            allow_redirects=False,
            stream=True,
        ) as response:
            return response.status_code, _body(response, place)
    except requests.ReadTimeout as error:
        raise InputError(
            f"{place} gave no answer in {SECONDS_TO_ANSWER:g} s. Try again, or read the PDF without it."
        ) from error
    except requests.RequestException as error:
        raise InputError(f"{place} cannot be reached, or broke off its answer. {_CHECK_ADDRESS}") from error


def _body(response: "Response", place: str) -> str:
    body = bytearray()
    for chunk in response.iter_content(MEGABYTE):
        body += chunk
        if len(body) > LARGEST_TEXT:
            raise InputError(f"{place} answered with over {LARGEST_TEXT // MEGABYTE} MB. {_CHECK_ADDRESS}")
    return body.decode("utf-8-sig", errors="replace")


def _failure(status: int, body: str) -> str:
    if status == HTTPStatus.NO_CONTENT:
        return "found nothing to extract. If the PDF is scanned, add a text layer with an OCR program."
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return f"was still busy after {len(PAUSES_WHEN_BUSY) + 1} tries. Try later, or with fewer jobs at a time."
    if status != HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"answered with the status {status}. {_CHECK_ADDRESS}"
    for code, fault in _FAULTS.items():
        if code in body:
            return f"says that {fault}"
    said = "".join(filter(str.isprintable, " ".join(body[:_LONGEST_QUOTE].split())))
    return f"failed on it ({said or 'no reason given'}). See the server's log, or read the PDF without GROBID."
