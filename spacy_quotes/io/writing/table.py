"""CSV: one row a quote."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from .. import limits
from ..documents import Record
from .earlier import Earlier

COLUMNS = (
    *("id", "speaker", "named", "description", "type", "text", "cue", "source"),
    *("confidence", "evidence", "start", "end", "title", "date", "link", "meta"),
    "fingerprint",
)
# A spreadsheet would run such a cell. Apostrophes count too, so that the escape can be undone.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_CONTROLS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    stream.write(_encoded([COLUMNS]))
    if earlier:
        for rows in _documents(earlier.path):
            if earlier.keeps(_record(rows)):
                stream.write(
                    _encoded([_unescaped(row.get(n) or "") for n in COLUMNS] for row in rows)
                )
    for record in records:
        stream.write(_encoded(_rows(record)))
        stream.flush()


def write_file(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    """Without a byte order mark, Excel garbles accents and curly marks."""
    stream.write(codecs.BOM_UTF8)
    write(records, stream, earlier)


def read(path: Path) -> Iterator[Record]:
    return map(_record, _documents(path))


def _documents(path: Path) -> Iterator[list[dict[str, str]]]:
    """The rows of each document."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        if not {"id", "speaker", "text", "source"} <= set(rows.fieldnames or ()) <= set(COLUMNS):
            raise ValueError("its columns are not ours")
        for _, own in groupby(rows, lambda row: (row["id"], row.get("fingerprint"))):
            yield list(own)


def _record(rows: list[dict[str, str]]) -> Record:
    quotes = [{"text": row["text"] or "", "source": {"text": row["source"] or ""}} for row in rows]
    first = rows[0]
    return {
        "id": _unescaped(first["id"]),
        "fingerprint": first.get("fingerprint"),
        "quotes": quotes,
    }


def _rows(record: Record) -> Iterator[list[Any]]:
    meta = dict(record.get("meta", {}))
    shown = [_take(meta, *names) for names in (["title", "headline"], ["date"], ["link", "url"])]
    rest = json.dumps(meta, ensure_ascii=False) if meta else ""
    speakers = {speaker["id"]: speaker for speaker in record.get("speakers", [])}
    for quote in record.get("quotes", []):
        speaker = speakers[quote["speaker"]["id"]] if quote["speaker"] else {}
        yield [
            *(record["id"], speaker.get("name"), speaker.get("named"), speaker.get("description")),
            *(quote["type"], quote["text"]),
            *(quote[part] and quote[part]["text"] for part in ("cue", "source")),
            *(quote["confidence"], quote["evidence"], quote["spans"][0][0], quote["spans"][-1][1]),
            *shown,
            rest,
            record.get("fingerprint"),
        ]


def _take(meta: dict[str, Any], *names: str) -> Any:
    return next((meta.pop(key) for name in names for key in meta if key.lower() == name), None)


def _encoded(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8", "replace")


def _cell(value: Any) -> Any:
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    value = _CONTROLS.sub("\ufffd", value)
    return f"'{value}" if _FORMULA.match(value) else value


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
