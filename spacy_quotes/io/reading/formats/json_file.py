"""JSON: a list of objects, objects one after another, or an object that wraps a list."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ... import limits
from ...documents import Failure, Item
from ...errors import InputError
from .. import json_values
from ..fields import to_document
from ..input_stream import InputStream
from ..json_wrappers import unwrap

_CHUNK = 65_536
_GAP = re.compile(r"[\s,\ufeff]*")


def read(stream: InputStream) -> Iterator[Item]:
    values = _Values(stream.text)
    rows = ((line, row) for line, value in values for row in unwrap(value, stream.options))
    try:
        for number, (line, fields) in enumerate(rows, 1):
            item = to_document(fields, stream, line)
            # A whole list may be on one line, so the line alone does not say where an item is.
            yield replace(item, place=f"{item.place}, item {number}")
    except InputError as error:
        yield Failure.at_line(stream.name, values.line, f"{error}; the rest was not read")


class _Values:
    """The top-level values of a stream, with top-level lists opened, in bounded memory."""

    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text, self._buffer, self._position = text, "", 0
        self.line = 1

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        in_list = False
        while mark := self._next_mark():
            if mark == ("]" if in_list else "["):
                in_list = not in_list
                self._move_to(self._position + 1)
            else:
                yield self.line, self._value()
        if in_list:
            raise InputError("the list is never closed, so the file may be cut off")

    def _next_mark(self) -> str:
        while True:
            gap = _GAP.match(self._buffer, self._position)
            self._move_to(gap.end() if gap else self._position)
            if self._position < len(self._buffer) or not self._read_more():
                return self._buffer[self._position : self._position + 1]

    def _value(self) -> Any:
        while True:
            try:
                value, end = json_values.DECODER.raw_decode(self._buffer, self._position)
            except json_values.ERRORS as error:
                if self._may_be_incomplete(error) and self._read_more():
                    continue
                self._move_to(getattr(error, "pos", self._position))
                raise InputError(json_values.cause(error, with_column=False)) from None
            self._move_to(end)
            return value

    def _may_be_incomplete(self, error: Exception) -> bool:
        near_end = getattr(error, "pos", 0) > len(self._buffer) - 16
        return near_end or str(error).startswith("Unterminated string")

    def _read_more(self) -> bool:
        rest = self._buffer[self._position :]
        if len(rest) > limits.LINE_CHARACTERS:
            raise limits.too_large("one JSON value", limits.LINE_CHARACTERS)
        size = min(max(_CHUNK, len(rest)), limits.LINE_CHARACTERS + 1 - len(rest))
        if more := self._text.read(size):
            self._buffer, self._position = rest + more, 0
        return bool(more)

    def _move_to(self, position: int) -> None:
        self.line += self._buffer.count("\n", self._position, position)
        self._position = position
