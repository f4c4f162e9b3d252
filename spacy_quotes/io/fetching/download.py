"""Downloads, with their redirects, retries and limits, and with regard for the servers."""

from __future__ import annotations

import gzip
import io
import re
import socket
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from http.client import responses
from http.cookiejar import CookieJar
from typing import Any, cast
from urllib.parse import urljoin
from urllib.request import Request

from protego import Protego
from urllib3 import BaseHTTPResponse, Retry, exceptions
from urllib3.util import Url, parse_url
from w3lib.encoding import http_content_type_encoding

from .. import limits
from ..documents import hashed
from ..errors import InputError
from ..urls import without_secrets
from .connection import AGENT, request
from .memory import Memory

ATTEMPTS = 3
REDIRECTS = 10
REFUSED_RUNS = 3
BACKOFF_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60.0
DOWNLOAD_SECONDS = 300.0

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_LASTING_STATUSES = {404, 410, 451}
# In this order, since the first is a kind of the second.
_PASSING_ERRORS: dict[type[Exception], str] = {
    exceptions.NewConnectionError: "could not connect",
    exceptions.TimeoutError: "timed out",
    exceptions.ProxyError: "could not get through the proxy",
    exceptions.ProtocolError: "the connection broke",
    EOFError: "the packed data is cut off",
    socket.gaierror: "the host's name was not found",
}
# Where a server gives no length, only a page's own end shows that all of it came.
_CUT_PAGE = re.compile(rb"(?=.{0,2000}?<html[\s>])(?!.*</(?:html|body)\s*>).*", re.I | re.S)
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class Unavailable(InputError):
    """Asking again would not help."""


class _Refused(InputError):
    """It may pass, but not if it happens in run after run."""


@dataclass(frozen=True, slots=True)
class Download:
    url: str  # after redirects
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def is_unchanged(self) -> bool:
        return self.status == 304

    @property
    def conditions(self) -> dict[str, str]:
        return {
            ask: self.headers[name] for name, ask in _CONDITIONS.items() if name in self.headers
        }

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "text/plain").partition(";")[0].strip().lower()

    @property
    def charset(self) -> str | None:
        return http_content_type_encoding(self.headers.get("content-type"))


class Downloader:
    """All of a run's requests go through one, so that a host's wishes hold for each of them."""

    def __init__(self, *, allow_private: bool = False, memory: Memory | None = None) -> None:
        self._allow_private = allow_private
        memory = memory or Memory()
        self._closed_until, self._misses = memory.closed_until, memory.misses
        self._robots: dict[str, Protego | InputError] = {}

    def typed(self, url: str, conditions: Mapping[str, str] | None = None) -> Download:
        """A URL that the user typed may be private. Where others then send us may not."""
        return _checked(self._follow(url, conditions or {}, typed=True))

    def linked(self, url: str) -> Download:
        runs = self._misses.pop(hashed(url), 0) + 1
        try:
            return _checked(self._follow(url, {}, ask_robots=True))
        except _Refused as error:
            if runs >= REFUSED_RUNS:
                raise Unavailable(f"{error}, in {runs} runs") from None
            self._misses[hashed(url)] = runs
            raise

    def _follow(
        self, url: str, headers: Mapping[str, str], *, typed: bool = False, ask_robots: bool = False
    ) -> Download:
        cookies = CookieJar()
        for hop in range(REDIRECTS + 1):
            try:
                parsed = _parsed(url)
                if ask_robots:
                    self._ask_robots(parsed)
                found = self._with_retries(parsed, headers, cookies, typed and not hop)
                if found.status not in BaseHTTPResponse.REDIRECT_STATUSES:
                    return found
                url = urljoin(url, found.headers.get("location", ""))
            except InputError as error:
                place = f"redirected to {without_secrets(url)}: " if hop else ""
                raise type(error)(f"{place}{error}") from None
            except ValueError:
                raise Unavailable("the URL is malformed") from None
        raise _Refused(f"more than {REDIRECTS} redirects")

    def _ask_robots(self, url: Url) -> None:
        """By RFC 9309, a missing file allows everything, and one that cannot be had nothing."""
        address = _robots_of(url)
        if address not in self._robots:
            try:
                found = self._follow(address, {})
                rules = found.body.decode("utf-8-sig", "replace") if found.status == 200 else ""
                self._robots[address] = Protego.parse(rules)
            except InputError as error:
                self._robots[address] = type(error)(f"robots.txt could not be read: {error}")
        if isinstance(robots := self._robots[address], InputError):
            raise robots
        if not robots.can_fetch(url.url, AGENT):
            raise Unavailable("robots.txt does not allow fetching it")

    def _with_retries(
        self, url: Url, headers: Mapping[str, str], cookies: CookieJar, typed: bool
    ) -> Download:
        retry = Retry(ATTEMPTS - 1, backoff_factor=BACKOFF_SECONDS)
        while True:
            self._wait_for(url)
            try:
                found = _attempt(url, headers, cookies, self._allow_private or typed)
                self._note_wait(url, found, retry)
                if found.status not in _PASSING_STATUSES:
                    return found
                cause = _answer(found)
            except tuple(_PASSING_ERRORS) as error:
                cause = next(
                    said for kind, said in _PASSING_ERRORS.items() if isinstance(error, kind)
                )
            except (exceptions.HTTPError, OSError, zlib.error) as error:
                raise InputError(f"the download failed ({error})") from None
            try:
                retry = retry.increment("GET")
            except exceptions.MaxRetryError:
                kind = _Refused if cause == _PASSING_ERRORS[socket.gaierror] else InputError
                raise kind(f"{cause}, after {ATTEMPTS} attempts") from None
            retry.sleep()

    def _note_wait(self, url: Url, found: Download, retry: Retry) -> None:
        """Leave the host alone for as long as it asks, here or in its robots.txt."""
        robots = self._robots.get(_robots_of(url))
        seconds = robots.crawl_delay(AGENT) or 0 if isinstance(robots, Protego) else 0
        seconds = min(seconds, LONGEST_WAIT_SECONDS)
        with suppress(exceptions.InvalidHeader, KeyError):
            if found.status >= 300:
                seconds = max(seconds, retry.parse_retry_after(found.headers["Retry-After"]))
        if seconds:
            self._closed_until[hashed(url.netloc or "")] = time.time() + seconds

    def _wait_for(self, url: Url) -> None:
        host = hashed(url.netloc or "")
        wait = self._closed_until.get(host, 0) - time.time()
        if wait > LONGEST_WAIT_SECONDS:
            until = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(self._closed_until[host]))
            raise InputError(f"the server asks for a wait until {until}")
        if wait > 0:
            time.sleep(wait)
            del self._closed_until[host]


def _parsed(url: str) -> Url:
    parsed = parse_url(url)
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise Unavailable("only http and https links are followed")
    return parsed


def _robots_of(url: Url) -> str:
    return Url(url.scheme, None, url.host, url.port, "/robots.txt").url


def _attempt(
    url: Url, headers: Mapping[str, str], cookies: CookieJar, allow_private: bool
) -> Download:
    asked = Request(url._replace(auth=None).url, headers=dict(headers))
    cookies.add_cookie_header(asked)
    with request(url, dict(asked.header_items()), allow_private=allow_private) as response:
        cookies.extract_cookies(cast(Any, response), asked)
        body = _body(response) if response.status == 200 else b""
        return Download(asked.full_url, response.status, response.headers, body)


def _checked(found: Download) -> Download:
    if found.status in (200, 304):
        return found
    if found.status in (401, 402, 403):
        raise _Refused(_answer(found))
    raise (Unavailable if found.status in _LASTING_STATUSES else InputError)(_answer(found))


def _answer(found: Download) -> str:
    return f"the server answered {found.status} {responses.get(found.status, '')}".strip()


def _body(response: BaseHTTPResponse) -> bytes:
    """urllib3 would unpack a gzip stream that is cut off without a word."""
    packed = response.headers.get("content-encoding", "").lower() in ("gzip", "x-gzip")
    has_end = response.length_remaining is not None or response.chunked or packed
    deadline, body, limit = time.monotonic() + DOWNLOAD_SECONDS, io.BytesIO(), limits.UNPACKED_BYTES
    while body.tell() + (response.length_remaining or 0) <= limit:
        if time.monotonic() > deadline:
            raise InputError(f"the download took more than {DOWNLOAD_SECONDS:.0f} seconds")
        if body.write(response.read1(65_536, decode_content=not packed)):
            continue
        body.seek(0)
        data = (gzip.GzipFile(fileobj=body) if packed else body).read(limit + 1)
        if not has_end and _CUT_PAGE.fullmatch(data):
            raise exceptions.ProtocolError
        if len(data) <= limit:
            return data
        break
    raise limits.too_large("the download", limit, "bytes")
