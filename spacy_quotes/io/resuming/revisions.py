"""Which of an output's records still stand, once later ones have been added."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..documents import Record, hashed, source_of
from . import by_quotes

_INPUT_OF_ERROR = re.compile(r"(.*?)(?:, (?:(?:line|item|row) \d+|sheet .*?))*: ")


def handle(record: Record) -> str:
    """What the record of a changed document names in `replaces`."""
    return record.get("fingerprint") or hashed(f"{record['id']} {by_quotes.excerpt(record)}")


class Revisions:
    """Takes note of the records in the order in which they were written."""

    def __init__(self) -> None:
        self.outdates_any = False
        self._count = 0
        self._replaced_at: dict[str, int] = {}
        self._failures: dict[str, Record] = {}
        self._failed_again: set[str] = set()

    @property
    def failures(self) -> list[Record]:
        return list(self._failures.values())

    def note(self, record: Record) -> None:
        self._count += 1
        if replaced := record.get("replaces"):
            self._replaced_at[replaced] = self._count
        if self._failures.pop(str(record["id"]), None) or replaced:
            self.outdates_any = True
        if "error" in record:
            self._failures[str(record["id"])] = record

    def news(self, records: Iterable[Record]) -> Iterator[Record]:
        """This run's records, but for the failures that are there already."""
        for record in records:
            if "error" in record:
                self._failed_again.add(str(record["id"]))
            if record != self._failures.get(str(record["id"])):
                self.note(record)
                yield record

    def drop_mended(self, sources: Iterable[str]) -> None:
        """A failure goes when its input has been read to the end without it."""
        read = set(map(hashed, sources))
        for id_, failure in list(self._failures.items()):
            if id_ not in self._failed_again and _source(failure) in read:
                del self._failures[id_]
                self.outdates_any = True

    def stands(self, record: Record, number: int = 0) -> bool:
        """`number` counts the noted records from 1. Without it, the record came before them all."""
        if "error" in record:
            return record == self._failures.get(str(record["id"]))
        return not self._replaced_at or self._replaced_at.get(handle(record), 0) <= number


def _source(failure: Record) -> str | None:
    if "fingerprint" in failure:
        return failure["fingerprint"]
    found = _INPUT_OF_ERROR.match(str(failure["error"]))
    # A feed's item may have left the feed without being mended.
    return hashed(source_of(found[1])) if found and ", item" not in found[0] else None
