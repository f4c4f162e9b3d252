"""A download, with its redirects, retries and limits."""

from __future__ import annotations

import socket
import time
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urljoin

from urllib3 import BaseHTTPResponse, Retry, exceptions
from urllib3.util import parse_url

from .. import limits
from ..errors import InputError
from .connection import request

ATTEMPTS = 3
REDIRECTS = 10
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60.0
DOWNLOAD_SECONDS = 300.0

_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_PASSING_ERRORS = (  # in this order, since the first is a kind of the second
    (exceptions.NewConnectionError, "could not connect"),
    (exceptions.TimeoutError, "timed out"),
    (exceptions.ProxyError, "could not get through the proxy"),
    (exceptions.ProtocolError, "the connection broke"),
    (socket.gaierror, "the host's name was not found"),
)


@dataclass(frozen=True, slots=True)
class Download:
    url: str  # after redirects
    body: bytes
    media_type: str
    charset: str | None


class _TryAgain(Exception):
    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = wait


def download(url: str, *, typed_by_user: bool = False, allow_private: bool = False) -> Download:
    """A URL that the user typed may be private. Where others then send us may not."""
    for hop in range(REDIRECTS + 1):
        try:
            found = _with_retries(url, allow_private or (typed_by_user and not hop))
        except InputError as error:
            raise InputError(f"redirected to {url}: {error}") if hop else error from None
        if isinstance(found, Download):
            return found
        url = found
    raise InputError(f"more than {REDIRECTS} redirects")


def _with_retries(url: str, allow_private: bool, attempt: int = 1) -> Download | str:
    try:
        return _attempt(url, allow_private)
    except _TryAgain as error:
        if error.wait > LONGEST_WAIT_SECONDS:
            raise InputError(f"{error} and asks for a wait of {error.wait:.0f} seconds") from None
        if attempt == ATTEMPTS:
            raise InputError(f"{error}, after {ATTEMPTS} attempts") from None
        time.sleep(max(error.wait, FIRST_WAIT_SECONDS * 2 ** (attempt - 1)))
    return _with_retries(url, allow_private, attempt + 1)


def _attempt(url: str, allow_private: bool) -> Download | str:
    """The download, or the URL that it redirects to."""
    try:
        parsed = parse_url(url)
        with request(parsed, allow_private=allow_private) as response:
            if location := response.get_redirect_location():
                return urljoin(url, location)
            _check_status(response)
            kind = Message()
            kind["content-type"] = response.headers.get("content-type", "")
            final = parsed._replace(auth=None).url
            return Download(
                final, _body(response), kind.get_content_type(), kind.get_content_charset()
            )
    except ValueError:
        raise InputError("the URL is malformed") from None
    except (exceptions.HTTPError, OSError) as error:
        for error_type, cause in _PASSING_ERRORS:
            if isinstance(error, error_type):
                raise _TryAgain(cause) from None
        raise InputError(f"the download failed ({error})") from None


def _check_status(response: BaseHTTPResponse) -> None:
    answer = f"the server answered {response.status} {response.reason or ''}".strip()
    if response.status in _PASSING_STATUSES:
        try:
            wait = Retry().get_retry_after(response)
        except exceptions.InvalidHeader:
            wait = None
        raise _TryAgain(answer, wait or 0.0)
    if response.status != 200:
        raise InputError(answer)


def _body(response: BaseHTTPResponse) -> bytes:
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    body = bytearray()
    while len(body) + (response.length_remaining or 0) <= limits.UNPACKED_BYTES:
        if time.monotonic() > deadline:
            raise InputError(f"the download took more than {DOWNLOAD_SECONDS:.0f} seconds")
        if not (chunk := response.read1(65_536, decode_content=True)):
            return bytes(body)
        body += chunk
    raise limits.too_large("the download", limits.UNPACKED_BYTES, "bytes")
