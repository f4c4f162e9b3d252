"""What a blog's export means by its fields."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

_PRIVATE = {"private", "draft", "trash"}
_UNPUBLISHED = {*_PRIVATE, "autodraft", "pending", "future", "scheduled", "spam", "softtrashed"}
_STATUS = ("poststatus", "wpstatus", "bloggerstatus")
_TYPE = ("posttype", "wpposttype")
# Files, settings, and what visitors have sent through forms.
_NO_POST = re.compile(
    r"attachment|revision|nav_menu_item|custom_css|customize_|wp_|acf-|feedback|flamingo_|shop_"
)
_BLOGGER_KIND = re.compile(r"schemas\.google\.com/blogger/2008/kind#(?:settings|template|comment)")
_PASSWORD = ("postpassword", "wppostpassword")
_OF_BLOGS = {"permalink", "postcontent", *_TYPE}


def published(name: str, posts: Iterable[tuple[Mapping[str, Any], T]]) -> Iterator[T]:
    """The second of each pair, unless its fields, by their bare names, show it to be private."""
    left_out = 0
    for fields, post in posts:
        if _is_unpublished(fields):
            left_out += 1
        elif _is_post(fields):
            yield post
    if left_out:
        log.warning(f"{name}: left out {left_out:,} of its posts, which are private or drafts")


def rendered(value: Any) -> Any:
    """WordPress's API gives each text as {"rendered": "..."}."""
    return value["rendered"] if isinstance(value, dict) and "rendered" in value else value


def _is_post(fields: Mapping[str, Any]) -> bool:
    kinds = (_NO_POST.match(str(fields.get(key))) for key in _TYPE)
    return not any(kinds) and not _BLOGGER_KIND.search(str(fields.get("tags")))


def _is_unpublished(fields: Mapping[str, Any]) -> bool:
    def value(key: str) -> str:
        return "".join(filter(str.isalpha, str(fields.get(key)).lower()))

    content = fields.get("content")
    from_api = isinstance(content, dict) and "rendered" in content
    # In another table, "status" may mean anything.
    if from_api or _OF_BLOGS & fields.keys():
        locked = fields.get("password") or (from_api and fields["content"].get("protected"))
        hidden = bool(locked) or value("status") in _UNPUBLISHED
    else:
        may_be_post = "slug" in fields or {"title", "content"} <= fields.keys()
        hidden = may_be_post and value("status") in _PRIVATE
    hidden |= any(value(key) in _UNPUBLISHED for key in _STATUS) or value("appdraft") == "yes"
    return hidden or any(fields.get(key) for key in _PASSWORD)
