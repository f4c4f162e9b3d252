"""RSS, Atom and WordPress's export: one document an item."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from ... import limits
from ...documents import Document, Failure, Item, hashed
from ...errors import InputError
from ...urls import without_secrets
from ..blogs import published
from ..dates import iso_date
from ..fields import bare_name
from ..input_stream import InputStream
from ..markup.blocks import tidy
from ..markup.illegal_characters import without_illegal_characters
from ..markup.text import field_text

_END = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>|<feed\b[^<>]*/>", re.I)
_ITEM_END = re.compile(r"(?s:.*)</(?:\w+:)?(?:item|entry)\s*>", re.I)
_LONG_ENTITY = re.compile(r"<!ENTITY[^<>]{60,}>")  # repeated, it would unpack past any limit
_MEDIA_PREFIX = re.compile(r"""xmlns:(\w+)=["']https?://search\.yahoo\.com/mrss""")


def read(stream: InputStream) -> Iterator[Item]:
    xml = stream.read_text(limits.UNPACKED_BYTES, markup=True).strip()
    whole = bool(_END.search(xml))
    if not whole and (complete_items := _ITEM_END.match(xml)):
        xml = complete_items[0]
    feed = _parse(xml)
    if not feed.get("version") and not feed.entries:
        raise InputError("this is not an RSS or Atom feed")
    if whole or complete_items:
        posts = (
            ({bare_name(k): v for k, v in e.items()}, (n, e)) for n, e in enumerate(feed.entries, 1)
        )
        for number, entry in published(stream.name, posts):
            yield _document(entry, feed.feed, stream, number)
    if not whole:
        yield Failure(stream.name, stream.name, "the feed is cut off before its end")


def _parse(xml: str) -> Any:
    import feedparser

    # feedparser would take a photo's caption and title for the item's own.
    prefixes = {"media", "itunes", *_MEDIA_PREFIX.findall(xml)}
    xml = re.sub(
        rf"(</?)(?:{'|'.join(prefixes)}):(description|title)\b[^<>]*?(/?)>", r"\1media\2\3>", xml
    )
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
    text = max(map(_text, bodies), key=len)
    if "yt_videoid" in entry:  # YouTube has no other text
        text = text or tidy(entry.get("mediadescription", ""))
    text = text or title
    link = entry.get("link", "")
    with suppress(ValueError):  # a malformed link is reported if it is ever followed
        link = link and urljoin(stream.url, link)
    names = [each.get("name") for each in entry.get("authors", [])]
    meta = {
        "title": title,
        "date": _date(entry),
        "link": without_secrets(link),
        "author": "; ".join(dict.fromkeys(filter(None, names)))
        if len(names) > 1
        else entry.get("author"),
        "tags": [tag["term"] for tag in entry.get("tags", []) if tag.get("term")],
        "feed": _text(channel.get("title_detail")),
    }
    guid = entry.get("id", "")
    # A bare number is unique only within one feed.
    id_ = (link if guid.isdecimal() else guid) or link or guid or hashed(title + text)
    place = f"{stream.name}, item {number}"
    meta = {key: value for key, value in meta.items() if value}
    return Document(without_secrets(id_), place, text, meta, form="extracted", link=link)


def _text(detail: Any) -> str:
    """A feed often calls its HTML plain text, and the reverse."""
    return tidy(field_text(detail.get("value", ""))) if detail else ""


def _date(entry: Any) -> str | None:
    in_utc = entry.get("wp_post_date_gmt", "0000")
    written = dict.get(entry, "published") or dict.get(entry, "updated")
    if not in_utc.startswith("0000"):
        written = f"{in_utc}Z"
    return written and iso_date(written)
