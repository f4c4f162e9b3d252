import gzip
import shutil
import ssl
import subprocess
import threading
import time
from types import SimpleNamespace

import pytest

from spacy_quotes.io import limits
from spacy_quotes.io.documents import Document
from spacy_quotes.io.errors import InputError
from spacy_quotes.io.fetching import connection
from spacy_quotes.io.fetching import download as downloading
from spacy_quotes.io.fetching.articles import with_article
from spacy_quotes.io.fetching.download import download
from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions

FINE = (200, {}, b"Fine.")
FEED = '<rss version="2.0"><channel><item><title>Łódź</title><link>/1</link></item></channel></rss>'


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    clock = SimpleNamespace(sleep=waits.append, monotonic=time.monotonic)
    monkeypatch.setattr(downloading, "time", clock)
    return waits


def test_a_feed_from_a_typed_url(site):
    headers = {"Content-Type": "text/xml; charset=iso-8859-2", "Content-Encoding": "gzip"}
    url = site.serve("/feed?page=1", (200, headers, gzip.compress(FEED.encode("iso-8859-2"))))
    (item,) = Inputs([url.replace("://", "://reader:secret@")], ReadOptions())
    assert (item.text, item.link) == ("Łódź", url.replace("feed?page=", ""))
    assert site.requests[0].headers["Authorization"].startswith("Basic ")
    assert "secret" not in repr(item)


def test_retries_honour_retry_after(site, waits):
    url = site.serve("/", (429, {"Retry-After": 7}, b""), (503, {"Retry-After": "?"}, b""), FINE)
    assert download(url, allow_private=True).body == b"Fine."
    assert waits == [7, 2]


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        ((404, {}, b""), "answered 404 Not Found", 1),
        ((500, {}, b""), "500 Internal Server Error, after 3 attempts", 3),
        ((503, {"Retry-After": 3600}, b""), "a wait of 3600 seconds", 1),
        ((200, {"Content-Length": 99}, b"Cut"), "connection broke", 3),
        ((302, {"Location": "/"}, b""), "more than 10 redirects", 11),
        ((302, {"Location": "file:///notes.txt"}, b""), "only http and https", 1),
        ((302, {"Location": "http://["}, b""), "malformed", 1),
        ((200, {"Content-Length": 10**9}, b""), "over the limit", 1),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(10**6))), "over the limit", 1),
    ],
)
def test_failures_are_bounded_and_named(site, monkeypatch, answer, cause, requests):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(InputError, match=cause):
        download(site.serve("/", answer), allow_private=True)
    assert len(site.requests) == requests


def test_a_silent_server(site, monkeypatch):
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.05)
    with pytest.raises(InputError, match="timed out"):
        download(site.serve("/", lambda _: threading.Event().wait(2)), allow_private=True)


def test_a_trickling_server(site, monkeypatch):
    def trickle(handler):
        handler.send_response(200)
        handler.end_headers()
        for _ in range(200):
            handler.wfile.write(b".")
            time.sleep(0.02)

    monkeypatch.setattr(downloading, "DOWNLOAD_SECONDS", 0.1)
    with pytest.raises(InputError, match="took more than"):
        download(site.serve("/", trickle), allow_private=True)


def test_a_redirect_to_a_private_address_needs_permission(site):
    url = site.serve("/", (301, {"Location": site.serve("/inside", FINE)}, b""))
    with pytest.raises(InputError, match="redirected to .*--allow-private"):
        download(url, typed_by_user=True)
    assert [each.path for each in site.requests] == ["/"]
    assert download(url, allow_private=True).url.endswith("/inside")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_link_to_a_private_address_needs_permission(site, host):
    link = site.serve("/", (200, {"Content-Type": "text/html"}, b"<p>Whole."))
    item = Document("a", "feed", "Summary.", link=link.replace("127.0.0.1", host))
    assert "--allow-private" in with_article(item, allow_private=False).cause
    assert not site.requests
    page = with_article(item, allow_private=True)
    assert (page.id, page.text, page.form) == ("a", "<p>Whole.", "page")
    assert site.requests[0].headers["Host"] == f"{host}:{site.server_port}"


def test_a_link_to_something_else_than_a_page(site):
    link = site.serve("/", (200, {"Content-Type": "audio/mpeg"}, b"..."))
    failure = with_article(Document("a", "feed", "", link=link), allow_private=True)
    assert "audio/mpeg, not a page" in failure.cause


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_checks_the_name_though_it_connects_by_address(site, tmp_path, monkeypatch):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
    command += " -addext subjectAltName=DNS:localhost"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    site.socket = tls.wrap_socket(site.socket, server_side=True)
    by_address = site.serve("/", FINE).replace("http:", "https:")
    by_name = by_address.replace("127.0.0.1", "localhost")
    monkeypatch.setattr(connection, "_tls", connection._tls.__wrapped__)
    with pytest.raises(InputError, match="certificate verify failed"):
        download(by_name, typed_by_user=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    assert download(by_name, typed_by_user=True).body == b"Fine."
    with pytest.raises(InputError, match="mismatch"):
        download(by_address, typed_by_user=True)


def test_a_proxy_from_the_environment(site, monkeypatch):
    url = site.serve("/")
    site.serve(url, FINE)  # a proxy is asked for the whole URL
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", url)
    assert download(url, typed_by_user=True).body == b"Fine."
