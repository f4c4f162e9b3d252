"""JSON Lines: one record a document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec

from ..documents import Record
from .earlier import Earlier

# Legal in JSON, but some readers split lines at them, terminals obey them, or UTF-8 has none.
_AWKWARD = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def to_json(value: Any) -> str:
    """As `json.dumps` would write it, in a third of the time."""
    try:
        text = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    except (UnicodeEncodeError, TypeError):  # half a character, or a parser's own kind of string
        text = json.dumps(value, ensure_ascii=False)
    if text.replace("\xa0", " ").isprintable():  # much faster than the search
        return text
    return _AWKWARD.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def to_line(record: Record) -> bytes:
    return f"{to_json(record)}\n".encode()


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    for record in records:
        stream.write(to_line(record))
        stream.flush()
