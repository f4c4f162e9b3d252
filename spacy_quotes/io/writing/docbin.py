"""DocBin: the Docs themselves, with `id` and `meta` in their `user_data`."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import srsly
from spacy.tokens import DocBin

from ..documents import Record


def write(records: Iterable[Record], stream: BinaryIO, earlier: Path | None = None) -> None:
    docs = _load(earlier.read_bytes()) if earlier else DocBin(store_user_data=True)
    for record in records:
        if "doc" in record:
            docs.merge(_load(base64.b64decode(record["doc"])))
    stream.write(docs.to_bytes())


def read_ids(path: Path) -> set[str]:
    packed = _load(path.read_bytes()).user_data
    return {str(srsly.msgpack_loads(each or b"", use_list=False)["id"]) for each in packed}


def _load(data: bytes) -> DocBin:
    return DocBin(store_user_data=True).from_bytes(data)
