"""The RESULTS of a command: files in any format that keeps documents and their quotes."""

from __future__ import annotations

import codecs
import gzip
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import msgspec

from ..documents import STANDARD_INPUT, Record, line_place
from ..errors import InputError, UsageError, describe
from ..reading import json_values
from ..reading.own_output import is_table_of_quotes
from ..reading.text import decode
from ..writing import docbin, report, sqlite, table
from .completing import complete, is_record

log = logging.getLogger(__name__)

# A value that cannot be read is an InputError in its place, and an empty line is None.
_Loader = Callable[[Path], Iterable[Any]]

_GZIP, _ZLIB = b"\x1f\x8b", (b"\x78\x01", b"\x78\x5e", b"\x78\x9c", b"\x78\xda")
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # as PowerShell's ">" writes
_TRIED = 20  # lines, of which one must be a record


class Results:
    """Complete records, which can be gone through more than once."""

    def __init__(self, arguments: Sequence[str], *, with_docs: bool = False) -> None:
        self.unreadable: dict[str, str] = {}  # the causes, by place
        self._arguments = list(dict.fromkeys(arguments))
        self._with_docs = with_docs  # whether a DocBin's records carry their Docs
        self._files: list[tuple[str, Path, _Loader]] = []
        self._copies = ExitStack()

    def __enter__(self) -> Self:
        """Refuses a file that holds no results before anything is written."""
        with ExitStack() as self._copies:
            for argument in self._arguments:
                name = STANDARD_INPUT if argument == "-" else argument
                try:
                    path = self._file(argument)
                    self._files.append((name, path, _loader(path, self._with_docs)))
                except Exception as error:  # any file may be there, and parsers raise anything
                    raise UsageError(f"{name}: {describe(error)}") from None
            self._copies = self._copies.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._copies.close()

    def __iter__(self) -> Iterator[Record]:
        """A document that an earlier file had too comes once."""
        earlier: set[int] = set()
        for file in self._files:
            own = set()
            for record in self._read(*file):
                if len(self._files) > 1:
                    own.add(key := _identity(record))
                    if key in earlier:
                        continue
                yield record
            earlier |= own

    def _read(self, name: str, path: Path, load: _Loader) -> Iterator[Record]:
        try:
            for number, value in enumerate(load(path), 1):
                if value is None:
                    continue
                try:
                    if isinstance(value, InputError):
                        raise value
                    record = complete(value)
                except InputError as error:
                    place = line_place(name, number) if load is _lines else f"{name}, item {number}"
                    self.unreadable[place] = str(error)
                    continue
                if record.pop("replaces", None):
                    log.warning(
                        f"{name} has two versions of {record['id']}; finish it with --resume"
                    )
                yield record
        except Exception as error:  # the rest of the file is lost, and the other files are not
            self.unreadable[name] = describe(error)

    def _file(self, argument: str) -> Path:
        path = Path(argument)
        if argument != "-" and path.is_file():
            return path
        if argument != "-" and path.is_dir():
            raise InputError("it is a folder; name the files that hold the results")
        copy = Path(self._copies.enter_context(tempfile.TemporaryDirectory()), "results")
        with (
            nullcontext(sys.stdin.buffer) if argument == "-" else path.open("rb") as source,
            copy.open("wb") as target,
        ):
            shutil.copyfileobj(source, target)
        return copy


def _identity(record: Record) -> int:
    content = record.get("text") or [quote["text"] for quote in record.get("quotes", ())]
    return hash((str(record["id"]), str(content)))


def _loader(path: Path, with_docs: bool) -> _Loader:
    with path.open("rb") as file:
        head = file.read(1000)
    load: _Loader = _lines
    if head.startswith(sqlite.MAGIC):
        load = sqlite.load
    elif head.startswith(_ZLIB):
        load = partial(docbin.load, with_docs=with_docs)
    elif head.startswith(b"<") and b'content="spacy-quotes"' in head:
        load = report.read
    elif is_table_of_quotes(head):
        load = table.load
    values = (value for value in islice(load(path), _TRIED) if value is not None)
    if (first := next(values, None)) is not None and not any(
        map(is_record, chain([first], values))
    ):
        raise InputError(
            "it holds no results. Name what spacy-quotes extract wrote as JSON Lines, SQLite, CSV, "
            "a DocBin or a report"
        )
    return load


def _lines(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        head = file.read(2)
    opener: Any = gzip.open if head == _GZIP else open
    with opener(path, "rt", encoding="utf-16") if head in _UTF_16 else opener(path, "rb") as lines:
        for line in lines:
            try:
                yield msgspec.json.decode(line)
            except (msgspec.DecodeError, *json_values.ERRORS):
                yield _leniently(line)


def _leniently(line: str | bytes) -> Any:
    """The fast decoder refuses all but clean UTF-8, and NaN."""
    try:
        text = (line if isinstance(line, str) else decode(line)).strip("\ufeff \t\r\n\0\x1a")
        return json_values.DECODER.decode(text) if text else None
    except json_values.ERRORS as error:
        return InputError(json_values.cause(error))
