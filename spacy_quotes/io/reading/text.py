"""From bytes to text, as a browser does it."""

from __future__ import annotations

import codecs
import re

from chardetng_py import detect
from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding, to_unicode

# The detector takes a price in pounds for a Polish letter, unless it is shown a quotation mark.
_POUND_SIGN = re.compile(rb"\xa3(?<![\x80-\xff]\xa3)(?![a-z])")
_IN_UTF_8 = re.compile(rb"\xe2\x80[\x90-\xa6]|[a-z]\xc3[\xa0-\xbf]")  # a curly mark or an accent
_STRAY = re.compile("[\udc80-\udcff]")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Without a byte order mark or an `encoding`, the bytes decide."""
    encoding = known_encoding(data, encoding) or _detected(data)
    if encoding == "utf-8" or (encoding.startswith("cp125") and _IN_UTF_8.search(data)):
        # One stray byte, or one row from another file, must not garble all the rest.
        text = data.decode("utf-8", "surrogateescape").lstrip("\ufeff")
        return _STRAY.sub(lambda byte: to_unicode(bytes([ord(byte[0]) & 0xFF]), "cp1252"), text)
    return to_unicode(data, encoding).lstrip("\ufeff")


def known_encoding(head: bytes, given: str | None) -> str | None:
    """A byte order mark wins, but the web takes UTF-32's for UTF-16's."""
    return (
        "utf-32"
        if head[:4] in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
        else read_bom(head)[0] or given
    )


def decode_markup(data: bytes, encoding: str | None = None) -> str:
    return decode(data, encoding or html_body_declared_encoding(data))


def text_encoding(name: str) -> str | None:
    """Python's name for a text encoding, if it knows it."""
    try:
        b"test".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name).name


def _detected(data: bytes) -> str:
    return resolve_encoding(detect(_POUND_SIGN.sub(b"\x93", data), allow_utf8=True)) or "utf-8"
