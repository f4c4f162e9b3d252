"""JSON Lines: one object a line."""

from collections.abc import Iterator

from ...documents import Failure, Item
from ...errors import InputError
from .. import json_values
from ..fields import to_document
from ..input_stream import InputStream
from ..json_wrappers import unwrap


def read(stream: InputStream) -> Iterator[Item]:
    for number, line in stream.lines():
        if isinstance(line, InputError):
            yield Failure.at_line(stream.name, number, str(line))
            continue
        # Files that were joined keep their byte order marks.
        if not (line := line.lstrip("\ufeff").rstrip(" \t\r\n\x1a")):
            continue
        try:
            value = json_values.DECODER.decode(line)
        except json_values.ERRORS as error:
            yield Failure.at_line(stream.name, number, json_values.cause(error))
        else:
            yield from (to_document(each, stream, number) for each in unwrap(value, stream.options))
