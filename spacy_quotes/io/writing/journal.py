"""A JSON Lines file that takes each record at once, and can be gone on with after any crash."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...results.record import FORMAT
from ..documents import Record
from ..errors import UsageError
from .json_lines import to_line

_OPENING = b'{"format": %d, ' % FORMAT


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path

    def recover(self) -> Iterator[Record]:
        """The records so far. A last one that a crash cut short is removed."""
        if not self.path.exists():
            return
        with self.path.open("r+b") as file:
            for number, line in enumerate(iter(file.readline, b""), 1):
                if record := _parse(line):
                    yield record
                    if not line.endswith(b"\n"):
                        file.write(b"\n")
                elif _is_torn(line):
                    file.truncate(file.tell() - len(line))
                elif line.strip():
                    raise UsageError(
                        f"cannot resume {self.path}: line {number} is not a record of this command"
                    )

    def append(self, records: Iterable[Record]) -> None:
        with self.path.open("ab") as file:
            for record in records:
                file.write(to_line(record))
                file.flush()
            if file.tell():
                os.fsync(file.fileno())

    def __iter__(self) -> Iterator[Record]:
        if self.path.exists():
            with self.path.open("rb") as file:
                yield from (json.loads(line) for line in file if line.strip())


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
