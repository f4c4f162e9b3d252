"""One input as a stream: unpacked, decoded, and never read past the limits."""

from __future__ import annotations

import gzip
import io
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from .. import limits
from ..errors import InputError
from .decoding import detect_encoding, error_handler
from .options import ReadOptions

_HEAD_BYTES = 65_536
_FIRST_LINE = re.compile(rb"\S\s*\n")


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
        self._charset = charset
        self.head, self._bytes = _peek(raw)
        if self.head.startswith(b"\x1f\x8b"):
            self.head, self._bytes = _peek(gzip.GzipFile(fileobj=self._bytes))

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or detect_encoding(self.head, self._charset)

    @property
    def opening(self) -> str:
        """The start of the text, to tell its format by."""
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff \t\r\n")

    @cached_property
    def text(self) -> io.TextIOWrapper:
        """The decoded stream, with its line ends unchanged."""
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        return io.TextIOWrapper(self._bytes, encoding, error_handler(encoding), newline="")

    def read_bytes(self) -> bytes:
        data = self._bytes.read(limits.UNPACKED_BYTES + 1)
        if len(data) > limits.UNPACKED_BYTES:
            raise limits.too_large("the file", limits.UNPACKED_BYTES, "bytes")
        return data

    def read_text(self, limit: int) -> str:
        text = self.text.read(limit + 1)
        if len(text) > limit:
            raise limits.too_large("the text", limit)
        return text

    def lines(self) -> Iterator[tuple[int, str | InputError]]:
        """Each line with its number. An error takes the place of one that is too long."""
        limit = limits.LINE_CHARACTERS
        for number, line in enumerate(iter(lambda: self.text.readline(limit + 1), ""), 1):
            if len(line) <= limit:
                yield number, line
                continue
            skipped = len(line)
            while line and not line.endswith(("\n", "\r")):
                line = self.text.readline(_HEAD_BYTES)
                skipped += len(line)
                if skipped > limits.UNPACKED_BYTES:
                    raise limits.too_large(f"line {number}, where reading stopped,", limit)
            yield number, limits.too_large("the line", limit)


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
        size = min(len(buffer), _HEAD_BYTES)
        data = self._head.read(size) or self._rest.read1(size)
        buffer[: len(data)] = data
        return len(data)
