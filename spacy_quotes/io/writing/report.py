"""The report: one file that holds its records, one a line, and the script that draws them."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from ..documents import Record
from ..report.look import asset, templates
from ..report.page import Page
from ..report.sharing import shareable, short_ids
from .earlier import Earlier
from .json_lines import to_line

_RECORD = b'<script type="application/json" class="record">'
_SUMMARY = b'<script type="application/json" id="summary">'
_SIGNATURE = b'<meta name="generator" content="spacy-quotes">'
_STYLES = ("page", "panel", "text")
# They run as one script, in this order.
_SCRIPTS = (
    *("elements", "words", "data", "colours", "corrections", "saving"),
    *("state", "selection", "passages", "rows", "scroller", "moving"),
    *("editor", "deciding", "panel", "contents", "toolbar", "keys", "main"),
)


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    script = "\n".join(asset("scripts", f"{name}.js") for name in _SCRIPTS)
    kept = filter(earlier.keeps, read(earlier.path)) if earlier else ()
    page = (
        templates()
        .get_template("report.html")
        .generate(
            data=_data(chain(kept, records)),
            style="\n".join(asset("styles", f"{name}.css") for name in _STYLES),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    stream.writelines(part.encode() for part in page)


def read(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        if _SIGNATURE not in file.read(1000):
            raise ValueError("it is not a report")
        file.seek(0)
        for line in file:
            if line.startswith(_RECORD):
                yield shareable(json.loads(line[len(_RECORD) : line.rindex(b"<")]))


def _data(records: Iterable[Record]) -> Iterator[str]:
    page = Page()
    for record in _with_short_ids(map(shareable, records)):
        if "error" not in record:
            record["page"] = page.add(record)
        yield _embedded(_RECORD, record)
    yield _embedded(_SUMMARY, page.summary())


def _with_short_ids(records: Iterable[Record]) -> Iterator[Record]:
    """How short an id can be depends on the later ones, so the records wait on disk."""
    ids = []
    with TemporaryFile() as waiting:
        for record in records:
            waiting.write(to_line(record))
            if "error" not in record:
                ids.append(record["id"])
        short = short_ids(ids)
        waiting.seek(0)
        for record in map(json.loads, waiting):
            yield record | {"id": short.get(record["id"], record["id"])}


def _embedded(tag: bytes, fields: Record) -> str:
    """With no "<" left in it, no text can end the element."""
    return (tag + to_line(fields).rstrip().replace(b"<", b"\\u003c") + b"</script>\n").decode()
