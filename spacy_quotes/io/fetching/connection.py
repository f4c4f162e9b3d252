"""One request, sent only to an address that has been checked."""

from __future__ import annotations

import socket
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from typing import Any
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.exceptions import ConnectTimeoutError
from urllib3.util import Url, make_headers, parse_url

from ..errors import InputError
from .addresses import is_public

AGENT = "spacy-quotes"
SILENCE_SECONDS = 20.0


@contextmanager
def request(
    url: Url, headers: Mapping[str, str], *, allow_private: bool
) -> Iterator[urllib3.BaseHTTPResponse]:
    host = str(url.host).strip("[]")
    proxy = None if proxy_bypass(host) else getproxies().get(str(url.scheme))
    # Behind a proxy, names need resolving only to be checked.
    addresses = [] if proxy and allow_private else _resolve(host)
    if not allow_private and not all(map(is_public, addresses)):
        raise InputError(f"{host} is a private address, which needs --allow-private")
    settings = _settings(url, headers)
    response = _through(proxy, url, settings) if proxy else _direct(addresses, url, host, settings)
    try:
        yield response
    finally:
        response.close()


def _resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


def _direct(
    addresses: list[str], url: Url, host: str, settings: dict[str, Any]
) -> urllib3.BaseHTTPResponse:
    """Connects by address, since a second look-up of the name could give another one."""
    address, *others = addresses
    pool = (
        urllib3.HTTPSConnectionPool(address, url.port, server_hostname=host, ssl_context=_tls())
        if url.scheme == "https"
        else urllib3.HTTPConnectionPool(address, url.port)
    )
    try:
        return pool.urlopen("GET", url.request_uri, **settings)
    except ConnectTimeoutError:  # a refused connection is one too
        if not others:
            raise
        return _direct(others, url, host, settings)


def _through(proxy: str, url: Url, settings: dict[str, Any]) -> urllib3.BaseHTTPResponse:
    parsed = parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = make_headers(proxy_basic_auth=parsed.auth and unquote(parsed.auth))
    manager = urllib3.ProxyManager(parsed.url, proxy_headers=login, ssl_context=_tls())
    return manager.urlopen("GET", url._replace(auth=None, fragment=None).url, **settings)


def _settings(url: Url, more: Mapping[str, str]) -> dict[str, Any]:
    headers = make_headers(
        user_agent=f"{AGENT}/{version('spacy-quotes')}",
        accept_encoding="gzip",
        basic_auth=url.auth and unquote(url.auth),
    )
    return {
        "headers": {**headers, **more, "Host": url.netloc, "Accept": "*/*", "Connection": "close"},
        "timeout": SILENCE_SECONDS,
        "retries": False,
        "redirect": False,
        "preload_content": False,
    }


@cache
def _tls() -> ssl.SSLContext:
    """Trusts the system's authorities, and certifi's, since some systems give Python none."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
