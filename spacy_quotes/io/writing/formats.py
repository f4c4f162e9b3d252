"""The output formats, and which one a call means."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..documents import Record
from ..errors import UsageError
from . import docbin, json_lines, listing, report, table
from .earlier import Earlier

# Writes the records, after what is kept of an earlier output if there is one.
Writer = Callable[[Iterable[Record], BinaryIO, Earlier | None], None]


@dataclass(frozen=True, slots=True)
class Format:
    write: Writer
    suffixes: tuple[str, ...] = ()
    # For `--resume`: each document's `id`, `fingerprint` and any `error`. Where there is no
    # fingerprint, also its `quotes`.
    read: Callable[[Path], Iterator[Record]] | None = None
    write_file: Writer | None = None  # where a file differs from a stream
    needs_doc: bool = False

    @property
    def is_journal(self) -> bool:
        """JSON Lines is its own journal, so it alone needs no `read`."""
        return self.read is None


LISTING = Format(listing.write)
FORMATS = {
    "jsonl": Format(json_lines.write),
    "csv": Format(table.write, (".csv",), table.read, table.write_file),
    "html": Format(report.write, (".html", ".htm"), report.read),
    "docbin": Format(docbin.write, (".spacy", ".docbin"), docbin.read, needs_doc=True),
}
_MISLEADING_SUFFIXES = (".gz", ".zip", ".tsv", ".xlsx", ".xls", ".parquet", ".pdf", ".xml")


def choose_format(name: str | None, path: Path | None, *, terminal: bool) -> Format:
    if path is None and terminal:
        if name == "docbin":
            raise UsageError("a DocBin is not for a terminal; name a file with -o")
        return FORMATS[name] if name else LISTING
    if name or path is None:
        return FORMATS[name or "jsonl"]
    suffix = path.suffix.lower()
    if suffix in _MISLEADING_SUFFIXES:
        raise UsageError(f"{suffix} files cannot be written; use .jsonl, .csv, .html or .spacy")
    return next((each for each in FORMATS.values() if suffix in each.suffixes), FORMATS["jsonl"])
