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
from spacy_quotes.io.fetching.download import Downloader
from spacy_quotes.io.reading.formats.page import extract_article
from spacy_quotes.io.reading.inputs import Inputs
from spacy_quotes.io.reading.options import ReadOptions

FINE = (200, {}, b"Fine.")
FEED = '<rss version="2.0"><channel><item><title>Łódź</title><link>/1</link></item></channel></rss>'


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The clock moves only by waiting."""
    waits = []
    clock = SimpleNamespace(**vars(time) | {"sleep": waits.append, "time": lambda: sum(waits)})
    monkeypatch.setattr(downloading, "time", clock)
    monkeypatch.setattr(downloading, "BACKOFF_SECONDS", 0)
    return waits


def download(url, allow_private=False):
    return Downloader(allow_private=allow_private).typed(url)


def fetched(*links, summary="Summary.", allow_private=True):
    downloader = Downloader(allow_private=allow_private)
    items = (with_article(Document("a", "feed", summary, link=each), downloader) for each in links)
    return [
        extract_article(each) if getattr(each, "form", "") == "page" else each for each in items
    ]


def page(html):
    return 200, {"Content-Type": "text/html"}, f"<html><body>{html}</body></html>".encode()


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
    assert waits == [7]


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        ((404, {}, b""), "answered 404 Not Found", 1),
        ((500, {}, b""), "500 Internal Server Error, after 3 attempts", 3),
        ((503, {"Retry-After": 3600}, b""), "a wait until 1970-01-01 01:00 UTC", 1),
        ((200, {"Content-Length": 99}, b"Cut"), "connection broke", 3),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"Cut")[:-9]), "cut off", 3),
        ((200, {"Transfer-Encoding": "chunked"}, b"3\r\nCut\r\n"), "connection broke", 3),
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
        download(url)
    assert [each.path for each in site.requests] == ["/"]
    assert download(url, allow_private=True).url.endswith("/inside")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_link_to_a_private_address_needs_permission(site, host):
    link = site.serve("/", (200, {"Content-Type": "text/html"}, b"<p>Whole."))
    link = link.replace("127.0.0.1", host)
    assert "--allow-private" in fetched(link, allow_private=False)[0].cause
    assert not site.requests
    assert fetched(link)[0].text == "Whole."
    assert site.requests[0].headers["Host"] == f"{host}:{site.server_port}"


@pytest.mark.parametrize(
    "answer",
    [
        (200, {"Content-Type": "audio/mpeg"}, b"..."),
        (404, {}, b""),
        (410, {}, b""),
        page("<p>Before you go on: we and our partners use cookies to improve this site.</p>" * 9),
        page("<h1>Bridge</h1><p>You are being redirected. If nothing happens, click here.</p>"),
        page('<div id="app"></div>'),
        page("<p>Welcome to the Courier, with the latest news and sport from the coast.</p>"),
    ],
    ids=["sound", "missing", "gone", "consent", "stub", "empty", "home"],
)
def test_an_item_keeps_its_text_where_there_is_no_article(site, answer):
    (item,) = fetched(site.serve("/", answer), summary="“We stay,” said chair Ottoline Speke.")
    assert item.text == "“We stay,” said chair Ottoline Speke."


def test_an_article_about_cookies_is_no_consent_page(site):
    summary = "Regulators fined three publishers over cookies."
    link = site.serve("/", page(f"<p>{summary} Their consent banners misled readers.</p>"))
    assert fetched(link, summary=summary)[0].text.endswith("misled readers.")


def test_a_stub_that_refreshes_is_followed(site):
    site.serve("/whole", page("<p>The whole article.</p>"))
    link = site.serve("/", page('<meta http-equiv="refresh" content="0; url=/whole">Moving on'))
    assert fetched(link)[0].text == "The whole article."


def test_a_page_that_ends_with_its_connection_must_be_whole(site):
    def cut(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(b"<html><body><p>The first half")

    assert "connection broke" in fetched(site.serve("/", cut))[0].cause


def test_retry_after_holds_for_the_whole_host(site):
    links = site.serve("/1", (429, {"Retry-After": 600}, b"")), site.serve("/2", FINE)
    assert all("asks for a wait" in each.cause for each in fetched(*links))
    assert [each.path for each in site.requests] == ["/robots.txt", "/1"]


def test_robots_txt(site, waits):
    site.serve("/robots.txt", (200, {}, b"User-agent: *\nDisallow: /*/paid\nCrawl-delay: 5"))
    paid = site.serve("/a/paid", FINE)
    links = paid, site.serve("/to", (302, {"Location": paid}, b"")), site.serve("/free", FINE)
    assert [each.text for each in fetched(*links)] == ["Summary.", "Summary.", "Fine."]
    assert [each.path for each in site.requests] == ["/robots.txt", "/to", "/free"]
    assert waits == [5]


def test_nothing_is_fetched_while_robots_txt_cannot_be_read(site):
    site.serve("/robots.txt", (503, {}, b""))
    assert "robots.txt could not be read" in fetched(site.serve("/", FINE))[0].cause
    assert {each.path for each in site.requests} == {"/robots.txt"}


def test_cookies_last_through_a_redirect(site):
    download(site.serve("/", (302, {"Location": "/", "Set-Cookie": "seen=1"}, b""), FINE), True)
    assert [each.headers["Cookie"] for each in site.requests] == [None, "seen=1"]


@pytest.mark.parametrize("answer", [page("<p>Whole.</p>"), (403, {}, b"")], ids=["read", "failed"])
def test_no_secret_of_a_redirect_is_kept(site, answer):
    target = site.serve("/a?access_token=hunter2&page=2", answer).replace("//", "//me:hunter2@")
    url = site.serve("/?key=hunter2", (302, {"Location": target}, b""))
    (item,) = Inputs([url], ReadOptions(allow_private=True))
    assert len(site.requests) == 2
    assert "hunter2" not in repr(item)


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
        download(by_name)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    assert download(by_name).body == b"Fine."
    with pytest.raises(InputError, match="mismatch"):
        download(by_address)


def test_a_proxy_from_the_environment(site, monkeypatch):
    url = site.serve("/")
    site.serve(url, FINE)  # a proxy is asked for the whole URL
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", url)
    assert download(url).body == b"Fine."
