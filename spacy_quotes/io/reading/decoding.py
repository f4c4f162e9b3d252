"""Which encoding a file has, judged by its first bytes."""

from __future__ import annotations

import codecs
import re

from ..errors import InputError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP archive, such as a Word or Excel file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "packed with gzip twice",
    b"\xfd7zXZ": "packed with xz",
    b"BZh9": "packed with bzip2",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard",
}
_DECLARATION = re.compile(
    rb"""<(?:\?xml|meta)\s[^<>]*?(?:encoding|charset)\s*=\s*["']?([\w-]+)""", re.I
)
# Files that claim one of these are often something else, so their bytes decide.
_LOOSE_CLAIMS = {"ascii", "iso8859-1", "cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be"}
# Mac Roman's curly marks are capital Os with accents in Windows-1252.
_MAC_MARKS = re.compile(rb"[a-z.,?!][\xd3\xd5]|\xd2[A-Z][a-z ]")
_AS_WINDOWS = "spacy_quotes.windows-1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def error_handler(encoding: str) -> str:
    """Stray bytes in UTF-8 are read as Windows-1252, as in files joined from several sources."""
    return _AS_WINDOWS if encoding.startswith("utf-8") else "replace"


def decode(data: bytes, declared: str | None = None) -> str:
    encoding = detect_encoding(data, declared)
    return data.decode(encoding, error_handler(encoding))


def detect_encoding(head: bytes, declared: str | None = None) -> str:
    """The encoding of bytes that start with `head`. `declared` is what a server says it is."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    for magic, what in _NOT_TEXT.items():
        if head.startswith(magic):
            raise InputError(f"this is {what}; convert it to text, CSV or EPUB first")
    if head.count(0) > len(head) / 500 + 1:
        return _wide_encoding(head)
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    invalid = as_utf8.count("\ufffd") - head.count("\ufffd".encode())
    valid = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - invalid
    if valid > invalid:
        return "utf-8"
    if claimed := _trusted(declared) or _trusted(_declared_in(head)):
        return claimed
    if not invalid:
        return "utf-8"
    # Statistical detectors have too little to go on in English, and pick exotic code pages.
    return "mac-roman" if _MAC_MARKS.search(head) else "cp1252"


def text_encoding(name: str) -> str | None:
    """Python's name for a text encoding, if it knows it."""
    try:
        b"test".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name).name


def _wide_encoding(head: bytes) -> str:
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    raise InputError("this is binary data, not text; if it is text, give its --encoding")


def _declared_in(head: bytes) -> str | None:
    found = _DECLARATION.search(head[:4096]) if head.lstrip().startswith(b"<") else None
    return found[1].decode() if found else None


def _trusted(name: str | None) -> str | None:
    encoding = text_encoding(name) if name else None
    return None if encoding in _LOOSE_CLAIMS else encoding
