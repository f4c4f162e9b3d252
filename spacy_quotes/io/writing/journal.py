"""A JSON Lines file that takes each record at once, and knows what is done after any crash."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...results.record import FORMAT
from ..documents import Record
from ..errors import UsageError
from .files import replacing
from .json_lines import to_line

_OPENING = b'{"format": %d, ' % FORMAT


class Journal:
    """A failed document is tried again, and its record goes once it has succeeded."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.done: set[str] = set()
        self._failed: set[str] = set()
        if path.exists():
            self._recover()

    def append(self, records: Iterable[Record]) -> None:
        with self.path.open("ab") as file:
            for record in records:
                if "error" in record and str(record["id"]) in self._failed:
                    continue
                file.write(to_line(record))
                file.flush()
                if str(record["id"]) in self._failed:
                    self.done.add(str(record["id"]))
            if self.path.stat().st_size:
                os.fsync(file.fileno())
        if self._failed & self.done:
            self._drop_mended_failures()

    def __iter__(self) -> Iterator[Record]:
        with self.path.open("rb") as file:
            yield from (json.loads(line) for line in file if line.strip())

    def _recover(self) -> None:
        with self.path.open("r+b") as file:
            for number, line in enumerate(iter(file.readline, b""), 1):
                if record := _parse(line):
                    (self._failed if "error" in record else self.done).add(str(record["id"]))
                    if not line.endswith(b"\n"):
                        file.write(b"\n")
                elif _is_torn(line):
                    file.truncate(file.tell() - len(line))
                elif line.strip():
                    raise UsageError(
                        f"cannot resume {self.path}: line {number} is not a record of this command"
                    )

    def _drop_mended_failures(self) -> None:
        with replacing(self.path) as draft:
            for record in self:
                if "error" not in record or str(record["id"]) not in self.done:
                    draft.write(to_line(record))


def _parse(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    ours = isinstance(record, dict) and record.get("format") == FORMAT and "id" in record
    return record if ours else None


def _is_torn(line: bytes) -> bool:
    """Whether this is a last record that was cut short. A power cut can leave zeros instead."""
    opening = line.rstrip(b"\0")[: len(_OPENING)]
    return not line.endswith(b"\n") and _OPENING.startswith(opening)
