"""The documents inside an API's answer, such as {"status": "ok", "articles": [...]}."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .blogs import rendered
from .fields import FeedItem, bare_name, has_text_field
from .options import ReadOptions

_DEEPEST = 4


def unwrap(value: Any, options: ReadOptions) -> list[Any]:
    """The objects that a JSON value wraps, or else the value itself."""
    if isinstance(value, dict) and "jsonfeed.org" in str(value.get("version")):
        items = value.get("items")
        return (
            [
                FeedItem(each, feed=value.get("title")) if isinstance(each, dict) else each
                for each in items
            ]
            if isinstance(items, list)
            else [value]
        )
    return list(_wrapped(value, options, 0)) or [value]


def _wrapped(value: Any, options: ReadOptions, depth: int) -> Iterator[Any]:
    if isinstance(value, list):
        if any(isinstance(row, dict) and has_text_field(row, options) for row in value):
            yield from value
    elif isinstance(value, dict) and depth < _DEEPEST and not _is_document(value, options):
        for each in value.values():
            yield from _wrapped(each, options, depth + 1)


def _is_document(fields: dict[str, Any], options: ReadOptions) -> bool:
    """An article without its text must fail, and not give way to a list of its comments."""
    simple = [
        name for name, value in fields.items() if not isinstance(rendered(value), list | dict)
    ]
    return has_text_field(simple, options) or "id" in map(bare_name, simple)
