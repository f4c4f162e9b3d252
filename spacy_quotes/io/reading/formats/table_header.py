"""Finding a table's header and delimiter, below any title rows."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..fields import count_usual, has_text_field
from ..options import ReadOptions

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # in a table of one column, commas and semicolons are text
_LONGEST_HEADER = 100_000


@dataclass(frozen=True, slots=True)
class Header:
    index: int  # among the lines that were searched
    cells: list[str]
    delimiter: str
    padded: bool  # a space follows each delimiter

    @property
    def names(self) -> list[str]:
        """A distinct name for every column."""
        names: dict[str, None] = {}
        for number, cell in enumerate(self.cells, 1):
            names[f"{cell or 'column'} {number}" if not cell or cell in names else cell] = None
        return list(names)


def find_header(lines: Sequence[str], options: ReadOptions) -> Header | None:
    """The line that is most like a header: at best, it names the text and other usual fields."""

    def likeness(header: Header) -> tuple[bool, bool, int, int, int]:
        width = sum(map(bool, header.cells))
        names_text = has_text_field(header.cells, options)
        return names_text, width > 1, count_usual(header.cells), -header.index, len(header.cells)

    return max(_candidates(lines), key=likeness, default=None)


def _candidates(lines: Sequence[str]) -> Iterator[Header]:
    for index, line in enumerate(lines):
        if not line.strip() or len(line) > _LONGEST_HEADER:
            continue
        for delimiter in [each for each in _DELIMITERS if each in line] or [_NO_DELIMITER]:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            padded = f"{delimiter} " in line
            yield Header(index, [cell.strip() for cell in cells], delimiter, padded)
