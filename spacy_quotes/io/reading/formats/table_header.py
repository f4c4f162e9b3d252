"""Finding a table's header, below any title rows and never among its data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...errors import InputError
from ..fields import check_names, count_usual, has_text_field
from ..options import ReadOptions

HEADER_WITHIN = 30  # rows
_NUMBER = re.compile(r"[\d\s.,:/-]+")
_PROSE = re.compile(r"(?:\S+\s+){2,}\S*[.!\"”]$")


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

    def is_no_row(self, cells: Sequence[Any]) -> bool:
        """A blank row, or the header again where two files were joined."""
        stripped = [str(cell).strip().strip("\x1a") for cell in cells]
        return not any(stripped) or stripped == self.cells

    def fields(self, cells: Sequence[Any]) -> dict[str, Any]:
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
        is_label = not any(_PROSE.match(each[:300]) or _NUMBER.fullmatch(each) for each in cells)
        if width > widest or (is_label and usual > 1):
            names_text = has_text_field(cells, options) and not _is_data(cells)
            below = [len(row) == len(cells) for row in rows[index + 1 :] if any(row)]
            fits = width > 1 and sum(below) >= len(below) / 2
            yield (names_text, fits, usual * is_label, width * fits, -index), index, cells
        widest = max(widest, width)


def _is_data(cells: Sequence[str]) -> bool:
    has_number = any(_NUMBER.fullmatch(cell) for cell in cells)
    return has_number and any(_PROSE.match(cell[:300]) or len(cell) > 300 for cell in cells)
