"""A report is passed on, so it holds only what it shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..documents import Record

# The page shows the first of each group that a document has.
_SHOWN_FIELDS = (
    ("title", "headline"),
    ("link", "url"),
    ("feed", "source"),
    ("author",),
    ("date", "published"),
)
_SHOWN = {
    *("format", "id", "meta", "text", "paragraphs", "chapters", "quotes", "speakers", "others"),
    *("error", "fingerprint"),
}
_PATH = re.compile(r"(?![a-z]+://)(?!10\.\d+/).*[/\\]", re.I | re.S)  # not a URL or a DOI
_PLACE = re.compile(r"(.*?)(?:, (?:line|row|item) \d+|, sheet |: )", re.S)


def shareable(record: Record) -> Record:
    """The record without the fields that the page does not show, and without folder names."""
    shown = {key: value for key, value in record.items() if key in _SHOWN}
    if "meta" in record:
        shown["meta"] = dict(_shown_fields(record["meta"]))
    if isinstance(record["id"], str):
        shown["id"] = _file_name(record["id"])
    if place := _PLACE.match(record.get("error", "")):
        shown["error"] = _file_name(place[1]) + record["error"][place.end(1) :]
    return shown


def _shown_fields(meta: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    simple = {k.lower(): (k, v) for k, v in meta.items() if v and not isinstance(v, list | dict)}
    for names in _SHOWN_FIELDS:
        key, value = next((simple[name] for name in names if name in simple), ("", None))
        if key and ("link" not in names or str(value).lower().startswith(("http://", "https://"))):
            yield key, value


def _file_name(name: str) -> str:
    folder = _PATH.match(name)
    return (folder and name[folder.end() :]) or name
