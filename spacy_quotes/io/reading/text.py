"""From bytes to text, as a browser does it."""

from __future__ import annotations

import codecs
import re

from chardetng_py import detect
from w3lib.encoding import html_body_declared_encoding, read_bom, resolve_encoding, to_unicode

# The detector takes a price in pounds for a Polish letter, unless it is shown a quotation mark.
_POUND_SIGN = re.compile(rb"\xa3(?<![\x80-\xff]\xa3)(?![a-z])")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Without a byte order mark or an `encoding`, the bytes decide."""
    return to_unicode(data, known_encoding(data, encoding) or _detected(data)).lstrip("\ufeff")


def known_encoding(head: bytes, given: str | None) -> str | None:
    """A byte order mark wins, but the web takes UTF-32's for UTF-16's."""
    return given if given == "utf-32" else read_bom(head)[0] or given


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
