"""Excel and OpenDocument: one document a row, from every visible sheet that has a text column."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from typing import Any

from ...documents import Failure, Item
from ...errors import InputError, damaged
from ..fields import documents
from ..input_stream import InputStream
from ..json_values import plain_value
from .table_header import HEADER_WITHIN, find_header

log = logging.getLogger(__name__)


def read(stream: InputStream) -> Iterator[Item]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with damaged("spreadsheet"):
        book = CalamineWorkbook.from_filelike(stream.read_file())
    names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    for hidden in (each for each in book.sheet_names if each not in names):
        log.warning(f"{stream.name}: the hidden sheet {hidden} is left out")
    refused, any_read = [], False
    for sheet in names:
        with damaged("spreadsheet"):
            rows = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
        filled = [
            (n, [*map(_cell, row)]) for n, row in enumerate(rows, 1) if any(c != "" for c in row)
        ]
        name = f"{stream.name}, sheet {sheet}" if len(names) > 1 else stream.name
        top = [[str(cell) for cell in row] for _, row in filled[:HEADER_WITHIN]]
        if not (header := find_header({"": top}, stream.options)):
            continue
        try:
            header.check(stream.options)
        except InputError as error:
            refused.append(Failure(name, name, str(error)))
            continue
        above, below = filled[: header.index], filled[header.index + 1 :]
        yield from documents(header.rows(above, below, stream.options), stream.options, name, "row")
        any_read = True
    for failure in refused:
        if any_read:
            log.warning(f"{failure.place} is left out: {failure.cause}")
        else:
            yield failure


def _cell(value: Any) -> Any:
    """A spreadsheet has no whole numbers."""
    return int(value) if isinstance(value, float) and value.is_integer() else plain_value(value)
