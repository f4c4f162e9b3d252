"""What a run says on standard error: a bar, each failure, and a summary."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ..io.documents import Record
from ..io.writing.listing import printable

_BAR = "{percentage:3.0f}% {bar:30} {desc} [{elapsed}<{remaining}]"
_COUNTER = "{desc} [{elapsed}]"


def say(message: object) -> None:
    tqdm.write(printable(message), file=sys.stderr)


class Progress:
    """The bar shows the share of the input that is done, where its size is known."""

    def __init__(self, total_bytes: int | None, *, show_bar: bool) -> None:
        self.documents = self.quotes = self.failed = self.already_done = 0
        self._start = time.monotonic()
        self._bar = tqdm(
            total=total_bytes,
            bar_format=_BAR if total_bytes else _COUNTER,
            disable=not show_bar,
            leave=False,
            miniters=0,
            smoothing=0.02,
        )

    def skipped(self) -> None:
        self.already_done += 1

    def finished(self, record: Record, bytes_read: int) -> None:
        if "error" in record:
            self.failed += 1
            say(f"Failed: {record['error']}")
        else:
            self.documents += 1
            self.quotes += len(record["quotes"])
        self._bar.set_description_str(self._counts(), refresh=False)
        self._bar.update(min(bytes_read, self._bar.total or 0) - self._bar.n)

    def close(self) -> None:
        self._bar.close()
        say(f"{self._counts()} ({time.monotonic() - self._start:.1f} s)")

    def _counts(self) -> str:
        parts = [f"{_counted(self.quotes, 'quote')} in {_counted(self.documents, 'document')}"]
        parts += [f"{self.already_done:,} already done"] if self.already_done else []
        parts += [f"{self.failed:,} failed"] if self.failed else []
        return ", ".join(parts)


@contextmanager
def showing_warnings() -> Iterator[None]:
    logger, handler = logging.getLogger("spacy_quotes"), _Warnings()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"Note: {record.getMessage()}")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
