"""CSV that is safe to open in a spreadsheet."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import InputError
from ..reading.input_stream import InputStream
from ..reading.options import ReadOptions

BOM = codecs.BOM_UTF8  # for a file: without it, Excel garbles accents and curly marks
# A spreadsheet would run such a cell. Apostrophes count too, so that the escape can be undone.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_CONTROLS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_PLAIN = {int, float, type(None)}


def encoded(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([v if type(v) in _PLAIN else _cell(v) for v in row] for row in rows)
    return _CONTROLS.sub("\ufffd", text.getvalue()).encode("utf-8", "replace")


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a file that we wrote, also after a spreadsheet has saved it in its own way."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    with path.open("rb") as file:
        lines = _lines(InputStream(path.name, file, ReadOptions()))
        header = next(lines, "")
        delimiter = max(",;\t", key=header.count)
        names = next(csv.reader([header], delimiter=delimiter), [])
        for row in csv.reader(lines, delimiter=delimiter):
            if any(row) and row != names:
                yield dict(zip(names, chain(map(unescaped, row), repeat("")), strict=False))


def _lines(stream: InputStream) -> Iterator[str]:
    for _, line in stream.lines():
        if isinstance(line, InputError):
            raise line
        yield line


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if not value[:1].isalnum() and _FORMULA.match(value) else value
    return str(value).lower() if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)
