"""One input as a stream: unpacked, decoded, and never read past the limits."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any

import filetype

from .. import limits
from ..documents import STANDARD_INPUT, Chapter, Document, hashed
from ..errors import InputError
from .options import ReadOptions
from .text import decode, decode_markup, known_encoding

UNPACKERS: dict[str, Callable[..., Any]] = {"gz": gzip.open, "bz2": bz2.open, "xz": lzma.open}
_HEAD_BYTES = 65_536
_BLOCK_BYTES = 1_000_000
_FIRST_LINE = re.compile(rb"\S\s*\n")
_WIDEST_CHARACTER = 4  # in bytes


class InputStream:
    """The stream's first bytes can be looked at before one reader consumes it."""

    def __init__(
        self,
        name: str,
        raw: io.BufferedIOBase,
        options: ReadOptions,
        *,
        charset: str | None = None,
        url: str = "",
    ) -> None:
        self.name, self.options, self.url = name, options, url
        self.head, self._bytes = _peek(raw)
        self._seekable = raw if raw.seekable() else None
        if unpack := UNPACKERS.get(self.kind or ""):
            self.head, self._bytes = _peek(unpack(self._bytes))
            self._seekable = None
        self.encoding = known_encoding(self.head, options.encoding or charset)

    @property
    def kind(self) -> str | None:
        """The usual suffix of what the first bytes show, if that is no text."""
        return "parquet" if self.head[:5] == b"PAR1\x15" else filetype.guess_extension(self.head)

    @property
    def opening(self) -> str:
        """The start of the text, to tell its format by."""
        return decode(self.head, self.encoding).lstrip()

    def document(
        self, text: str, meta: dict[str, Any] | None = None, chapters: tuple[Chapter, ...] = ()
    ) -> Document:
        """The whole input as one document, whose text a reader has extracted."""
        id_ = hashed(text) if self.name == STANDARD_INPUT else self.name
        return Document(id_, self.name, text, meta or {}, form="extracted", chapters=chapters)

    def read_bytes(self) -> bytes:
        data = self._bytes.read(limits.UNPACKED_BYTES + 1)
        if len(data) > limits.UNPACKED_BYTES:
            raise limits.too_large("the file", limits.UNPACKED_BYTES, "bytes")
        return data

    def read_text(self, limit: int, *, markup: bool = False) -> str:
        data = self._bytes.read(min(limit * _WIDEST_CHARACTER, limits.UNPACKED_BYTES) + 1)
        text = (decode_markup if markup else decode)(data, self.encoding)
        if len(text) > limit or self._bytes.read(1):
            raise limits.too_large("the text", limit)
        return text

    def read_file(self) -> IO[bytes]:
        """For a parser that moves about in its input. A ZIP archive's unpacked size is checked."""
        file: Any = self._seekable or io.BytesIO(self.read_bytes())
        if self.head.startswith(b"PK") and zipfile.is_zipfile(file):
            entries = zipfile.ZipFile(file).infolist()
            if sum(each.file_size for each in entries) > limits.UNPACKED_BYTES:
                raise limits.too_large("the unpacked file", limits.UNPACKED_BYTES, "bytes")
        file.seek(0)
        return file

    def blocks(self, *, by_line: bool = False) -> Iterator[str]:
        """The text in pieces. Each is decoded by itself, as accents may come late in a file."""
        if self.encoding:
            text = io.TextIOWrapper(self._bytes, self.encoding, "replace", newline="")
            yield from iter(lambda: text.readline(_BLOCK_BYTES).lstrip("\ufeff"), "")
            return
        rest = b""
        while data := (self._bytes.readline if by_line else self._bytes.read1)(_BLOCK_BYTES):
            data = rest + data
            end = (data.rfind(b"\n") + 1) or (data.rfind(b" ") + 1)  # never inside a character
            end = end or len(data) * (len(data) > limits.LINE_CHARACTERS)
            yield decode(data[:end])
            rest = data[end:]
        yield decode(rest)

    def lines(self, *, each_by_itself: bool = False) -> Iterator[tuple[int, str | InputError]]:
        """Each line with its number. An error takes the place of one that is too long."""
        limit, number, parts, size = limits.LINE_CHARACTERS, 1, [], 0
        for block in self.blocks(by_line=each_by_itself):
            for part in io.StringIO(block, newline=""):
                size += len(part)
                parts += [part] if size <= limit else []
                if size > limits.UNPACKED_BYTES:
                    raise limits.too_large(f"line {number}, where reading stopped,", limit)
                if part.endswith(("\n", "\r")):
                    yield number, _line(parts, size)
                    number, parts, size = number + 1, [], 0
        if size:
            yield number, _line(parts, size)


def _line(parts: list[str], size: int) -> str | InputError:
    limit = limits.LINE_CHARACTERS
    return "".join(parts) if size <= limit else limits.too_large("the line", limit)


def _peek(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedReader]:
    """The first bytes, and the whole stream. It waits for no more of a pipe than one line."""
    head = b""
    while len(head) < _HEAD_BYTES and (chunk := stream.read1(_HEAD_BYTES)):
        head += chunk
        if _FIRST_LINE.search(head):
            break
    return head, io.BufferedReader(_Rejoined(head, stream))


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), _BLOCK_BYTES)
        data = self._head.read(size) or self._rest.read1(size)
        buffer[: len(data)] = data
        return len(data)
