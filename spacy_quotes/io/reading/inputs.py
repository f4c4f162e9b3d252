"""The command's inputs as one stream of documents."""

from __future__ import annotations

import gzip
import io
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import cast

from ..documents import STANDARD_INPUT, Failure, Item, hashed, source_of
from ..errors import InputError, UsageError, describe
from ..fetching.download import Downloader
from ..fetching.memory import Memory
from ..urls import without_secrets
from . import own_output
from .format_detection import READERS, detect_format, format_of_name
from .input_stream import InputStream
from .options import ReadOptions

log = logging.getLogger(__name__)

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.I)


class _Unchanged(Exception):
    """The output already has all that a URL would give."""


class Inputs:
    """Files, folders, URLs and "-" for standard input. Wrong ones are refused at once."""

    def __init__(
        self, arguments: Sequence[str], options: ReadOptions, output: Path | None = None
    ) -> None:
        self.options = options
        self.memory = Memory()
        self._output = output
        self._inputs: dict[str, Path | str] = {}  # so that each is read once
        for each in chain.from_iterable(map(self._expand, arguments)):
            # Two feeds may differ only in their tokens.
            self._inputs.setdefault(
                source_of(_name(each)) if isinstance(each, Path) else each, each
            )
        self._bytes_done = 0
        self._file: io.BufferedReader | None = None

    @cached_property
    def downloader(self) -> Downloader:
        return Downloader(allow_private=self.options.allow_private, memory=self.memory)

    def read_again(self, sources: Container[str]) -> None:
        """The next run must download these, whether they have changed or not."""
        for source, each in zip(self.sources, self._inputs.values(), strict=True):
            if source in sources:
                self.memory.conditions.pop(self._key(str(each)), None)

    @property
    def sources(self) -> list[str]:
        return [source_of(_name(each)) for each in self._inputs.values()]

    @property
    def total_bytes(self) -> int | None:
        """The size of all inputs, if all are files."""
        files = [
            each for each in self._inputs.values() if isinstance(each, Path) and each.is_file()
        ]
        return sum(map(_size, files)) if len(files) == len(self._inputs) else None

    @property
    def bytes_read(self) -> int:
        file = self._file
        return self._bytes_done + (
            file.tell() if file and not file.closed and file.seekable() else 0
        )

    def __iter__(self) -> Iterator[Item]:
        for source, each in zip(self.sources, self._inputs.values(), strict=True):
            yield from (replace(item, source=source) for item in self._items(each, _name(each)))

    def _items(self, each: Path | str, name: str) -> Iterator[Item]:
        try:
            with self._open(each, name) as stream:
                if own_output.opens_as_output(stream.head):
                    raise InputError(f"this {own_output.ADVICE}")
                yield from _read(stream)
        except _Unchanged:
            log.warning(f"{name} has not changed")
        except (EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError):
            yield Failure(name, name, "the packed data is damaged or cut off")
        except Exception as error:  # no parser's fault may end the run
            yield Failure(name, name, describe(error))

    @contextmanager
    def _open(self, each: Path | str, name: str) -> Iterator[InputStream]:
        if isinstance(each, Path):
            with each.open("rb") as self._file:
                yield InputStream(name, self._file, self.options)
            self._bytes_done += _size(each)
        elif each == "-":
            yield InputStream(name, cast(io.BufferedIOBase, sys.stdin.buffer), self.options)
        else:
            key = self._key(each)
            found = self.downloader.typed(each, self.memory.conditions.get(key))
            if found.is_unchanged:
                raise _Unchanged
            self.memory.conditions.pop(key, None)
            if found.conditions:
                self.memory.conditions[key] = found.conditions
            body = io.BytesIO(found.body)
            yield InputStream(name, body, self.options, charset=found.charset, url=found.url)

    def _key(self, url: str) -> str:
        return hashed(f"{url} {self.options}")

    def _expand(self, argument: str) -> Iterator[Path | str]:
        path = Path(argument)
        if argument == "-" and self._output_is_piped_in():
            raise UsageError(f"{self._output} is both the standard input and the output")
        if argument == "-" or argument.lower().startswith(("http://", "https://")):
            yield argument
        elif _URL.match(argument):
            raise UsageError(f"{_name(argument)}: only http and https URLs can be read")
        elif not argument or not os.path.exists(path):  # noqa: PTH110 (a long name is no error)
            cause = "no such file or folder. To read a text itself, pipe it to -"
            raise UsageError(f"{_name_only(argument)}: {cause}")
        elif path.is_dir():
            yield from self._walk(path)
        elif self._is_output(path):
            raise UsageError(f"{argument} is both an input and the output")
        elif path.is_file() and own_output.is_output(path):
            raise UsageError(f"{argument} {own_output.ADVICE}")
        else:
            yield path

    def _walk(self, folder: Path) -> Iterator[Path]:
        unknown: list[Path] = []
        for path in _files(folder):
            if path.is_file() and own_output.is_output(path):
                continue
            if not (self.options.input_format or format_of_name(path.name) or path.is_dir()):
                unknown += [] if self._is_output(path) else [path]
            elif not self._is_output(path):
                yield path
            elif _size(path):
                raise UsageError(f"{path} is both an input, in {folder}, and the output")
        if unknown:
            log.warning(
                f"{folder}: left out {len(unknown):,} of its files, such as {unknown[0].name}, "
                "whose names show no known format"
            )

    def _is_output(self, path: Path) -> bool:
        """Also through a link or a shell's redirection."""
        with suppress(OSError, ValueError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
                return True
        with suppress(OSError):
            return self._output is not None and path.samefile(self._output)
        return False

    def _output_is_piped_in(self) -> bool:
        """A pipe does not say which file it comes from, so the first bytes are compared."""
        if not self._output or not _size(self._output):
            return False
        with suppress(OSError, ValueError, AttributeError), self._output.open("rb") as file:
            if own_output.is_output(self._output):
                return os.path.samestat(os.fstat(file.fileno()), os.fstat(sys.stdin.fileno()))
            piped = cast(io.BufferedReader, sys.stdin.buffer).peek(1)
            return bool(piped) and file.read(len(piped)) == piped
        return False


def _read(stream: InputStream) -> Iterator[Item]:
    item = None
    for item in READERS[detect_format(stream)].read(stream):
        yield item
    if item is None:
        log.warning(f"{stream.name} holds no documents")


def _files(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The visible files below a folder, in order, or the folder if it cannot be listed."""
    if folder.resolve() in above:  # a link that leads in a circle
        return
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder
        return
    for path in paths:
        if path.name.startswith((".", "~$")):
            continue
        if path.is_dir():
            yield from _files(path, above | {folder.resolve()})
        else:
            yield path


def _name(each: Path | str) -> str:
    if isinstance(each, Path):
        return os.fsencode(each.as_posix()).decode("utf-8", "backslashreplace")
    return STANDARD_INPUT if each == "-" else without_secrets(each.replace(" ", "%20"))


def _name_only(argument: str) -> str:
    """It may be a URL that lacks its scheme."""
    return without_secrets(f"http://{argument[:200]}").removeprefix("http://")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
