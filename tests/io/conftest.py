import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Save a file, and return what is read from it."""
    monkeypatch.chdir(tmp_path)

    def read(name, content, **options):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(Inputs([name], ReadOptions(**options)))

    return read


@pytest.fixture
def epub():
    """Pack chapters as a book, against their reading order. `rename` gives each file's name."""

    def epub(*chapters, extra=None, rename=str):
        numbers = range(len(chapters))
        items = "".join(f'<item id="c{n}" href="text/part%20{n}.xhtml"/>' for n in numbers)
        spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
        files = {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:c"><rootfiles>'
            '<rootfile full-path="book/package.opf"/></rootfiles></container>',
            "book/package.opf": '<package xmlns="urn:p" xmlns:dc="urn:dc"><metadata>'
            "<dc:title>The Quay</dc:title><dc:creator>A. Marsh</dc:creator></metadata>"
            f'<manifest><item id="nav" href="nav.xhtml" properties="nav"/>{items}</manifest>'
            f'<spine><itemref idref="nav"/>{spine}</spine></package>',
            "book/nav.xhtml": "<html><body><p>Contents</p></body></html>",
        }
        for n in reversed(numbers):
            files[f"book/text/part {n}.xhtml"] = (
                '<?xml version="1.0" encoding="utf-8"?><html><head><title/><script src="a.js"/>'
                f"</head><body>{chapters[n]}</body></html>"
            )
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, text in (files | (extra or {})).items():
                method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(rename(name)), text, method)
        return packed.getvalue()

    return epub


class Site(ThreadingHTTPServer):
    """Gives each path's answers in turn, and then repeats the last."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answering)
        self.answers, self.requests = {}, []

    def serve(self, path, *answers):
        """An answer is (status, headers, body), or a function of the request's handler."""
        self.answers[path] = list(answers)
        return f"http://127.0.0.1:{self.server_port}{path}"

    def handle_error(self, request, client_address):
        pass  # clients hang up on purpose


class Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        answers = self.server.answers.get(self.path, [(404, {}, b"")])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if callable(answer):
            answer(self)
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
