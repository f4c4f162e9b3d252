"""The listing that a person reads on a terminal."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ...results.editing import GAP, pieces
from ..documents import Record
from .earlier import Earlier

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BOLD, _FAINT = "1", "2"
_SPEAKER_COLOURS = ("36", "33", "35", "32", "34", "31")
_WIDEST = 100


def printable(text: object) -> str:
    """One line that cannot move the cursor, recolour or reorder what a terminal shows."""
    return _CONTROLS.sub("\ufffd", " ".join(str(text).split()))


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    for record in records:
        if "error" not in record:  # failures are on standard error, which is the same screen
            text = "\n".join(_lines(record)) + "\n\n"
            stream.write(text.encode(sys.stdout.encoding or "utf-8", "replace"))
            stream.flush()


def _lines(record: Record) -> Iterator[str]:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 20)
    title = record["meta"].get("title")
    name = _styled(title or record["id"], _BOLD)
    yield f"{name}  {_styled(record['id'], _FAINT)}" if title else name
    if not record["quotes"]:
        yield "  " + _styled("no quotes", _FAINT)
    for quote in record["quotes"]:
        yield "  " + _heading(quote)
        marked = "“{}”" if quote["type"] == "direct" else "{}"
        text = GAP.join(marked.format(printable(piece)) for piece in pieces(quote))
        yield textwrap.fill(text, width, initial_indent="    ", subsequent_indent="    ")


def _heading(quote: Record) -> str:
    speaker = quote["speaker"]
    if speaker is None:
        return _styled(f"no known speaker ({quote['type']})", _FAINT)
    colour = _SPEAKER_COLOURS[speaker["id"] % len(_SPEAKER_COLOURS)]
    notes = filter(None, [quote["type"], quote["evidence"], f"{quote['confidence']:.0%}"])
    name = _styled(speaker["name"], f"{_BOLD};{colour}")
    return f"{name} {_styled('(' + ', '.join(notes) + ')', _FAINT)}"


def _styled(text: object, style: str) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return printable(text)
    return f"\x1b[{style}m{printable(text)}\x1b[0m"
