"""The full article behind a feed item."""

from __future__ import annotations

from dataclasses import replace

from ..documents import Failure, Item
from ..errors import InputError
from ..reading.decoding import decode
from .download import download


def with_article(item: Item, *, allow_private: bool) -> Item:
    """A feed item with its page in the place of its summary. Other items stay as they are."""
    if isinstance(item, Failure) or not item.link:
        return item
    try:
        found = download(item.link, allow_private=allow_private)
        if not found.media_type.startswith("text/") and "html" not in found.media_type:
            raise InputError(f"this is {found.media_type}, not a page")
        text = decode(found.body, found.charset)
    except InputError as error:
        return item.failure(f"{item.link}: {error}")
    is_page = "html" in found.media_type or text.lstrip().startswith("<")
    return replace(item, text=text, form="page" if is_page else "extracted")
