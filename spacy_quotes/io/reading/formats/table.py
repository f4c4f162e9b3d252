"""CSV and TSV: one document a row."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from typing import Any

from ... import limits
from ...documents import Failure, Item
from ...errors import InputError
from .. import json_values
from ..fields import bare_name, id_field, no_text_field, text_field, to_document
from ..input_stream import InputStream
from .table_header import Header, find_header

_HEADER_WITHIN = 30

_Line = tuple[int, str | InputError]


def read(stream: InputStream) -> Iterator[Item]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = stream.lines()
    top = list(islice(dropwhile(_is_blank, lines), _HEADER_WITHIN))
    header = find_header([text if isinstance(text, str) else "" for _, text in top], stream.options)
    if header is None:
        if top:
            raise InputError("there is no header row")
        return
    names, text_column = header.names, _text_column(header, stream)
    for number, cells in _rows(chain(top[header.index + 1 :], lines), header):
        if isinstance(cells, InputError):
            yield Failure.at_line(stream.name, number, str(cells))
        elif not _has_content(cells, header):
            continue
        elif cause := _misfit(cells, header, text_column):
            yield Failure.at_line(stream.name, number, cause)
        else:
            yield to_document(_fields(names, cells, header), stream, number)


def _text_column(header: Header, stream: InputStream) -> int:
    """What is wrong with the header is said once, and not for every row."""
    name = text_field(header.names, stream.options)
    if name is None:
        raise no_text_field(header.cells, stream.options)
    if header.cells.count(name) > 1:
        raise InputError(f'several columns are named "{name}"; rename all but one')
    id_field(header.names, stream.options)
    return header.names.index(name)


def _is_blank(line: _Line) -> bool:
    return isinstance(line[1], str) and not line[1].strip()


def _rows(lines: Iterator[_Line], header: Header) -> Iterator[tuple[int, list[str] | InputError]]:
    """Each row with its first line's number. A broken row does not swallow those after it."""
    again: deque[_Line] = deque()
    taken: list[_Line] = []
    limit = limits.LINE_CHARACTERS

    def feed() -> Iterator[str]:
        size = 0
        while line := (again.popleft() if again else next(lines, None)):
            taken.append(line)
            if isinstance(line[1], InputError) or (size := size + len(line[1])) > limit:
                raise limits.too_large("the row", limit)
            yield line[1].lstrip("\ufeff") if len(taken) == 1 else line[1]

    dialect: dict[str, Any] = {"delimiter": header.delimiter, "skipinitialspace": header.padded}
    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), strict=True, **dialect), None)
        except (csv.Error, InputError) as error:
            if not taken:
                raise
            again.extendleft(reversed(taken[1:]))
            yield taken[0][0], _salvage(taken[0][1], header, error)
            continue
        if cells is None:
            return
        yield taken[0][0], cells


def _salvage(line: str | InputError, header: Header, error: Exception) -> list[str] | InputError:
    if isinstance(error, InputError) or isinstance(line, InputError):
        return InputError(str(error))
    cells = line.rstrip("\r\n").split(header.delimiter)
    if header.delimiter not in ",;" and len(cells) == len(header.cells):
        return cells  # TSV is often written without quoting, so its marks belong to the text
    return InputError(
        'a quoted cell is not closed properly; inside one, a quotation mark is written twice ("")'
    )


def _misfit(cells: list[str], header: Header, text_column: int) -> str | None:
    if len(cells) <= text_column:
        return f"the row has only {len(cells)} of the {len(header.cells)} cells, and no text"
    extra = cells[len(header.cells) :]
    if not any(cell.strip() for cell in extra):
        return None
    return (
        f"the row has {len(cells)} cells and the header {len(header.cells)}; "
        f"a cell that holds {header.delimiter!r} needs quotation marks around it"
    )


def _has_content(cells: list[str], header: Header) -> bool:
    """Not a blank row, nor the header again where two files were joined."""
    stripped = [cell.strip().strip("\x1a") for cell in cells]
    return any(stripped) and stripped != header.cells


def _fields(names: list[str], cells: list[str], header: Header) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, label, cell in zip(names, header.cells, cells, strict=False):
        if bare_name(name) == "characters":
            fields[name] = _cast(cell)
        elif label or cell:
            fields[name] = cell
    return fields


def _cast(cell: str) -> Any:
    """A cast in a cell is JSON. Anything else is left for the cast's own check to explain."""
    try:
        return json_values.DECODER.decode(cell)
    except json_values.ERRORS:
        return cell.strip() or None
