"""CSV and TSV: one document a row."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice
from typing import Any

from ... import limits
from ...documents import Item
from ...errors import InputError
from ..fields import documents, has_text_field
from ..input_stream import InputStream
from ..options import ReadOptions
from .table_header import HEADER_WITHIN, Header, find_header

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # in a table of one column, commas and semicolons are text

_Line = tuple[int, str | InputError]


def read(stream: InputStream) -> Iterator[Item]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = stream.lines()
    top = list(islice(dropwhile(_is_blank, lines), HEADER_WITHIN))
    texts = [text if isinstance(text, str) else "" for _, text in top]
    if not (found := _header(texts, stream.options)):
        if top:
            raise InputError("there is no header row")
        return
    header, end = found
    padded = f"{header.delimiter} " in texts[end - 1]
    above, below = (
        _rows(each, header, padded) for each in (iter(top[: end - 1]), chain(top[end:], lines))
    )
    yield from documents(header.rows(above, below, stream.options), stream.options, stream.name)


def starts_with_header(stream: InputStream) -> bool:
    found = _header([each[:10_000] for each in stream.opening.splitlines()[:1]], stream.options)
    cells = found[0].cells if found else []
    short = len(cells) > 1 and all(len(cell.split()) <= 3 for cell in cells)
    return short and has_text_field(cells, stream.options)


def _header(lines: list[str], options: ReadOptions) -> tuple[Header, int] | None:
    """With the number of lines up to its end."""
    readings: dict[str, list[list[str]]] = {}
    ends: dict[str, list[int]] = {}
    for delimiter in (_NO_DELIMITER, *_DELIMITERS):
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for row in reader:
                readings.setdefault(delimiter, []).append(row)
                ends.setdefault(delimiter, []).append(reader.line_num)
    header = find_header(readings, options)
    return (header, ends[header.delimiter][header.index]) if header else None


def _is_blank(line: _Line) -> bool:
    return isinstance(line[1], str) and not line[1].strip()


def _rows(
    lines: Iterator[_Line], header: Header, padded: bool
) -> Iterator[tuple[int, list[str] | InputError]]:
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

    dialect: dict[str, Any] = {"delimiter": header.delimiter, "skipinitialspace": padded}
    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), strict=True, **dialect), None)
            if len(taken) > 1 and _are_rows([str(text) for _, text in taken], header):
                raise csv.Error
        except (csv.Error, InputError) as error:
            if not taken:
                raise
            again.extendleft(reversed(taken[1:]))
            yield taken[0][0], _salvage(taken[0][1], header, error)
            continue
        if cells is None:
            return
        yield taken[0][0], cells


def _are_rows(lines: list[str], header: Header) -> bool:
    """Whether a quoted cell only seems to run over these lines, between two stray marks."""
    rows = [line.split(header.delimiter) for line in lines if line.strip()]
    if len(header.cells) < 2 or any(len(row) != len(header.cells) for row in rows):
        return False
    if header.delimiter == "\t":
        return True
    # Prose has commas too, but with a space after them and no ids before them.
    ids = {re.sub(r"\d+", "0", row[0]) for row in rows}
    is_prose = any(cell.startswith(" ") for row in rows for cell in row)
    return not is_prose and len(ids) == 1 and bool(re.fullmatch(r"[\w-]*0[\w-]*", ids.pop()))


def _salvage(line: str | InputError, header: Header, error: Exception) -> list[str] | InputError:
    if isinstance(error, InputError) or isinstance(line, InputError):
        return InputError(str(error))
    cells = line.rstrip("\r\n").split(header.delimiter)
    if header.delimiter not in ",;" and len(cells) == len(header.cells):
        return cells  # TSV is often written without quoting, so its marks belong to the text
    return InputError(
        'a quoted cell is not closed properly; inside one, a quotation mark is written twice ("")'
    )
