"""The file of `--corrections`: which lines are for which document, and which were of no use."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from ..results.corrections import Correction, correct, parse_correction
from ..results.corrections.correction import EXAMPLE
from .documents import Record
from .errors import UsageError
from .reading.settings_file import json_objects, read_text

log = logging.getLogger(__name__)

_HASH = re.compile(r"[0-9a-f]{16}")  # the id of a document without one, which any edit changes
_NAMED = 10  # corrections for documents that never came, after which they are only counted
_SHOWN = 50  # characters of a quote in a message


class _Line(NamedTuple):
    number: int
    id: str | None
    correction: Correction


class Corrections:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._lines = [_line(path, *each) for each in _values(path)] if path else []
        self._by_name: dict[str | None, list[_Line]] = defaultdict(list)
        for line in self._lines:
            self._by_name[None if line.id is None else _short(line.id)].append(line)
        self._applied: set[_Line] = set()
        self._reasons: dict[_Line, str] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def fields_for(self, id_: str | int) -> tuple[dict[str, Any], ...]:
        """What `doc._.corrections` gets."""
        return tuple(correction.to_fields() for _, correction in self._lines_for(str(id_)))

    def concern(self, id_: str | int) -> bool:
        return bool(self._lines_for(str(id_)))

    def apply(self, record: Record) -> Record:
        if "error" in record or not (lines := self._lines_for(str(record["id"]))):
            return record
        unmatched = correct(record, [correction for _, correction in lines])
        for line, correction in lines:
            if correction not in unmatched:
                self._applied.add(line)
            elif line.id is not None and _same_place(line.id, str(record["id"])):
                self._reasons[line] = f"in {record['id']}, {unmatched[correction]}"
        return record

    def report(self) -> None:
        """Say which corrections were applied nowhere."""
        unused = [line for line in self._lines if line not in self._applied]
        strays = [line for line in unused if line not in self._reasons]
        for line in sorted({*unused} - {*strays[_NAMED:]}, key=lambda line: line.number):
            text = line.correction.text
            text = text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
            log.warning(
                f'{self._path}, line {line.number}: the correction of "{text}" does not match: '
                + self._reasons.get(line, _missing(line))
            )
        if more := len(strays[_NAMED:]):
            log.warning(f"{self._path}: {more:,} more corrections do not match any document")

    def _lines_for(self, id_: str) -> list[tuple[_Line, Correction]]:
        """In the file's order, each with its correction as it holds for this document."""
        if not self._lines:
            return []
        lines = [*self._by_name.get(_short(id_), ()), *self._by_name.get(None, ())]
        return [
            (line, replace(line.correction, loose=not _is_sure(line, id_)))
            for line in sorted(lines, key=lambda line: line.number)
            if line.id is None or _HASH.fullmatch(line.id) or _same_place(line.id, id_)
        ]


def _is_sure(line: _Line, id_: str) -> bool:
    """Two folders may each have a story.txt. Neighbouring words, if it has any, then decide."""
    if line.id is None or not _same_place(line.id, id_):
        return False
    return _parts(line.id) == _parts(id_) or not (line.correction.before or line.correction.after)


def _missing(line: _Line) -> str:
    if line.id is None or _HASH.fullmatch(line.id):
        return 'no document surely has it; a short quote needs "before" and "after"'
    return f"there is no document {line.id}"


def _parts(id_: str) -> tuple[str, ...]:
    parts = PurePosixPath(id_.replace("\\", "/")).parts if "/" in id_ or "\\" in id_ else (id_,)
    return tuple(part for part in parts if part not in ("/", "..")) or (id_,)


def _short(id_: str) -> str:
    return "#" if _HASH.fullmatch(id_) else _parts(id_)[-1]


def _same_place(one: str, other: str) -> bool:
    """A file may be named from another folder, and a report gives only its name."""
    short, long = sorted((_parts(one), _parts(other)), key=len)
    return long[-len(short) :] == short


def _values(path: Path) -> Iterator[tuple[int, Any]]:
    for number, value in json_objects(path, read_text(path), EXAMPLE):
        yield from ((number, each) for each in (value if isinstance(value, list) else [value]))


def _line(path: Path, number: int, fields: Any) -> _Line:
    place = f"{path}, line {number}"
    try:
        correction = parse_correction(place, fields)
    except ValueError as error:
        raise UsageError(str(error)) from None
    id_ = fields.get("id")
    if isinstance(id_, bool) or not isinstance(id_, str | int | None):
        raise UsageError(f'{place}: "id" must be text or a whole number, not {id_!r}')
    return _Line(number, None if id_ in (None, "") else str(id_), correction)
