"""A corpus's texts, read by the encoder once for every cell of the grid."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from spacy.tokens import Doc

from ....corpora.gold import read_docs
from ....detection.detector import detect
from ....papers.methods.learners.alignment import best_overlaps
from ....papers.methods.learners.gold import Gold, name_key
from ....results.labels import Offsets
from ....results.storage import QuoteData, read_quotes, read_speakers
from ....tagging.tagger import read
from ...outcomes import news_outcomes
from ..excerpts import excerpts, with_speakers

QUOTE_SETS = GIVEN, DETECTED = "gold", "detected"
ALIGNMENTS = SOURCE, CANONICAL = "source", "canonical"

_IN_MARKS = re.compile(r'\s*["“]([^"“”]+)["”]?[\s,.]*')


class Text:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.id = doc, str(doc.user_data.get("id"))
        self.gold = gold = speech_of(doc)
        self.reading = read(gold.text)
        detected = detect(self.reading)
        self.quotes = {GIVEN: without_answers(gold, detected), DETECTED: detected}
        canonical = [canonical_mention(gold, number) for number in range(len(gold.speakers))]
        # For each gold quote, the place whose chain counts as its speaker.
        self.places = {
            SOURCE: gold.sources,
            CANONICAL: [None if q.speaker is None else canonical[q.speaker] for q in gold.quotes],
        }
        self.scored = [n for n, quote in enumerate(gold.quotes) if quote.speaker is not None]


def read_texts(path: Path, budget: int | None) -> list[Text]:
    if not (docs := with_speakers(read_docs(path))):
        raise ValueError(f"{path} has no quote with a speaker.")
    return [Text(doc) for doc in excerpts(docs, budget)]


def speech_of(doc: Doc) -> Gold:
    """News loses its beliefs and intentions, and a poll or a document is no one's chain."""
    text, quotes, speakers = doc.text, read_quotes(doc), read_speakers(doc)
    if doc.user_data.get("genre") == "news":
        quotes = [outcome.gold for outcome in news_outcomes(text, (quotes, speakers), ([], []))]
    nobody = {number for number, speaker in enumerate(speakers) if speaker.kind == "other"}
    quotes = [replace(q, speaker=None) if q.speaker in nobody else q for q in quotes]
    return Gold(text, quotes, speakers)


def without_answers(gold: Gold, detected: list[QuoteData]) -> list[QuoteData]:
    """Gold bounds with the detector's cues and sources, since a gold source is the answer."""
    quotes = []
    for quote, index in zip(gold.quotes, best_overlaps(gold.quotes, detected), strict=True):
        pieces = quote.pieces
        if quote.type == "direct":  # some corpora include the marks
            marked = (_IN_MARKS.fullmatch(gold.text, *piece) for piece in pieces)
            pieces = [m.span(1) if m else piece for m, piece in zip(marked, pieces, strict=True)]
        tag = ([], []) if index is None else (detected[index].cues, detected[index].sources)
        quotes.append(QuoteData(quote.type, pieces, *tag))
    return quotes


def canonical_mention(gold: Gold, number: int) -> Offsets | None:
    """The first with the full name; failing that, with the longest alias, or the first of all."""
    speaker = gold.speakers[number]

    def fullness(place: Offsets) -> tuple[bool, bool, int]:
        written = gold.text[slice(*place)]
        words, is_heading = name_key(written), written.isupper() and not speaker.name.isupper()
        return not is_heading, words == name_key(speaker.name), len(words)

    return max(gold.names[number], key=fullness, default=min(speaker.mentions, default=None))
