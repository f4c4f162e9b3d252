"""A Doc's results as the plain record that JSON Lines output holds, and back."""

from __future__ import annotations

from typing import Any

from spacy.tokens import Doc

from .labels import Offsets
from .storage import (
    QUOTE_TYPES,
    REJECTED,
    Candidate,
    QuoteData,
    SpeakerData,
    read_quotes,
    read_speakers,
    unquoted,
    write_quotes,
)

FORMAT = 1


def to_record(doc: Doc) -> dict[str, Any]:
    """The record's `quotes`, its `speakers`, and the `others` who may speak or are addressed."""
    text, quotes, speakers = doc.text, read_quotes(doc), read_speakers(doc)
    others = unquoted(quotes)

    def place(offsets: Offsets | None) -> dict[str, Any] | None:
        if offsets is None:
            return None
        return {"text": text[slice(*offsets)], "start": offsets[0], "end": offsets[1]}

    def identity(index: int) -> dict[str, Any]:
        return {"id": index, "name": speakers[index].name, "named": speakers[index].named}

    def whole(index: int) -> dict[str, Any]:
        speaker = speakers[index]
        return {
            **identity(index),
            "kind": speaker.kind,
            "aliases": speaker.aliases,
            "description": speaker.description,
            "organization": speaker.organization,
            "pronouns": speaker.pronouns,
            "mentions": [list(mention) for mention in speaker.mentions],
        }

    def content(quote: QuoteData) -> dict[str, Any]:
        return {
            "type": quote.type,
            "text": " ".join(text[start:end] for start, end in quote.pieces),
            "spans": [list(piece) for piece in quote.pieces],
        }

    rejected = [content(quote) for quote in read_quotes(doc, REJECTED)]
    return {
        "quotes": [
            {
                **content(quote),
                "cue": place(quote.cue),
                "source": place(quote.source),
                "speaker": None if quote.speaker is None else identity(quote.speaker),
                "confidence": quote.confidence,
                "evidence": quote.evidence,
                "candidates": [
                    {"id": index, "name": speakers[index].name, "confidence": chance}
                    for index, chance in quote.candidates
                ],
                "addressee": None if quote.addressee is None else identity(quote.addressee),
            }
            for quote in quotes
        ],
        "speakers": [whole(index) for index in range(len(speakers)) if index not in others],
        "others": [whole(index) for index in sorted(others)],
        **({"rejected": rejected} if rejected else {}),
    }


def set_record(doc: Doc, record: dict[str, Any]) -> None:
    """Store a record's quotes and speakers on a Doc of the text that its offsets count in.

    People edit records, so what storage would misread is refused.
    """
    size, listed = len(doc.text), [*record.get("speakers", []), *record.get("others", [])]
    index_of = {speaker["id"]: n for n, speaker in enumerate(listed)}
    if len(index_of) < len(listed):
        raise ValueError('two of the "speakers" have the same id')
    quotes = [_quote(fields, size, index_of) for fields in record["quotes"]]
    speakers = [_speaker(fields, size) for fields in listed]
    rejected = [_quote(fields, size, {}) for fields in record.get("rejected", [])]
    write_quotes(doc, sorted(quotes, key=lambda quote: quote.start), speakers, rejected)


def _quote(fields: dict[str, Any], size: int, index_of: dict[Any, int]) -> QuoteData:
    def places(place: dict[str, Any] | None) -> list[Offsets]:
        return [_offsets([place["start"], place["end"]], size)] if place else []

    quote_type, speaker = fields.get("type", "direct"), fields.get("speaker")
    if quote_type not in QUOTE_TYPES:
        raise ValueError(f'"type" must be one of {", ".join(QUOTE_TYPES)}, not {quote_type!r}')
    if not fields["spans"]:
        raise ValueError('a quote has nothing in its "spans"')
    if speaker and not (isinstance(speaker, dict) and speaker.get("id") in index_of):
        raise ValueError(f'the speaker {speaker!r} needs the "id" of one of the "speakers"')
    return QuoteData(
        quote_type,
        sorted(_offsets(piece, size) for piece in fields["spans"]),
        places(fields.get("cue")),
        places(fields.get("source")),
        index_of[speaker["id"]] if speaker else None,
        fields.get("confidence", 1.0),
        fields.get("evidence", ""),
        # Someone who is struck from the lists is no candidate or addressee any more.
        [
            Candidate(index_of[each["id"]], each["confidence"])
            for each in fields.get("candidates", [])
            if each["id"] in index_of
        ],
        index_of.get(addressee["id"]) if (addressee := fields.get("addressee")) else None,
    )


def _speaker(fields: dict[str, Any], size: int) -> SpeakerData:
    return SpeakerData(
        fields["name"],
        fields.get("named", True),
        fields.get("kind", "person"),
        fields.get("aliases", []),
        fields.get("description"),
        [_offsets(mention, size) for mention in fields.get("mentions", [])],
        fields.get("organization"),
        fields.get("pronouns"),
    )


def _offsets(span: Any, size: int) -> Offsets:
    match span:
        case [int(start), int(end)] if 0 <= start < end <= size:
            return start, end
        case [int(start), int(end)]:
            raise ValueError(f"the span {start}-{end} lies outside a text of {size} characters")
    raise ValueError(f"a span must be a pair of offsets such as [0, 5], not {span!r}")
