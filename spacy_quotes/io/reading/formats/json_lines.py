"""JSON Lines: one object a line."""

from collections.abc import Iterator
from typing import Any

from ...documents import Item
from ...errors import InputError
from .. import json_values
from ..fields import documents
from ..input_stream import InputStream
from ..json_wrappers import unwrap


def read(stream: InputStream) -> Iterator[Item]:
    return documents(_rows(stream), stream.options, stream.name)


def _rows(stream: InputStream) -> Iterator[tuple[int, Any]]:
    for number, line in stream.lines(each_by_itself=True):
        if isinstance(line, InputError):
            yield number, line
        elif line := line.lstrip("\ufeff").rstrip(" \t\r\n\x1a"):  # joined files keep their marks
            try:
                value = json_values.DECODER.decode(line)
            except json_values.ERRORS as error:
                yield number, InputError(json_values.cause(error))
            else:
                yield from ((number, each) for each in unwrap(value, stream.options))
