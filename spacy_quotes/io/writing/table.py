"""CSV: one row a quote."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from ...results.editing import GAP, identity, shown
from ...results.record import FORMAT
from ..documents import Record
from ..errors import InputError
from ..metadata import key_of
from ..reading.own_output import header_names
from . import cells
from .earlier import Earlier

COLUMNS = (
    *("id", "speaker", "named", "description", "type", "text", "cue", "source"),
    *("confidence", "evidence", "start", "end", "title", "date", "link", "meta"),
    *("kind", "organization", "pronouns", "addressee", "fingerprint"),
)
_FROM_META = ("title", "date", "link")
_DETAILS = ("description", "organization", "pronouns", "kind")

_Row = dict[str, str]


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    stream.write(cells.encoded([COLUMNS]))
    if earlier:
        for rows in _documents(earlier.path):
            if earlier.keeps(_stub(rows)):
                stream.write(cells.encoded([row.get(n) for n in COLUMNS] for row in rows))
    for record in records:
        stream.write(cells.encoded(_rows(record)))
        stream.flush()


def write_file(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    stream.write(cells.BOM)
    write(records, stream, earlier)


def read(path: Path) -> Iterator[Record]:
    return map(_stub, _documents(path))


def load(path: Path) -> Iterator[Record | InputError]:
    """The records as far as a table has them, in whatever order its rows have been sorted."""
    sizes, found = Counter(row["id"] for row in cells.read_rows(path)), defaultdict(list)
    for row in cells.read_rows(path):
        found[row["id"]].append(row)
        if len(found[row["id"]]) == sizes[row["id"]]:
            try:
                yield _record(found.pop(row["id"]))
            except (KeyError, TypeError, ValueError) as error:
                yield InputError(f"a row of {row['id']} has a missing or wrong cell ({error})")


def _documents(path: Path) -> Iterator[list[_Row]]:
    """The rows of each document."""
    with path.open("rb") as file:
        names = header_names(file.read(1000))
    if not {"id", "speaker", "text", "source"} <= names <= set(COLUMNS):
        raise ValueError("its columns are not ours")
    for _, own in groupby(cells.read_rows(path), lambda row: (row["id"], row.get("fingerprint"))):
        yield list(own)


def _stub(rows: list[_Row]) -> Record:
    quotes = [{"text": row["text"], "source": {"text": row["source"]}} for row in rows]
    return {"id": rows[0]["id"], "fingerprint": rows[0].get("fingerprint"), "quotes": quotes}


def _rows(record: Record) -> Iterator[list[Any]]:
    meta = dict(record.get("meta", {}))
    from_meta = [meta.pop(key_of(meta, what), None) for what in _FROM_META]
    rest = json.dumps(meta, ensure_ascii=False) if meta else ""
    speakers = {speaker["id"]: speaker for speaker in record.get("speakers", [])}
    speakers |= {speaker["id"]: speaker for speaker in record.get("others", [])}
    for quote in record.get("quotes", []):
        speaker = speakers[quote["speaker"]["id"]] if quote["speaker"] else {}
        cue, source, addressee = quote["cue"], quote["source"], quote.get("addressee")
        yield [
            *(record["id"], speaker.get("name"), speaker.get("named"), speaker.get("description")),
            *(quote["type"], shown(quote), cue and cue["text"], source and source["text"]),
            *(quote["confidence"], quote["evidence"], quote["spans"][0][0], quote["spans"][-1][1]),
            *(*from_meta, rest),
            *(speaker.get("kind"), speaker.get("organization"), speaker.get("pronouns")),
            *(addressee and addressee["name"], record.get("fingerprint")),
        ]


def _record(rows: list[_Row]) -> Record:
    people: dict[str, Record] = {}
    judged: set[str] = set()

    def person(name: str, row: _Row) -> Record | None:
        if not (name := name.strip()):
            return None
        known = people.setdefault(name, {"id": len(people), "name": name})
        for key in _DETAILS if row and name not in judged and _owns_details(row, rows) else ():
            if row.get(key):
                known.setdefault(key, row[key])
        judged.add(name)
        # A name that was typed over "a spokesman" is a name, whatever the next cell says.
        known.setdefault("named", row.get("named", "").lower() == "true" or _is_name(name, row))
        return identity(known)

    quotes = [_quote(row) | {"speaker": person(row["speaker"], row)} for row in rows]
    speaking = len(people)
    for quote, row in zip(quotes, rows, strict=True):
        quote["addressee"] = person(row.get("addressee", ""), {})
    first, listed = rows[0], list(people.values())
    meta = {what: first[what] for what in _FROM_META if first.get(what)}
    return {
        "format": FORMAT,
        "id": first["id"],
        "meta": meta | json.loads(first.get("meta") or "{}"),
        "quotes": sorted(quotes, key=lambda quote: quote["spans"]),
        "speakers": listed[:speaking],
        "others": listed[speaking:],
        **({"fingerprint": first["fingerprint"]} if first.get("fingerprint") else {}),
    }


def _owns_details(row: _Row, rows: list[_Row]) -> bool:
    """A name that was typed over another does not get that person's role."""
    details = [row.get(key) for key in _DETAILS]
    if not any(details[:2]):
        return True
    claims = Counter[str]()
    for each in rows:
        if [each.get(key) for key in _DETAILS] == details:
            is_tagged = not set(each["speaker"].split()).isdisjoint(each.get("source", "").split())
            claims[each["speaker"]] += 1 + is_tagged * len(rows)
    return claims[row["speaker"]] == max(claims.values())


def _is_name(name: str, row: _Row) -> bool:
    return name.istitle() and name != "Narrator" and name.lower() != row.get("source", "").lower()


def _quote(row: _Row) -> Record:
    """A row knows where a quote starts and ends, but not where its cue and source are."""
    start, end, pieces = int(row["start"]), int(row["end"]), row["text"].split(GAP)
    spans, position = [], start
    for piece in pieces[:-1]:
        spans.append([position, position + len(piece)])
        position += len(piece) + 1
    spans.append([end - len(pieces[-1]), end] if spans else [start, end])
    tag = {
        key: {"text": row[key], "start": None, "end": None} for key in ("cue", "source") if row[key]
    }
    return {
        "type": row["type"],
        "text": " ".join(pieces),
        "spans": spans,
        **tag,
        "confidence": float(row["confidence"].replace(",", ".") or 0),
        "evidence": row["evidence"],
        **{
            name: cell
            for name, cell in row.items()
            if name and name not in (*COLUMNS, "spans", "candidates")
        },
    }
