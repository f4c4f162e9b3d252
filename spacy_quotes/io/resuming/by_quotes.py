"""Knowing a document by its quotes, where its record has no fingerprint, as in release 0.1."""

from __future__ import annotations

import re
from itertools import islice, pairwise
from typing import Any

from ..documents import Document, Record
from ..metadata import value_of
from ..urls import without_secrets
from .fingerprint import digest, words

_REPEAT = re.compile(r"#\d+$")
_PHRASES = 12
_PHRASE_WORDS = 30


def short_name(id_: str | int) -> bytes:
    """The hash of an id's last part, which is the same however a path is spelt."""
    return digest(given_id(id_).rstrip("/").rpartition("/")[2])


def title_mark(meta: dict[str, Any]) -> bytes:
    return digest(words(str(value_of(meta, "title") or "")), 2)


def given_id(id_: str | int) -> str:
    return without_secrets(_REPEAT.sub("", str(id_)))


def excerpt(record: Record) -> str:
    """Phrases that stand in the document, one a line."""
    parts = (part for quote in record.get("quotes", []) for part in (quote, quote.get("source")))
    phrases = (words(part.get("text", ""))[:_PHRASE_WORDS] for part in parts if part)
    return "\n".join(map(" ".join, islice(filter(None, phrases), _PHRASES)))


def compare(excerpt: str, document: Document) -> tuple[bool, bool]:
    """Whether the document still has the phrases, and whether it has most of them."""
    phrases, text = [line.split() for line in excerpt.splitlines()], words(document.text)
    if not phrases:  # reading it again is sure to lose no quote
        return False, True
    whole = {word for phrase in phrases for word in phrase} <= set(text)
    pairs = {pair for phrase in phrases for pair in pairwise(phrase)}
    share = len(pairs.intersection(pairwise(text))) / len(pairs) if pairs else whole
    # Some pairs span two pieces of a quote, and what markup gives may differ between releases.
    return share >= 0.7 and (whole or document.form != "plain"), share > 0.5
