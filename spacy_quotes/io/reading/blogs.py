"""What a blog's export means by its fields."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

_UNPUBLISHED = {
    "private",
    "draft",
    "autodraft",
    "pending",
    "future",
    "scheduled",
    "trash",
    "softtrashed",
}
_STATUS = ("poststatus", "wpstatus", "bloggerstatus")
_TYPE = ("posttype", "wpposttype")
_NO_POSTS = {"attachment", "revision", "nav_menu_item", "custom_css", "customize_changeset"}
_PASSWORD = ("postpassword", "wppostpassword")
_OF_BLOGS = {"slug", "permalink", "postcontent", *_TYPE}


def published(name: str, posts: Iterable[tuple[Mapping[str, Any], T]]) -> Iterator[T]:
    """The second of each pair, unless its fields, by their bare names, show it to be private."""
    left_out = 0
    for fields, post in posts:
        if _is_unpublished(fields):
            left_out += 1
        elif not any(str(fields.get(key)).startswith(("wp_", *_NO_POSTS)) for key in _TYPE):
            yield post
    if left_out:
        log.warning(f"{name}: left out {left_out:,} of its posts, which are private or drafts")


def rendered(value: Any) -> Any:
    """WordPress's API gives each text as {"rendered": "..."}."""
    return value["rendered"] if isinstance(value, dict) and "rendered" in value else value


def _is_unpublished(fields: Mapping[str, Any]) -> bool:
    content = fields.get("content")
    from_api = rendered(content) is not content
    # In any other table, "status" may mean anything.
    keys = (*_STATUS, "status", "password") if from_api or _OF_BLOGS & fields.keys() else _STATUS
    statuses = {"".join(filter(str.isalpha, str(fields.get(key)).lower())) for key in keys}
    locked = any(fields.get(key) for key in (*_PASSWORD, *keys) if key.endswith("password"))
    locked |= from_api and isinstance(content, dict) and content.get("protected") is True
    return bool(statuses & _UNPUBLISHED) or locked or fields.get("appdraft") == "yes"
