"""The documents inside an API's answer, such as {"status": "ok", "articles": [...]}."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .fields import bare_name, has_text_field
from .options import ReadOptions

_DEEPEST = 4


def unwrap(value: Any, options: ReadOptions) -> list[Any]:
    """The objects that a JSON value wraps, or else the value itself."""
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
    simple = [name for name, value in fields.items() if not isinstance(value, list | dict)]
    return has_text_field(simple, options) or "id" in map(bare_name, simple)
