"""A small file that an option names, and that people write by hand. Any fault stops the call."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError, UsageError, describe
from . import json_values
from .text import decode

_VALUE = re.compile(r"[^\s,\ufeff\x1a]")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except (OSError, InputError) as error:
        raise UsageError(f"{path}: {describe(error)}") from None


def json_objects(path: Path, text: str, example: str) -> Iterator[tuple[int, Any]]:
    """Each value with the number of its line, whether they stand one a line or are indented."""
    number, start, end = 1, 0, 0
    while found := _VALUE.search(text, end):
        number, start = number + text.count("\n", start, found.start()), found.start()
        try:
            value, end = json_values.DECODER.raw_decode(text, start)
        except json_values.ERRORS as error:
            # In JSON Lines, a line that is cut short shows only at the start of the next.
            if isinstance(error, json.JSONDecodeError) and error.colno > 1:
                number = error.lineno
            place = f"{path}, line {number}"
            raise UsageError(f"{place}: {json_values.cause(error)}. Expected {example}") from None
        yield number, value
