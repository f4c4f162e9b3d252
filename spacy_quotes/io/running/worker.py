"""What each worker does, wherever it runs: turn a batch of documents into records."""

from __future__ import annotations

import json
import re
import threading
import uuid
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from spacy.language import Language

from ...results.cast import parse_cast
from ...results.corrections import UnmatchedCorrection
from ...results.record import FORMAT, to_record
from .. import limits
from ..documents import Document, Failure, Item, Record
from ..errors import InputError, describe
from ..reading.formats.page import extract_article
from ..writing.docbin import packed
from .language import check_english
from .pipeline import load_pipeline

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_ONE_AT_A_TIME = threading.Lock()  # a cluster's worker may have threads, and a zone is not shared


@dataclass(frozen=True)
class Job:
    """What is the same for every document of a run."""

    pipeline: str | None = None
    characters: Any = None
    with_doc: bool = False
    threshold: float | None = None  # in place of the pipeline's own
    # A cluster's workers outlive a run, and the saved pipeline may change before the next.
    run: str = field(default_factory=lambda: uuid.uuid4().hex)


def prepare(job: Job) -> None:
    with _ONE_AT_A_TIME:
        _pipeline(job.pipeline, job.threshold, job.run)


def process(job: Job, batch: Sequence[Item]) -> list[Record]:
    with _ONE_AT_A_TIME:
        nlp = _pipeline(job.pipeline, job.threshold, job.run)
        # The run reports unmatched corrections at its end, by their lines.
        quiet = warnings.catch_warnings(action="ignore", category=UnmatchedCorrection)
        with _memory_zone(nlp), quiet:
            return [_record_or_failure(nlp, job, item) for item in batch]


def process_to_json(job: Job, batch: Sequence[Item]) -> str:
    """For another process. JSON can be nested more deeply than pickle can follow."""
    return json.dumps(process(job, batch))


@lru_cache(maxsize=1)
def _pipeline(name: str | None, threshold: float | None, run: str) -> Language:
    return load_pipeline(name, threshold)


def _memory_zone(nlp: Language) -> AbstractContextManager[Any]:
    """Forgets new words afterwards, so that memory stays flat. spaCy 3.7 cannot."""
    return nlp.memory_zone() if hasattr(nlp, "memory_zone") else nullcontext()


def _record_or_failure(nlp: Language, job: Job, item: Item) -> Record:
    if isinstance(item, Failure):
        return item.to_record()
    try:
        return _record(nlp, job, extract_article(item) if item.form == "page" else item)
    except Exception as error:  # no document may end the run
        return item.failure(describe(error)).to_record()


def _record(nlp: Language, job: Job, document: Document) -> Record:
    if len(document.text) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_large("the text", limits.DOCUMENT_CHARACTERS)
    if nlp.lang == "en":
        check_english(document.text)
    characters = job.characters if document.characters is None else document.characters
    try:
        parse_cast(characters)
    except ValueError as error:
        raise InputError(str(error)) from None
    # Half an emoji, as a cut tweet has it, cannot be stored. Its stand-in keeps the offsets.
    text = _HALF_CHARACTER.sub("\ufffd", document.text)
    doc = nlp.make_doc(text)
    doc._.characters = characters
    if document.corrections:
        doc._.corrections = list(document.corrections)
    doc = nlp(doc)
    record = {"format": FORMAT, "id": document.id, "meta": document.meta, **to_record(doc)}
    record["text"] = text
    if document.chapters:
        record["chapters"] = [chapter._asdict() for chapter in document.chapters]
    if document.fingerprint:
        record["fingerprint"] = document.fingerprint
    if document.replaces:
        record["replaces"] = document.replaces
    if job.with_doc:
        record["doc"] = packed(doc)
    return record
