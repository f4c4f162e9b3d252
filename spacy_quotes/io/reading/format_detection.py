"""Which reader an input needs: its name says, or else its first bytes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from ..documents import Item
from .fields import has_text_field
from .formats import epub, feed, json_file, json_lines, page, plain, table
from .formats.table_header import find_header
from .input_stream import InputStream

READERS: dict[str, Callable[[InputStream], Iterator[Item]]] = {
    "text": plain.read,
    "jsonl": json_lines.read,
    "json": json_file.read,
    "csv": table.read,
    "html": page.read,
    "epub": epub.read,
    "feed": feed.read,
}
_SUFFIXES = {
    "text": (".txt", ".text", ".md"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "html": (".html", ".htm", ".xhtml"),
    "epub": (".epub",),
    "feed": (".xml", ".rss", ".atom", ".rdf"),
}
_FIRST_TAG = re.compile(r"<(?:\w+:)?([a-z]\w*)[\s>]", re.I)
_COMMENT = re.compile(r"<!--.{0,5000}?-->", re.S)
_HTML_TAGS = {"html", "head", "body", "meta", "title", "article", "div", "p", "h1", "script"}
_OBJECT_ON_ONE_LINE = re.compile(r"\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")
_JSON = re.compile(r'\{\s*["}]|\[\s*(?:\{\s*"|\]\s*$)')
_JSON_ON_LINES = re.compile(r"\[|\{[ \t]*[\r\n]|\{[^\r\n]*[,\[{][ \t]*[\r\n]\s*(?:\"|\{)")


def format_of_name(name: str) -> str | None:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    return next((key for key, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def detect_format(stream: InputStream) -> str:
    if stream.options.input_format:
        return stream.options.input_format
    named = format_of_name(stream.name.partition("?")[0] if stream.url else stream.name)
    if named == "epub" or b"application/epub+zip" in stream.head[:100]:
        return "epub"
    opening = stream.opening
    # Each of these pairs is often saved under the other's name.
    if named in ("json", "jsonl") or (not named and _JSON.match(opening)):
        return _json_format(opening, named)
    if named in ("html", "feed") or (not named and opening.startswith("<")):
        return _markup_format(opening, named)
    return named or ("csv" if _starts_with_header(stream) else "text")


def _json_format(opening: str, named: str | None) -> str:
    if _OBJECT_ON_ONE_LINE.match(opening):
        return "jsonl"
    if _JSON_ON_LINES.match(opening):
        return "json"
    return named or "jsonl"


def _markup_format(opening: str, named: str | None) -> str:
    first = _FIRST_TAG.search(_COMMENT.sub("", opening))
    tag = first[1].lower() if first else ""
    if tag in ("rss", "feed", "rdf"):
        return "feed"
    is_other_xml = opening.startswith("<?xml") and tag != "html"
    if named == "feed" or (is_other_xml and not named):
        return "feed"  # its reader says that this is no feed, as when a server sends a login page
    is_html = tag in _HTML_TAGS or opening.lower().startswith("<!doctype html")
    return named or ("html" if is_html else "text")


def _starts_with_header(stream: InputStream) -> bool:
    header = find_header(stream.opening.splitlines()[:1], stream.options)
    if header is None or len(header.cells) < 2:
        return False
    short = all(len(cell.split()) <= 3 for cell in header.cells)
    return short and has_text_field(header.cells, stream.options)
