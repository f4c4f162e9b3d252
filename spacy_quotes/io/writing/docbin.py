"""DocBin: the Docs themselves, with `id`, `meta` and `fingerprint` in their `user_data`."""

from __future__ import annotations

import base64
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...long_runs import keep_long_runs_whole
from ...results.record import FORMAT, set_record, to_record
from ..documents import Record
from .earlier import Earlier

_IN_USER_DATA = ("id", "meta", "fingerprint", "chapters", "filtered")


def write(records: Iterable[Record], stream: BinaryIO, earlier: Earlier | None = None) -> None:
    docs = DocBin(store_user_data=True)
    if earlier:
        for doc in _docs(earlier.path.read_bytes()):
            if earlier.keeps(_stub(doc)):
                docs.add(doc)
    for record in records:
        if "error" not in record:
            docs.add(_doc(record))
    stream.write(docs.to_bytes())


def read(path: Path) -> Iterator[Record]:
    return map(_stub, _docs(path.read_bytes()))


def load(path: Path, *, with_docs: bool = False) -> Iterator[Record]:
    """A DocBin that was saved from Python has no ids, so its Docs are numbered."""
    for number, doc in enumerate(_docs(path.read_bytes()), 1):
        known = {
            key: value for key in _IN_USER_DATA if (value := doc.user_data.get(key)) is not None
        }
        record = {"format": FORMAT, "id": number, "meta": {}, **to_record(doc), "text": doc.text}
        yield record | known | ({"doc": packed(doc)} if with_docs else {})


def packed(doc: Doc) -> str:
    """A record's `doc`, which carries the rest of the annotation to the file."""
    return base64.b64encode(DocBin(docs=[doc], store_user_data=True).to_bytes()).decode()


def _doc(record: Record) -> Doc:
    if "doc" in record:
        (doc,) = _docs(base64.b64decode(record["doc"]))
    else:
        doc = _english().make_doc(record["text"])
    set_record(doc, record)  # it may have been corrected or filtered since
    doc.user_data.update((key, record[key]) for key in _IN_USER_DATA if key in record)
    return doc


@cache
def _english() -> Language:
    nlp = spacy.blank("en")
    nlp.max_length = sys.maxsize
    keep_long_runs_whole(nlp)
    return nlp


def _docs(data: bytes) -> Iterator[Doc]:
    return DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())


def _stub(doc: Doc) -> Record:
    known = {"id": doc.user_data["id"], "fingerprint": doc.user_data.get("fingerprint")}
    return known if known["fingerprint"] else known | to_record(doc)
