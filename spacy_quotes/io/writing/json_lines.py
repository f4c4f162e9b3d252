"""JSON Lines: one record a document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import BinaryIO

from ..documents import Record
from .earlier import Earlier

# Legal in JSON, but some readers split lines at them, terminals obey them, or UTF-8 has none.
_AWKWARD = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def to_line(record: Record) -> bytes:
    line = json.dumps(record, ensure_ascii=False)
    return _AWKWARD.sub(lambda found: f"\\u{ord(found[0]):04x}", line).encode() + b"\n"


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    for record in records:
        stream.write(to_line(record))
        stream.flush()
