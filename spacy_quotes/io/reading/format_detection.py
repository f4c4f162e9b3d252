"""Which reader an input needs: its first bytes say, or else its name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from ..documents import Item
from ..errors import InputError
from .formats import (
    epub,
    feed,
    json_file,
    json_lines,
    markdown,
    page,
    parquet,
    pdf,
    plain,
    spreadsheet,
    table,
    word,
)
from .input_stream import UNPACKERS, InputStream


class Reader(NamedTuple):
    read: Callable[[InputStream], Iterator[Item]]
    suffixes: tuple[str, ...]
    is_binary: bool = False


READERS = {
    "text": Reader(plain.read, ("txt", "text")),
    "markdown": Reader(markdown.read, ("md", "markdown")),
    "jsonl": Reader(json_lines.read, ("jsonl", "ndjson")),
    "json": Reader(json_file.read, ("json",)),
    "csv": Reader(table.read, ("csv", "tsv")),
    "excel": Reader(spreadsheet.read, ("xlsx", "xlsm", "xls", "ods"), is_binary=True),
    "parquet": Reader(parquet.read, ("parquet",), is_binary=True),
    "html": Reader(page.read, ("html", "htm", "xhtml")),
    "epub": Reader(epub.read, ("epub",), is_binary=True),
    "docx": Reader(word.read, ("docx",), is_binary=True),
    "pdf": Reader(pdf.read, ("pdf",), is_binary=True),
    "feed": Reader(feed.read, ("xml", "rss", "atom", "rdf", "wxr")),
}
_BY_SUFFIX = {suffix: name for name, reader in READERS.items() for suffix in reader.suffixes}
_PACKED = re.compile(rf"\.(?:{'|'.join(UNPACKERS)})$")
_FIRST_TAG = re.compile(r"<(?:\w+:)?([a-z]\w*)[\s>]", re.I)
_COMMENT = re.compile(r"<!--.{0,5000}?-->", re.S)
_HTML_TAGS = {"html", "head", "body", "meta", "title", "article", "div", "p", "h1", "script"}
_JSON = re.compile(r'\{\s*["}]|\[\s*(?:\{\s*"|\]\s*$)')
_OBJECT = re.compile(r"\{.*\}\s*")
_GOES_ON = re.compile(r'\[|\{[^\r\n]*(?:(?<=[\[{])\s*[\r\n]|,\s*[\r\n]\s*")')


def format_of_name(name: str) -> str | None:
    return _BY_SUFFIX.get(PurePath(_PACKED.sub("", name.lower())).suffix[1:])


def detect_format(stream: InputStream) -> str:
    if stream.options.input_format:
        return stream.options.input_format
    named = format_of_name(stream.name.partition("?")[0] if stream.url else stream.name)
    if shown := _BY_SUFFIX.get(stream.kind or ""):
        return shown
    if named and READERS[named].is_binary and (stream.kind or named != "excel"):
        return named  # but sites give a table of text the name of an Excel file
    opening = stream.opening
    if stream.kind == "rtf" or opening.count("\0") > len(opening) / 500 + 1:
        raise InputError(
            f"this is a .{stream.kind} file, which cannot be read; save it as .docx, .csv or text"
            if stream.kind
            else "this is binary data, not text; if it is text, give its --encoding"
        )
    # Each of these pairs is often saved under the other's name.
    if named in ("json", "jsonl") or (not named and _JSON.match(opening)):
        return _json_format(opening, named)
    if named in ("html", "feed") or (not named and opening.startswith("<")):
        return _markup_format(opening, named)
    if named in (None, "excel") and table.starts_with_header(stream):
        return "csv"
    return named or "text"


def _json_format(opening: str, named: str | None) -> str:
    lines = [line for line in opening.split("\n", 20)[:20] if line.strip()]
    objects = sum(bool(_OBJECT.fullmatch(line)) for line in lines)
    if len(lines) > 1 and objects >= len(lines) / 2 and not opening.startswith("["):
        return "jsonl"
    return "json" if _GOES_ON.match(opening) else named or "jsonl"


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
