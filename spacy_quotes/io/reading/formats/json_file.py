"""JSON: a list of objects, objects one after another, or an object that wraps a list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from ... import limits
from ...documents import Item
from ...errors import InputError
from .. import json_values
from ..fields import documents
from ..input_stream import InputStream
from ..json_wrappers import unwrap

_WHOLE_CHARACTERS = 10_000_000
_ITEM = re.compile(r'\s*(?:\{\s*"|$)')
_CHUNK = 65_536


def read(stream: InputStream) -> Iterator[Item]:
    rows = (row for value in _values(stream) for row in unwrap(value, stream.options))
    return documents(enumerate(rows, 1), stream.options, stream.name, "item")


def _values(stream: InputStream) -> Iterator[Any]:
    """A small file is read whole, by the parser that also takes what Python programs write."""
    blocks, start, size = stream.blocks(), [], 0
    for block in blocks:
        start.append(block)
        if (size := size + len(block)) > min(_WHOLE_CHARACTERS, limits.LINE_CHARACTERS):
            break
    else:
        with suppress(*json_values.ERRORS):
            whole = json_values.DECODER.decode("".join(start))
            return iter(whole if isinstance(whole, list) else [whole])
        first, *lines = "".join(start).strip().split("\n")
        if first.strip() == "[" and lines[-1:] == ["]"] and all(map(_ITEM.match, lines[:-1])):
            return map(_item, filter(str.strip, lines[:-1]))
    return (
        _streamed(chain(start, blocks), in_list=stream.opening.startswith("["))
        if size
        else iter(())
    )


def _item(line: str) -> Any:
    """In a list with an item on each line, a broken one costs only itself."""
    try:
        return json_values.DECODER.decode(line.rstrip().removesuffix(","))
    except json_values.ERRORS as error:
        return InputError(json_values.cause(error))


def _streamed(blocks: Iterator[str], *, in_list: bool) -> Iterator[Any]:
    import ijson

    found, size = ijson.sendable_list(), 0
    parser = ijson.items_coro(found, "item" if in_list else "", multiple_values=True)
    try:
        for block in blocks:
            for at in range(0, len(block), _CHUNK):
                parser.send(block[at : at + _CHUNK].encode())
                size = 0 if found else size + len(block[at : at + _CHUNK])
                if size > limits.LINE_CHARACTERS:
                    raise limits.too_large("one JSON value", limits.LINE_CHARACTERS)
                yield from map(json_values.plain_value, found)
                found.clear()
        parser.close()
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0].rpartition("error: ")[2].rstrip(".")
        found.append(InputError(f"not valid JSON ({cause}); the rest was not read"))
    finally:
        with suppress(ijson.JSONError):
            parser.close()
    yield from (
        each if isinstance(each, InputError) else json_values.plain_value(each) for each in found
    )
