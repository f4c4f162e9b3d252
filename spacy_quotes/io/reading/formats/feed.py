"""RSS and Atom: one document an item."""

from __future__ import annotations

import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from ... import limits
from ...documents import Document, Failure, Item, hashed
from ...errors import InputError
from ..illegal_characters import without_illegal_characters
from ..input_stream import InputStream
from ..markup import html_to_text, tidy

_END = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>|<feed\b[^<>]*/>", re.I)
_ITEM_END = re.compile(r"(?s:.*)</(?:\w+:)?(?:item|entry)\s*>", re.I)
_LONG_ENTITY = re.compile(r"<!ENTITY[^<>]{60,}>")  # repeated, it would unpack past any limit
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-f]{1,6}|\w{2,8});", re.I)


def read(stream: InputStream) -> Iterator[Item]:
    xml = stream.read_text(limits.UNPACKED_BYTES).strip()
    whole = bool(_END.search(xml))
    if not whole and (complete_items := _ITEM_END.match(xml)):
        xml = complete_items[0]
    feed = _parse(xml)
    if not feed.get("version") and not feed.entries:
        raise InputError("this is not an RSS or Atom feed")
    if whole or complete_items:
        for number, entry in enumerate(feed.entries, 1):
            yield _document(entry, feed.feed, stream, number)
    if not whole:
        yield Failure(stream.name, stream.name, "the feed is cut off before its end")


def _parse(xml: str) -> Any:
    import feedparser

    # A stream, because feedparser would open a string as a URL or a path.
    return feedparser.parse(
        io.BytesIO(without_illegal_characters(_LONG_ENTITY.sub("", xml)).encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )


def _document(entry: Any, channel: Any, stream: InputStream, number: int) -> Document:
    title = _text(entry.get("title_detail"))
    bodies = [*entry.get("content", []), entry.get("summary_detail")]
    text = max(map(_text, bodies), key=len) or title
    link = entry.get("link", "")
    with suppress(ValueError):  # a malformed link is reported if it is ever followed
        link = link and urljoin(stream.url, link)
    meta = {
        "title": title,
        "date": _date(entry),
        "link": link,
        "author": entry.get("author"),
        "tags": [tag["term"] for tag in entry.get("tags", []) if tag.get("term")],
        "feed": _text(channel.get("title_detail")),
    }
    guid = entry.get("id", "")
    # A bare number is unique only within one feed.
    id_ = (link if guid.isdecimal() else guid) or link or guid or hashed(title + text)
    place = f"{stream.name}, item {number}"
    meta = {key: value for key, value in meta.items() if value}
    return Document(id_, place, text, meta, form="extracted", link=link)


def _text(detail: Any) -> str:
    if not detail:
        return ""
    value = detail.get("value", "")
    text = tidy(value) if detail.get("type") == "text/plain" else html_to_text(value)
    # Publishers often escape once too many.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _date(entry: Any) -> str | None:
    """In ISO 8601 and UTC, or as written where it cannot be understood."""
    for key in ("published", "updated"):
        if parsed := dict.get(entry, f"{key}_parsed"):
            return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z".format(*parsed)
        if written := dict.get(entry, key):
            return written
    return None
