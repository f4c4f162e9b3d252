"""A document's title, date and link, under the names that exports give them."""

from __future__ import annotations

import re
from typing import Any

from .reading.dates import iso_date
from .reading.fields import bare_name

_NAMES = {
    "title": ("title", "headline"),
    "date": (
        *("date", "published", "datepublished", "publishedat", "publisheddate", "publishdate"),
        *("publicationdate", "pubdate", "postdate"),
    ),
    "link": ("link", "url"),
}
_DAY = re.compile(
    r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?)?(?=[T ]\d\d:|$)"
)  # or a month, or a year


def key_of(meta: dict[str, Any], what: str) -> str | None:
    """The field that holds the "title", "date" or "link"."""
    if what in meta:
        return what
    keys = {bare_name(key): key for key in meta}
    return next((keys[name] for name in _NAMES[what] if name in keys), None)


def value_of(meta: dict[str, Any], what: str) -> Any:
    key = key_of(meta, what)
    return None if key is None else meta[key]


def day_of(meta: dict[str, Any]) -> str | None:
    """The date in ISO form. One such as 01/02/2024 could be either of two days, so it is none."""
    written = str(value_of(meta, "date") or "")
    day = _DAY.match(written) or (written and _DAY.match(iso_date(written)))
    return day[0] if day else None
