"""The output formats, and which one a call means."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from ..documents import Record
from ..errors import UsageError
from . import docbin, graph, json_lines, listing, people, report, script, sqlite, table
from .earlier import Earlier
from .files import replacing

# Writes the records, after what is kept of an earlier output if there is one.
Writer = Callable[[Iterable[Record], BinaryIO, Earlier | None], None]


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    write: Writer | None  # None where it cannot be a stream
    suffixes: tuple[str, ...] = ()
    # For `--resume`: each document's `id`, `fingerprint` and any `error`. Where there is no
    # fingerprint, also its `quotes`.
    read: Callable[[Path], Iterator[Record]] | None = None
    write_file: Writer | None = None  # where a file differs from a stream
    in_place: Callable[[Iterable[Record], Path, Earlier | None], None] | None = None
    needs_text: bool = False
    needs_doc: bool = False
    keeps_records: bool = True  # so that `convert` can read it

    @property
    def is_journal(self) -> bool:
        return self.name == "jsonl"

    @property
    def can_resume(self) -> bool:
        return self.is_journal or self.read is not None

    def save(self, records: Iterable[Record], path: Path, earlier: Earlier | None = None) -> None:
        """The file changes all at once, or not at all."""
        if self.in_place:
            self.in_place(records, path, earlier)
        elif write := self.write_file or self.write:
            with replacing(path) as draft:
                write(records, draft, earlier)


LISTING = Format("listing", listing.write)
FORMATS = {
    each.name: each
    for each in (
        Format("jsonl", json_lines.write, (".jsonl", ".ndjson", "")),
        Format("csv", table.write, (".csv",), table.read, table.write_file),
        Format("html", report.write, (".html", ".htm"), report.read, needs_text=True),
        Format(
            "docbin",
            docbin.write,
            (".spacy", ".docbin"),
            docbin.read,
            needs_text=True,
            needs_doc=True,
        ),
        Format("sqlite", None, (".sqlite", ".db", ".sqlite3"), sqlite.read, in_place=sqlite.save),
        Format("script", script.write, (), script.read, needs_text=True, keeps_records=False),
        Format("graphml", graph.write, (".graphml",), keeps_records=False),
    )
}
_SCRIPT_TABLE = replace(FORMATS["script"], write=script.write_table, read=script.read_table)
# No format that is asked for by name makes such a file.
_FOREIGN_SUFFIXES = (
    ".gz",
    ".zip",
    ".tsv",
    ".xlsx",
    ".xls",
    ".ods",
    ".docx",
    ".parquet",
    ".pdf",
    ".epub",
)
_PEOPLE = {
    "csv": Format("csv", people.write_table, (".csv", ""), write_file=people.write_file),
    "jsonl": Format("jsonl", people.write_lines, (".jsonl", ".ndjson")),
}


def choose_format(name: str | None, path: Path | None, *, terminal: bool) -> Format:
    chosen = _choose(FORMATS, name, path)
    if chosen.write is None and (path is None or (path.exists() and not path.is_file())):
        raise UsageError(f"{chosen.name} needs a file; name it with -o")
    if path is None and terminal:
        if name == "docbin":
            raise UsageError("a DocBin is not for a terminal; name a file with -o")
        return chosen if name else LISTING
    return _SCRIPT_TABLE if name == "script" and path and path.suffix.lower() == ".csv" else chosen


def choose_people_format(name: str | None, path: Path | None) -> Format:
    return _choose(_PEOPLE, name, path)


def _choose(formats: dict[str, Format], name: str | None, path: Path | None) -> Format:
    if name is not None and name not in formats:
        raise UsageError(f"--format must be one of {', '.join(formats)}, not {name}")
    suffix = path.suffix.lower() if path else ""
    usual = next((each for each in formats.values() if suffix in each.suffixes), None)
    fitting = ("jsonl", "csv") if name == "script" else (name,)
    if name and suffix and usual and usual.name not in fitting:
        raise UsageError(f"a {suffix} file cannot hold {name}; change the suffix or --format")
    if name and suffix not in _FOREIGN_SUFFIXES:
        return formats[name]
    if usual:
        return usual
    suffixes = ", ".join(each.suffixes[0] for each in formats.values() if each.suffixes)
    advice = "" if suffix in _FOREIGN_SUFFIXES else ", or name the format with --format"
    raise UsageError(f"{suffix} files cannot be written; use one of {suffixes}{advice}")
