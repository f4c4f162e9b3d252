"""Finding a table's header, below any title rows and never among its data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from ...errors import InputError
from ..fields import check_names, count_usual, has_text_field
from ..options import ReadOptions

HEADER_WITHIN = 30  # rows
_NUMBER = re.compile(r"[\d\s.,:/-]+")
_PROSE = re.compile(r"(?:\S+\s+){2,}\S*[.!\"”]$")

Row = tuple[int, Sequence[Any] | InputError]


@dataclass(frozen=True, slots=True)
class Header:
    index: int  # among the rows that were searched
    cells: list[str]
    delimiter: str

    @property
    def names(self) -> list[str]:
        """A distinct name for every column."""
        names: dict[str, None] = {}
        for number, cell in enumerate(self.cells, 1):
            names[f"{cell or 'column'} {number}" if not cell or cell in names else cell] = None
        return list(names)

    def check(self, options: ReadOptions) -> int:
        """The column with the text. What is wrong with the header is said only once."""
        if _is_data(self.cells):
            raise InputError('there is no header row; add one that names the column "text"')
        name = check_names([each for each in self.cells if each], options)
        if self.cells.count(name) > 1:
            raise InputError(f'several columns are named "{name}"; rename all but one')
        return self.cells.index(name)

    def rows(
        self, above: Iterable[Row], below: Iterable[Row], options: ReadOptions
    ) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
        """Each row's fields. Sorting may move the header down, and joined files have several."""
        header, column = self, self.check(options)
        for number, cells in chain(filter(self._is_stray, above), below):
            if isinstance(cells, InputError):
                yield number, cells
                continue
            texts = [str(cell).strip().strip("\x1a") for cell in cells]
            if texts == header.cells or not any(texts):
                continue
            if _is_sure_header(texts, options) and len(set(texts) & set(header.cells)) > 1:
                header = replace(header, cells=texts)
                column = header.check(options)
            else:
                yield number, header._fields(cells, column)

    def _is_stray(self, row: Row) -> bool:
        cells = [] if isinstance(row[1], InputError) else [str(cell) for cell in row[1]]
        is_full = len(cells) == len(self.cells) and sum(map(bool, cells)) > max(len(cells) / 2, 1)
        return is_full and any(map(_is_prose, cells))

    def _fields(self, cells: Sequence[Any], text_column: int) -> dict[str, Any] | InputError:
        count, width = len(cells), len(self.cells)
        if count <= text_column:
            return InputError(f"the row has only {count} of the {width} cells, and no text")
        if any(str(cell).strip() for cell in cells[width:]):
            return InputError(
                f"the row has {count} cells and the header {width}; "
                f"a cell that holds {self.delimiter!r} needs quotation marks around it"
            )
        columns = zip(self.names, self.cells, cells, strict=False)
        return {name: cell for name, label, cell in columns if label or cell != ""}


def find_header(readings: Mapping[str, list[list[str]]], options: ReadOptions) -> Header | None:
    """The likeliest header in a table's first rows, as each delimiter would divide them."""
    ranked = (
        (rank, Header(index, cells, delimiter))
        for delimiter, rows in readings.items()
        for rank, index, cells in _candidates([[c.strip() for c in row] for row in rows], options)
    )
    return max(ranked, key=lambda each: each[0], default=(None, None))[1]


def _candidates(
    rows: list[list[str]], options: ReadOptions
) -> Iterator[tuple[tuple[int, ...], int, list[str]]]:
    """Titles are narrower than the table. Below a row as wide, only a sure header is one."""
    widest = 0
    for index, cells in enumerate(rows):
        width, usual = sum(map(bool, cells)), count_usual(cells)
        is_label = not any(_is_prose(each) or _NUMBER.fullmatch(each) for each in cells)
        if width > widest or (is_label and usual > 1):
            names_text = has_text_field(cells, options) and not _is_data(cells)
            below = [len(row) == len(cells) for row in rows[index + 1 :] if any(row)]
            fits = width > 1 and sum(below) >= len(below) / 2
            yield (names_text, fits, usual * is_label, width * fits, -index), index, cells
        widest = max(widest, width)


def _is_sure_header(cells: Sequence[str], options: ReadOptions) -> bool:
    is_short = all(len(cell) < 100 for cell in cells)
    return is_short and count_usual(cells) > 1 and has_text_field(cells, options)


def _is_data(cells: Sequence[str]) -> bool:
    return any(map(_NUMBER.fullmatch, cells)) and any(map(_is_prose, cells))


def _is_prose(cell: str) -> bool:
    return len(cell) > 300 or bool(_PROSE.match(cell))
