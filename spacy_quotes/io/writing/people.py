"""The rows of `people`."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ...english.words import word_table
from ...people import People, Person
from ...results.cast import NARRATOR
from ..documents import Record
from ..metadata import day_of
from . import cells
from .earlier import Earlier
from .json_lines import to_line

log = logging.getLogger(__name__)

COLUMNS = Person._fields[: Person._fields.index("named")]
_VOICE = 5  # quotes in one document, from which someone without a name is worth a row


def write_table(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    stream.write(cells.encoded([COLUMNS]))
    for name, aliases, *rest in _people(records):
        stream.write(cells.encoded([[name, "; ".join(aliases), *rest][: len(COLUMNS)]]))


def write_file(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    stream.write(cells.BOM)
    write_table(records, stream, earlier)


def write_lines(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    stream.writelines(to_line(dict(zip(COLUMNS, each, strict=False))) for each in _people(records))


def _has_row(speaker: Record, quotes: int) -> bool:
    """Those with a name, and the unnamed who have a part in a book."""
    if speaker["named"] or speaker["name"] == NARRATOR:
        return quotes > 0
    return quotes >= _VOICE and speaker["name"].lower() not in word_table("pronouns")


def _people(records: Iterable[Record]) -> Iterator[Person]:
    people, left_out = People(), 0
    for record in records:
        if "error" not in record:
            people.add(record, day_of(record["meta"]), wanted=_has_row)
            left_out += len(record["quotes"])
    for person in people:
        left_out -= person.quotes
        yield person
    if left_out:
        log.warning(f"quotes that are in no row, as their speaker has no name: {left_out:,}")
