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
from .json_lines import to_line

_OPEN, _CLOSE = b'<script type="application/json" class="record">', b"</script>\n"
_SIGNATURE = b'<meta name="generator" content="spacy-quotes">'
_SCRIPTS = ("data.js", "elements.js", "chart.js", "documents.js", "filters.js")


def write(records: Iterable[Record], stream: BinaryIO, earlier: Path | None = None) -> None:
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


def read_ids(path: Path) -> set[str]:
    """The ids of the documents that a report has results for."""
    with path.open("rb") as file:
        if _SIGNATURE not in file.read(1000):
            raise ValueError("it is not a report")
    return {str(record["id"]) for record in _read(path) if "error" not in record}


def _lines(records: Iterable[Record], earlier: Path | None) -> Iterator[bytes]:
    """Failures come last, since an earlier one is dropped if its document was tried again."""
    failures: dict[str, Record] = {}
    for record in chain(_read(earlier) if earlier else (), records):
        failures.pop(str(record["id"]), None)
        if "error" in record:
            failures[str(record["id"])] = record
        else:
            paragraphs = record.get("paragraphs") or split_paragraphs(record["text"])
            yield _embedded(record | {"paragraphs": paragraphs})
    yield from map(_embedded, failures.values())


def _embedded(record: Record) -> bytes:
    """With no "<" left in it, no text can end the element."""
    return _OPEN + to_line(record).rstrip().replace(b"<", b"\\u003c") + _CLOSE


def _read(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        for line in file:
            if line.startswith(_OPEN):
                yield json.loads(line[len(_OPEN) : line.rindex(b"<")])
