"""The documents that an output has, and whether each one that is read is among them."""

from __future__ import annotations

import logging
import os
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice, tee
from math import inf
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..documents import Document, Failure, Item, Record, source_of
from ..metadata import value_of
from . import by_quotes
from .fingerprint import Fingerprint
from .revisions import handle

log = logging.getLogger(__name__)

_LOOK_AHEAD = 100  # rows
_ROW_NUMBER = re.compile(r"(?:(?:row|line|item|doc|record|rec|no|id|r)?[\W_]?)0*(\d{1,9})", re.I)
_SMALL_NUMBER = 1_000  # every export may have such an id
# `seen` is the number of the last input of this run that had the document, or 0.
_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE known (id, handle, name, source, text, fields, stamp, sketch, excerpt, seen);
    CREATE INDEX by_id ON known (id);
    CREATE INDEX by_name ON known (name, seen);
    CREATE INDEX by_source ON known (source, seen);
    CREATE INDEX by_text ON known (text, fields, seen);
"""


@dataclass(slots=True)
class _Input:
    """What the documents of one input show about it."""

    number: int
    rest: Iterator[Item]
    read: int = 0
    unchanged: int = 0
    changed: int = 0
    counts_rows: bool = False  # its ids are only the rows' numbers
    survey: tuple[int, int] | None = None


class Ledger:
    """Kept in a temporary database, so that memory stays flat over millions of documents."""

    def __init__(
        self, records: Iterable[Record], *, fetching: bool = False, written: float = inf
    ) -> None:
        """`written` is the time at which the records' file last changed."""
        self._fetching, self._written = fetching, written
        self._db = sqlite3.connect("")
        self._db.row_factory = sqlite3.Row
        self._db.executescript(_SCHEMA)
        self._repeats: Counter[str] = Counter()
        self._failed: set[str] = set()
        for record in records:
            if "error" not in record:
                self._enter(record)

    def close(self) -> None:
        self._db.close()

    def to_do(self, items: Iterable[Item], skipped: Callable[[], None]) -> Iterator[Item]:
        """The items that are new, changed or failed, each with an id of its own."""
        for number, (_, group) in enumerate(groupby(items, attrgetter("source")), 1):
            current = _Input(number, group)
            while item := next(current.rest, None):
                current.read += 1
                if isinstance(item, Failure):
                    yield self._placed_failure(item)
                elif document := self._placed(item, current):
                    yield document
                else:
                    skipped()

    def _placed_failure(self, failure: Failure) -> Failure:
        id_ = self._free_id(failure.id)
        self._failed.add(str(id_))
        return replace(failure, id=id_)

    def _placed(self, document: Document, current: _Input) -> Document | None:
        new, given = Fingerprint.of(document), str(document.id)
        current.counts_rows |= _row_number(document) in (current.read - 1, current.read)
        if same := self._same(document, new, current):
            self._db.execute("UPDATE known SET seen = ? WHERE rowid = ?", (current.number, same[0]))
            return None
        old = self._earlier_version(document, new, current) or self._alike(document, new, current)
        if old:
            current.changed += 1
            self._db.execute("DELETE FROM known WHERE rowid = ?", (old[0],))
            id_ = document.id if old["id"] == _stored(given) else old["id"]
        else:
            id_ = self._free_id(document.id)
        written = new.written(id_)
        self._enter({"id": id_, "fingerprint": written}, seen=current.number)
        return replace(document, id=id_, fingerprint=written, replaces=old["handle"] if old else "")

    def _same(self, document: Document, new: Fingerprint, current: _Input) -> sqlite3.Row | None:
        """The entry of this very document. Identical rows of one table need one each."""
        is_item = document.link is not None
        alike = "text = ? AND fields = ? AND seen < ?"
        values = new.text, new.fields, current.number + is_item
        if found := self._first(f"{alike} AND +name = ?", *values, new.name):
            current.unchanged += found["source"] == new.source and bool(new.sketch)
            return found
        # An earlier input of this run had it, with other fields.
        if document.has_own_id and (is_item or not new.is_brief or _is_trusted(document, current)):
            again = "name = ? AND +text = ? AND seen BETWEEN 1 AND ?"
            if found := self._first(again, new.name, new.text, current.number - 1 + is_item):
                return found
        for row in self._without_fingerprint(document):
            if self._shows_no_change(row, document):
                return row
        if document.is_whole_input and not self._first("name = ?", new.name):  # moved
            return self._first(alike, new.text, new.fields, 1)
        return self._first(alike, *values) if current.counts_rows else None  # numbered anew

    def _earlier_version(
        self, document: Document, new: Fingerprint, current: _Input
    ) -> sqlite3.Row | None:
        """An entry with its id, if there are enough signs that it is the same document."""
        trusted = _is_trusted(document, current)

        def is_alike(row: sqlite3.Row) -> bool:
            if row["text"] == new.text:
                return trusted or row["source"] == new.source or not new.is_brief
            # Two documents may share a footer, but not their title and date as well.
            return new.resembles(row["sketch"]) and (trusted or row["stamp"] == new.stamp)

        unseen = "(name = ? AND seen = 0 OR id = ? AND +seen = 0) AND excerpt IS NULL"
        signs = [
            (row["source"] == new.source, is_alike(row), row)
            for row in self._rows(unseen, new.name, _stored(document.id))
        ]
        signs += [
            (self._has_id(row, document), by_quotes.compare(row["excerpt"], document)[1], row)
            for row in self._without_fingerprint(document)
            if row["excerpt"] or self._has_id(row, document) or not os.path.lexists(row["id"])
        ]
        if not signs:
            return None
        same_source, alike, row = max(signs, key=lambda each: each[0] + each[1])
        if same_source == alike:
            return row if alike else None
        if alike:
            return row if trusted or (document.has_own_id and row["text"] == new.text) else None
        if document.link is not None or document.is_whole_input:
            return row if trusted else None
        # Where every row has another text, this is the next export under the same name.
        unchanged, compared = self._survey(current)
        return (
            row if unchanged >= compared / 2 or (trusted and (unchanged or compared == 1)) else None
        )

    def _alike(self, document: Document, new: Fingerprint, current: _Input) -> sqlite3.Row | None:
        """A row without an id is the next one in its file that is like it."""
        if document.has_own_id:
            return None
        rows = self._rows("source = ? AND seen = 0 LIMIT ?", new.source, _LOOK_AHEAD).fetchall()
        found = next(
            (r for r in rows if r["stamp"] == new.stamp and new.resembles(r["sketch"])), None
        )
        if not found or value_of(document.meta, "link") or value_of(document.meta, "title"):
            return found
        unchanged, compared = self._survey(current)
        return found if unchanged >= compared / 2 else None

    def _survey(self, current: _Input) -> tuple[int, int]:
        """How many of the input's rows are as an earlier run read them, and how many it read."""
        if current.survey is None:
            current.rest, ahead = tee(current.rest)
            unchanged, compared = current.unchanged, current.unchanged + current.changed + 1
            for item in islice(ahead, _LOOK_AHEAD):
                if isinstance(item, Document) and (new := Fingerprint.of(item)).sketch:
                    rows = self._rows("name = ? AND +source = ?", new.name, new.source)
                    texts = [row["text"] for row in rows]
                    compared += bool(texts)
                    unchanged += new.text in texts
            current.survey = unchanged, compared
        return current.survey

    def _shows_no_change(self, row: sqlite3.Row, document: Document) -> bool:
        """For an entry without a fingerprint, whose quotes would not show that text was added."""
        if document.link is not None and self._has_id(row, document):
            # What a feed's link led to may be in the record, and not in the feed.
            has_title = row["stamp"] == by_quotes.title_mark(document.meta)
            if not document.is_known_by_link or (self._fetching and has_title):
                return True
        with suppress(OSError, ValueError):
            if document.is_whole_input and Path(document.source).stat().st_mtime > self._written:
                return False
        return by_quotes.compare(row["excerpt"], document)[0]

    def _without_fingerprint(self, document: Document) -> Iterator[sqlite3.Row]:
        name = by_quotes.short_name(document.id)
        rows = self._rows("name = ? AND seen = 0 AND excerpt NOT NULL", name).fetchall()
        return (row for row in rows if document.is_whole_input or self._has_id(row, document))

    @staticmethod
    def _has_id(row: sqlite3.Row, document: Document) -> bool:
        given = by_quotes.given_id(row["id"])
        if document.is_whole_input:
            return source_of(given) == document.source
        return _stored(document.id) in (row["id"], given)

    def _free_id(self, given: str | int) -> str | int:
        """An id that is taken gets "#2", "#3" and so on."""
        id_ = given
        while str(id_) in self._failed or self._first("id = ?", _stored(id_)):
            if not self._repeats:
                log.warning(
                    f"the id {given} is taken, so another document gets {given}#2; and so on"
                )
            self._repeats[str(given)] += 1
            id_ = f"{given}#{self._repeats[str(given)] + 1}"
        return id_

    def _enter(self, record: Record, seen: int = 0) -> None:
        parts: tuple[Any, ...]
        if known := Fingerprint.parse(record.get("fingerprint")):
            parts = (*known[1:], None)
        else:
            name, title = (
                by_quotes.short_name(record["id"]),
                by_quotes.title_mark(record.get("meta", {})),
            )
            parts = (name, None, None, None, title, None, by_quotes.excerpt(record))
        row = (_stored(record["id"]), handle(record), *parts, seen)
        self._db.execute("INSERT INTO known VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _rows(self, where: str, *values: object) -> sqlite3.Cursor:
        return self._db.execute(f"SELECT rowid, * FROM known WHERE {where}", values)

    def _first(self, where: str, *values: object) -> sqlite3.Row | None:
        return self._rows(f"{where} LIMIT 1", *values).fetchone()


def _row_number(document: Document) -> int | None:
    found = _ROW_NUMBER.fullmatch(str(document.id))
    return int(found[1]) if found else None


def _is_trusted(document: Document, current: _Input) -> bool:
    """Whether its id names one document. A site may give each day's news the same link."""
    number = _row_number(document)
    if number is not None and (current.counts_rows or number < _SMALL_NUMBER):
        return False
    return document.has_own_id and not document.is_known_by_link


def _stored(id_: str | int) -> str:
    """SQLite refuses half a character."""
    return str(id_).encode("utf-8", "replace").decode()
