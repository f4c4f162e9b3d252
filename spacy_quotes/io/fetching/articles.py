"""The full article behind a feed item."""

from __future__ import annotations

import logging
from dataclasses import replace
from html import escape

from w3lib.html import get_meta_refresh

from ..documents import Failure, Item
from ..errors import InputError
from ..reading.text import decode_markup
from ..urls import without_secrets
from .download import Download, Downloader, Unavailable

log = logging.getLogger(__name__)

_LONGEST_REFRESH_SECONDS = 10  # a page that waits longer is only keeping itself fresh


def with_article(item: Item, downloader: Downloader) -> Item:
    """A feed item with its page in the place of its summary. Other items stay as they are."""
    if isinstance(item, Failure) or not item.link:
        return item
    try:
        found = downloader.linked(item.link)
        wait, target = get_meta_refresh(text := _text(found), found.url)
        if target and target != found.url and (wait or 0) <= _LONGEST_REFRESH_SECONDS:
            text = _text(found := downloader.linked(target))
    except Unavailable as error:
        log.warning(f"{item.place} keeps the feed's text: {without_secrets(item.link)}: {error}")
        return item
    except InputError as error:
        return item.failure(f"{without_secrets(item.link)}: {error}")
    if "html" not in found.media_type and not text.lstrip().startswith("<"):
        text = f"<pre>{escape(text)}</pre>"
    return replace(item, text=text, summary=item.text, form="page")


def _text(found: Download) -> str:
    kind = found.media_type
    if not kind.startswith("text/") and "html" not in kind:
        raise Unavailable(f"this is {kind}, not a page")
    return decode_markup(found.body, found.charset)
