import email
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import cca_toolkit as cca
from cca_toolkit._papers import citations_of, grobid
from cca_toolkit._papers.assembly import assemble

PDF = b"%PDF-1.7\n\xff\x00 dunes"
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><div><head>Methods</head>
<p>We use Öst's probe <ref type="bibr" target="#b0">[1]</ref>.</p></div></body>
<back><div><listBibl><biblStruct xml:id="b0"><analytic><title>A cheap probe</title></analytic></biblStruct>
</listBibl></div></back></text></TEI>"""
SILENCE, HANG_UP = "silence", "hang up"


class StandIn(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and the last one from then on."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body)
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.path, self.headers["Accept"], fields))
        answer = self.server.answers[min(len(self.server.requests), len(self.server.answers)) - 1]
        if answer == SILENCE:
            self.server.closing.wait()
        elif answer != HANG_UP:
            status, text = answer
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", str(len(text.encode())))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(grobid, "PAUSES_WHEN_BUSY", (0, 0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.requests, server.answers, server.closing = [], [(200, TEI)], threading.Event()
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def ask(server, form="http://{}"):
    return grobid.read_with_grobid(PDF, "dune.pdf", form.format(server.address))


@pytest.mark.parametrize("form", ["http://{}", "{}", "http://{}/api/", "http://{}/api/processFulltextDocument"])
def test_the_pdf_is_posted_and_the_tei_read(server, form):
    (citation,) = citations_of(assemble(ask(server, form), "dune.pdf"))
    assert (citation.sentence, citation.references[0].title) == ("We use Öst's probe [1].", "A cheap probe")
    fields = {"input": PDF, "consolidateHeader": b"0", "consolidateCitations": b"0", "includeRawCitations": b"1"}
    assert server.requests == [("/api/processFulltextDocument", "application/xml", fields)]


def test_a_busy_server_is_asked_again(server):
    server.answers = [(503, ""), (503, ""), (200, TEI)]
    assert len(ask(server).entries) == 1
    assert [fields["input"] for _, _, fields in server.requests] == [PDF] * 3


@pytest.mark.parametrize(
    ("answer", "message", "tries"),
    [
        ((503, ""), "still busy after 4 tries", 4),
        ((204, ""), "found nothing to extract", 1),
        ((500, "[NO_BLOCKS] nothing there"), "probably scanned", 1),
        ((500, "[BAD_INPUT_DATA] no good"), "damaged or encrypted", 1),
        ((500, "[TOO_MANY_TOKENS] too long"), "over the server's limits", 1),
        ((500, "out of\nmemory"), r"failed on it \(out of memory\)", 1),
        ((404, ""), "status 404", 1),
        ((307, ""), "status 307", 1),
        ((200, "<html><p>Sign in</html>"), "other than TEI", 1),
        (HANG_UP, "broke off its answer", 1),
    ],
)
def test_failures_are_named_in_one_line(server, answer, message, tries):
    server.answers = [answer]
    with pytest.raises(cca.InputError, match=rf"\Adune\.pdf: GROBID at http://{server.address} .*{message}.*\Z"):
        ask(server, "http://nia:secret@{}")
    assert len(server.requests) == tries


def test_a_silent_server_is_timed_out(server, monkeypatch):
    monkeypatch.setattr(grobid, "SECONDS_TO_ANSWER", 0.1)
    server.answers = [SILENCE]
    with pytest.raises(cca.InputError, match=r"no answer in 0\.1 s"):
        ask(server)


@pytest.mark.parametrize("form", ["ftp://{}", "http://", "http://{}x"])
def test_an_address_that_is_none(server, form):
    with pytest.raises(cca.UsageError, match="not the address of a GROBID server"):
        ask(server, form)
    assert server.requests == []
