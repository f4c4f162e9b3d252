"""Recent texts that are labelled in full, and only ever measured on.

The articles' labels are in the assets. Other such sets are read from the `fresh` folder of the
corpora, if there is one: JSON Lines with `id`, `genre`, `text` and `quotes`.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc

from ..results.storage import QuoteData, SpeakerData, write_quotes
from .gold import ASSETS, ATTRIBUTIONS, DIRECT_QUOTES, OPTIONAL, SPEECH, gold_doc
from .raw_texts import read_texts


def read_news(root: Path, assets: Path = ASSETS) -> Iterator[Doc]:
    texts = read_texts(root, "articles")
    for record in srsly.read_jsonl(assets / "labels" / "fresh.jsonl"):
        yield _doc(texts[record["id"]], record, "news", [ATTRIBUTIONS, SPEECH])


def read_fiction(root: Path) -> Iterator[Doc]:
    path = root / "fresh" / "fiction.jsonl"
    for record in srsly.read_jsonl(path) if path.exists() else ():
        yield _doc(record["text"], record, "fiction", [DIRECT_QUOTES])


def _doc(text: str, record: dict[str, Any], genre: str, complete: list[str]) -> Doc:
    speakers: list[SpeakerData] = []
    quotes = []
    for fields in record["quotes"]:
        quote = QuoteData(fields.get("type", "direct"), [tuple(span) for span in fields["spans"]])
        quote.evidence = OPTIONAL if fields.get("optional") else ""
        if fields["speaker"]:
            speaker = SpeakerData(
                fields["speaker"],
                fields.get("named", True),
                fields.get("kind", "person"),
                description=fields.get("role"),
                organization=fields.get("organization"),
            )
            speakers += [speaker] * (speaker not in speakers)
            quote.speaker = speakers.index(speaker)
        quotes.append(quote)
    doc = gold_doc(text, id=record["id"], genre=genre, complete=complete)
    write_quotes(doc, quotes, speakers)
    return doc
