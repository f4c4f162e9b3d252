"""SQLite: tables of documents, quotes and speakers, with full-text search.

The file is changed in place, in one transaction, so that a program that has it open sees the new
rows, and tables of the user's own stay.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from ...results.editing import BELOW_THRESHOLD, GAP, NO_CANDIDATE, shown
from ...results.record import FORMAT
from ..documents import Record
from ..errors import InputError, RunError
from ..metadata import day_of, value_of
from .earlier import Earlier
from .json_lines import to_json

MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = 0x73707174  # "spqt", which marks the file as ours
_CACHE_KILOBYTES = 50_000
_WAIT_SECONDS = 60  # for a reader to finish

_TABLES = {
    "documents": """(
        id TEXT PRIMARY KEY, title TEXT, date TEXT, link TEXT, text TEXT, meta TEXT,
        fingerprint TEXT, details TEXT)""",
    "speakers": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, document_id TEXT NOT NULL REFERENCES documents (id),
        name TEXT NOT NULL, named INTEGER, kind TEXT, aliases TEXT, description TEXT,
        organization TEXT, pronouns TEXT, details TEXT)""",
    "quotes": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, document_id TEXT NOT NULL REFERENCES documents (id),
        speaker_id INTEGER REFERENCES speakers (id), speaker TEXT, type TEXT, text TEXT,
        confidence REAL, evidence TEXT, addressee TEXT, start INTEGER, "end" INTEGER,
        details TEXT)""",
    "failures": "(id TEXT, error TEXT, details TEXT)",
}
_ADD = "INSERT INTO quotes_fts (rowid, text, speaker) VALUES (new.id, new.text, new.speaker);"
_DROP = """INSERT INTO quotes_fts (quotes_fts, rowid, text, speaker)
    VALUES ('delete', old.id, old.text, old.speaker);"""
# Made after the first rows, which is much faster than keeping them up row by row. Datasette knows
# the search table by its `content="quotes"`.
_INDEXES = (
    "CREATE INDEX quotes_by_document ON quotes (document_id)",
    "CREATE INDEX quotes_by_speaker ON quotes (speaker_id)",
    "CREATE INDEX speakers_by_document ON speakers (document_id)",
    "CREATE INDEX speakers_by_name ON speakers (name)",
    'CREATE VIRTUAL TABLE quotes_fts USING FTS5 (text, speaker, content="quotes")',
    "INSERT INTO quotes_fts (quotes_fts) VALUES ('rebuild')",
    f"CREATE TRIGGER quotes_added AFTER INSERT ON quotes BEGIN {_ADD} END",
    f"CREATE TRIGGER quotes_deleted AFTER DELETE ON quotes BEGIN {_DROP} END",
    f"CREATE TRIGGER quotes_changed AFTER UPDATE ON quotes BEGIN {_DROP} {_ADD} END",
)
_SPEAKER = ("name", "named", "kind", "description", "organization", "pronouns")
_QUOTE = ("type", "confidence", "evidence")
_KNOWN_BY = {
    "documents": ("id",),
    "speakers": ("document_id", "name"),
    "quotes": ("document_id", "text"),
}

_Removed = dict[tuple[str, ...], list[Record]]  # rows, by their table and what they are known by


def save(records: Iterable[Record], path: Path, earlier: Earlier | None) -> None:
    is_new = not _is_database(path)
    draft = path.with_name(f".{path.name}.draft") if is_new else path
    try:
        if is_new:
            draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")  # or replaced texts would linger in the file
            db.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            db.execute("BEGIN IMMEDIATE")
            if not earlier:
                _start_afresh(db)
            removed = _remove_outdated(db, earlier) if earlier else {}
            for record in records:
                _add(db, record, removed)
            for statement in () if earlier else _INDEXES:
                db.execute(statement)
            db.execute("COMMIT")
        draft.replace(path)
    except sqlite3.Error as error:
        raise RunError(f"cannot write {path}: {error}") from None
    finally:
        if is_new:
            draft.unlink(missing_ok=True)


def read(path: Path) -> Iterator[Record]:
    with closing(_open(path)) as db:
        yield from _stubs(db)
        yield from _failures(db)


def load(path: Path) -> Iterator[Record]:
    """The records, with what has been changed in the tables since."""
    with closing(_open(path)) as db:
        db.execute("BEGIN")
        for row in db.execute("SELECT * FROM documents ORDER BY rowid"):
            yield _record(db, row)
        yield from _failures(db)


def _is_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS)
    try:
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise InputError("it is a database that spacy-quotes did not write")
    except BaseException:
        db.close()
        raise
    db.row_factory = sqlite3.Row
    return db


def _start_afresh(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    db.execute("DROP TABLE IF EXISTS quotes_fts")
    for name, columns in _TABLES.items():
        db.execute(f"DROP TABLE IF EXISTS {name}")
        db.execute(f"CREATE TABLE {name} {columns}")


def _remove_outdated(db: sqlite3.Connection, earlier: Earlier) -> _Removed:
    db.row_factory = sqlite3.Row
    outdated = [str(stub["id"]) for stub in _stubs(db) if not earlier.keeps(stub)]
    removed: _Removed = {}
    for table, key in _KNOWN_BY.items():
        columns = [column["name"] for column in db.execute(f"PRAGMA table_info({table})")]
        for id_ in outdated:
            for row in db.execute(
                f"SELECT * FROM {table} WHERE {key[0]} = ? ORDER BY rowid", [id_]
            ):
                known_by = table, *(row[name] for name in key)
                removed.setdefault(known_by, []).append({name: row[name] for name in columns})
            db.execute(f"DELETE FROM {table} WHERE {key[0]} = ?", [id_])
    db.execute("DELETE FROM failures")
    return removed


def _stubs(db: sqlite3.Connection) -> Iterator[Record]:
    for id_, fingerprint in db.execute("SELECT id, fingerprint FROM documents"):
        if fingerprint:
            yield {"id": id_, "fingerprint": fingerprint}
        else:
            yield _record(db, db.execute("SELECT * FROM documents WHERE id = ?", [id_]).fetchone())


def _failures(db: sqlite3.Connection) -> Iterator[Record]:
    return (json.loads(row[0]) for row in db.execute("SELECT details FROM failures"))


def _add(db: sqlite3.Connection, record: Record, removed: _Removed) -> None:
    id_ = str(record["id"])
    if "error" in record:
        _insert(db, {}, "failures", id=id_, error=record["error"], details=to_json(record))
        return
    meta = record["meta"]
    title, date, link = (value_of(meta, what) for what in ("title", "date", "link"))
    _insert(
        db,
        removed,
        "documents",
        id=id_,
        title=_text(title),
        date=day_of(meta) or _text(date),
        link=_text(link),
        text=record.get("text"),
        meta=to_json(meta),
        fingerprint=record.get("fingerprint"),
        details=_without(record, ("text", "meta", "fingerprint", "quotes", "speakers")),
    )
    row_of = {
        speaker["id"]: _insert(
            db,
            removed,
            "speakers",
            document_id=id_,
            **{key: speaker[key] for key in _SPEAKER},
            aliases=to_json(speaker["aliases"]),
            details=_without(speaker, (*_SPEAKER, "aliases")),
        )
        for speaker in record["speakers"]
    }
    for quote in record["quotes"]:
        speaker, addressee, text = quote["speaker"], quote["addressee"], shown(quote)
        in_columns = (
            (*_QUOTE, "speaker", "text") if GAP not in quote["text"] else (*_QUOTE, "speaker")
        )
        _insert(
            db,
            removed,
            "quotes",
            document_id=id_,
            speaker_id=speaker and row_of.get(speaker["id"]),
            speaker=speaker and speaker["name"],
            **{key: quote[key] for key in _QUOTE},
            text=text,
            addressee=addressee and addressee["name"],
            start=quote["spans"][0][0],
            end=quote["spans"][-1][1],
            details=_without(quote, in_columns),
        )


def _insert(db: sqlite3.Connection, removed: _Removed, table: str, **values: Any) -> int | None:
    """A row that comes back keeps its id, and what the user has put in columns of their own."""
    if removed and (old := removed.get((table, *(values[name] for name in _KNOWN_BY[table])))):
        values = old.pop(0) | values
    statement = _statement(table, *values)
    try:
        return db.execute(statement, tuple(values.values())).lastrowid
    except UnicodeEncodeError:  # half a character, which SQLite refuses
        whole = (
            v.encode("utf-8", "replace").decode() if isinstance(v, str) else v
            for v in values.values()
        )
        return db.execute(statement, tuple(whole)).lastrowid


@cache
def _statement(table: str, *columns: str) -> str:
    names = ", ".join(f'"{name}"' for name in columns)
    return f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"


def _without(fields: Record, in_columns: tuple[str, ...]) -> str:
    rest = dict(fields)
    for key in in_columns:
        rest.pop(key, None)
    return to_json(rest)


def _text(value: Any) -> str | None:
    return value if isinstance(value, str | None) else to_json(value)


def _record(db: sqlite3.Connection, document: sqlite3.Row) -> Record:
    def rows(table: str, order: str) -> sqlite3.Cursor:
        query = f"SELECT * FROM {table} WHERE document_id = ? ORDER BY {order}"
        return db.execute(query, [document["id"]])

    speakers = {
        row["id"]: json.loads(row["details"])
        | {key: row[key] for key in _SPEAKER}
        | {"named": bool(row["named"]), "aliases": json.loads(row["aliases"])}
        for row in rows("speakers", "id")
    }
    quotes = []
    for row in rows("quotes", "start"):
        details, text = json.loads(row["details"]), row["text"].replace(GAP, " ")
        is_edited = len(text) + 1 != sum(end - start + 1 for start, end in details["spans"])
        quote = {"text": row["text"] if is_edited else text, **{key: row[key] for key in _QUOTE}}
        known = speakers.get(row["speaker_id"], {})
        speaker = {key: known[key] for key in ("id", "name", "named") if key in known}
        if row["speaker"]:
            quote["speaker"] = speaker | {"name": row["speaker"]}
        else:  # either the name was struck, or an id was put in
            had_none = row["evidence"] in (BELOW_THRESHOLD, NO_CANDIDATE)
            quote["speaker"] = speaker if speaker and had_none else None
        quotes.append(quote | details)
    details = json.loads(document["details"])
    return {
        "format": FORMAT,
        "id": details["id"],
        "meta": json.loads(document["meta"]),
        "quotes": quotes,
        "speakers": list(speakers.values()),
        **details,
        **{key: document[key] for key in ("text", "fingerprint") if document[key] is not None},
    }
