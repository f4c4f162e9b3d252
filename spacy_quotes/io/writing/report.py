"""The report: one file that holds its records, one a line, and the script that draws them."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ...layout.paragraphs import split_paragraphs
from ..documents import Record
from ..report.look import COLOURS, NO_SPEAKER, asset, templates
from ..report.sharing import shareable
from .earlier import Earlier
from .json_lines import to_line

_OPEN, _CLOSE = b'<script type="application/json" class="record">', b"</script>\n"
_SIGNATURE = b'<meta name="generator" content="spacy-quotes">'
_SCRIPTS = ("data.js", "elements.js", "chart.js", "documents.js", "filters.js")


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    script = "\n".join(asset(name) for name in _SCRIPTS)
    page = (
        templates()
        .get_template("report.html")
        .generate(
            records=(line.decode() for line in _lines(records, earlier)),
            style=asset("report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            colours=COLOURS,
            no_speaker=NO_SPEAKER,
        )
    )
    stream.writelines(part.encode() for part in page)


def read(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        if _SIGNATURE not in file.read(1000):
            raise ValueError("it is not a report")
        file.seek(0)
        for line in file:
            if line.startswith(_OPEN):
                yield json.loads(line[len(_OPEN) : line.rindex(b"<")])


def _lines(records: Iterable[Record], earlier: Earlier | None) -> Iterator[bytes]:
    kept = filter(earlier.keeps, read(earlier.path)) if earlier else ()
    for record in map(shareable, chain(kept, records)):
        if "error" not in record:
            record["paragraphs"] = record.get("paragraphs") or split_paragraphs(record["text"])
        yield _embedded(record)


def _embedded(record: Record) -> bytes:
    """With no "<" left in it, no text can end the element."""
    return _OPEN + to_line(record).rstrip().replace(b"<", b"\\u003c") + _CLOSE
