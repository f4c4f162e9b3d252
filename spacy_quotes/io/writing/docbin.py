"""DocBin: the Docs themselves, with `id`, `meta` and `fingerprint` in their `user_data`."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...results.record import to_record
from ..documents import Record
from .earlier import Earlier


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    docs = DocBin(store_user_data=True)
    if earlier:
        for doc in _docs(earlier.path):
            if earlier.keeps(_record(doc)):
                docs.add(doc)
    for record in records:
        if "doc" in record:
            docs.merge(_load(base64.b64decode(record["doc"])))
    stream.write(docs.to_bytes())


def read(path: Path) -> Iterator[Record]:
    return map(_record, _docs(path))


def _docs(path: Path) -> Iterator[Doc]:
    return _load(path.read_bytes()).get_docs(Vocab())


def _record(doc: Doc) -> Record:
    known = {"id": doc.user_data["id"], "fingerprint": doc.user_data.get("fingerprint")}
    return known if known["fingerprint"] else known | to_record(doc)


def _load(data: bytes) -> DocBin:
    return DocBin(store_user_data=True).from_bytes(data)
