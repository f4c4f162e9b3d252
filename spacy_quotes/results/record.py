"""A Doc's results as the plain record that JSON Lines output holds, and back."""

from __future__ import annotations

from typing import Any

from spacy.tokens import Doc

from .labels import Offsets
from .storage import QuoteData, SpeakerData, read_quotes, read_speakers, write_quotes

FORMAT = 1


def to_record(doc: Doc) -> dict[str, Any]:
    """The record's `quotes` and `speakers`."""
    text, speakers = doc.text, read_speakers(doc)

    def place(offsets: Offsets | None) -> dict[str, Any] | None:
        if offsets is None:
            return None
        return {"text": text[slice(*offsets)], "start": offsets[0], "end": offsets[1]}

    def identity(index: int) -> dict[str, Any]:
        return {"id": index, "name": speakers[index].name, "named": speakers[index].named}

    return {
        "quotes": [
            {
                "type": quote.type,
                "text": " ".join(text[start:end] for start, end in quote.pieces),
                "spans": [list(piece) for piece in quote.pieces],
                "cue": place(quote.cue),
                "source": place(quote.source),
                "speaker": None if quote.speaker is None else identity(quote.speaker),
                "confidence": quote.confidence,
                "evidence": quote.evidence,
            }
            for quote in read_quotes(doc)
        ],
        "speakers": [
            {
                **identity(index),
                "kind": speaker.kind,
                "aliases": speaker.aliases,
                "description": speaker.description,
                "mentions": [list(mention) for mention in speaker.mentions],
            }
            for index, speaker in enumerate(speakers)
        ],
    }


def set_record(doc: Doc, record: dict[str, Any]) -> None:
    """Store a record's quotes and speakers on a Doc of the text that its offsets count in."""
    size = len(doc.text)

    def checked(start: int, end: int) -> Offsets:
        if not 0 <= start < end <= size:
            raise ValueError(f"the span {start}-{end} lies outside a text of {size} characters")
        return start, end

    def places(place: dict[str, Any] | None) -> list[Offsets]:
        return [checked(place["start"], place["end"])] if place else []

    index_of = {speaker["id"]: n for n, speaker in enumerate(record.get("speakers", []))}
    speakers = [
        SpeakerData(
            each["name"],
            each.get("named", True),
            each.get("kind", "person"),
            each.get("aliases", []),
            each.get("description"),
            [checked(*mention) for mention in each.get("mentions", [])],
        )
        for each in record.get("speakers", [])
    ]
    quotes = [
        QuoteData(
            each.get("type", "direct"),
            [checked(*piece) for piece in each["spans"]],
            places(each.get("cue")),
            places(each.get("source")),
            index_of[each["speaker"]["id"]] if each.get("speaker") else None,
            each.get("confidence", 1.0),
            each.get("evidence", ""),
        )
        for each in record["quotes"]
    ]
    write_quotes(doc, quotes, speakers)
