"""A script: the whole text in order, as narration and speech, for reading aloud."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

from ...layout.paragraphs import split_paragraphs
from ...results.editing import best_guess
from ...results.wording import has_words
from ..chapters import chapters
from ..documents import Record
from . import cells
from .earlier import Earlier
from .json_lines import to_line

COLUMNS = (
    *("id", "chapter", "paragraph", "kind", "speaker", "confidence", "text", "start", "end"),
    "fingerprint",
)
# What a line of speech leaves on the narration beside it: its marks, and the stop outside them.
_AFTER_SPEECH = re.compile(r"""[_*]*\s?["”’'»«“]?[_*]*(?:[\s,.;:!?)—–]|--)*""")
_BEFORE_SPEECH = re.compile(r"""(?:\s*["“‘'«»„_*(>—–]|\s*--)*\s*\Z""")
_LONGEST_MARKS = 20

_Stretch = tuple[int, int, Record | None]


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    for own in chain(_kept(earlier, _json_rows), map(rows, records)):
        stream.writelines(map(to_line, own))
        stream.flush()


def write_table(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None) -> None:
    stream.write(cells.BOM + cells.encoded([COLUMNS]))
    for own in chain(_kept(earlier, cells.read_rows), map(rows, records)):
        stream.write(cells.encoded([row[name] for name in COLUMNS] for row in own))


def read(path: Path) -> Iterator[Record]:
    return (stub for stub, _ in _documents(_json_rows(path)))


def read_table(path: Path) -> Iterator[Record]:
    return (stub for stub, _ in _documents(cells.read_rows(path)))


def rows(record: Record) -> Iterator[Record]:
    if "error" in record:
        return
    text = record["text"]
    paragraphs = split_paragraphs(text)
    starts = [chapter.start for chapter in chapters(record, paragraphs)]
    for number, stretches in enumerate(_stretches(record, paragraphs), 1):
        for start, end, quote in stretches:
            # Where quotes were chosen, the rest of the text is not known to be narration.
            if not has_words(text[start:end]) or (record.get("filtered") and not quote):
                continue
            said = text[start:end].strip()
            start = text.index(said, start)
            guess = quote and best_guess(quote)
            values = (
                *(record["id"], bisect_right(starts, start) if starts else 1, number),
                "speech" if quote else "narration",
                guess["name"] if guess else None,
                guess["confidence"] if guess else 0.0 if quote else None,
                *(said, start, start + len(said), record.get("fingerprint")),
            )
            yield dict(zip(COLUMNS, values, strict=True))


def _stretches(record: Record, paragraphs: list[tuple[int, int]]) -> Iterator[list[_Stretch]]:
    """Each paragraph, cut at the ends of the direct quotes' pieces."""
    text, direct = record["text"], (q for q in record["quotes"] if q["type"] == "direct")
    pieces = deque(sorted(((a, b, q) for q in direct for a, b in q["spans"]), key=lambda p: p[:2]))
    for position, stop in paragraphs:
        stretches: list[_Stretch] = []
        while pieces and pieces[0][0] < stop:
            start, end, quote = pieces[0]
            if (start := max(start, position)) < end:
                narration = _narration(text, position, start, bool(stretches), True)
                position = min(end, stop)
                stretches += [narration, (start, position, quote)]
            if end > stop:
                break
            pieces.popleft()
        yield [*stretches, _narration(text, position, stop, bool(stretches), False)]


def _narration(text: str, start: int, end: int, follows: bool, precedes: bool) -> _Stretch:
    if follows and (marks := _AFTER_SPEECH.match(text, start, end)):
        start = marks.end()
    if precedes and (marks := _BEFORE_SPEECH.search(text, max(start, end - _LONGEST_MARKS), end)):
        end = marks.start()
    return start, end, None


def _json_rows(path: Path) -> Iterator[Record]:
    with path.open("rb") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _documents(stored: Iterable[Record]) -> Iterator[tuple[Record, list[Record]]]:
    for (id_, fingerprint), group in groupby(stored, lambda row: (row["id"], row["fingerprint"])):
        own = list(group)
        if tuple(own[0]) != COLUMNS:
            raise ValueError("it is not a script")
        yield {"id": id_, "fingerprint": fingerprint, "quotes": own}, own


def _kept(
    earlier: Earlier | None, read_rows: Callable[[Path], Iterable[Record]]
) -> Iterator[list[Record]]:
    if earlier:
        yield from (own for stub, own in _documents(read_rows(earlier.path)) if earlier.keeps(stub))
