"""The `quote_detector` component."""

from __future__ import annotations

from spacy.tokens import Doc

from ..results.labels import Offsets
from ..results.storage import QuoteData, write_quotes
from ..stage import Stage
from ..tagging.reading import READINGS, Reading
from ..tagging.words import CLOSE, OPEN
from .choosing import MODEL
from .linking import Linked, link
from .pieces import Piece, find_pieces


class QuoteDetector(Stage):
    """Finds direct, indirect and mixed quotes, with their cues and sources."""

    def predict(self, doc: Doc) -> list[QuoteData]:
        return detect(READINGS.get(doc, self.name))

    def set_annotations(self, doc: Doc, prediction: list[QuoteData]) -> None:
        write_quotes(doc, prediction)


def detect(reading: Reading) -> list[QuoteData]:
    linked = link(reading, find_pieces(reading), reading.models.table(MODEL))
    return [_quote(reading, each) for each in linked]


def _quote(reading: Reading, linked: Linked) -> QuoteData:
    types = {piece.type for piece in linked.pieces}
    type_ = types.pop() if len(types) == 1 else "mixed"
    quote = QuoteData(type_, [_offsets(reading, piece, type_) for piece in linked.pieces])
    quote.cues = [reading.offsets(*linked.cue)] if linked.cue else []
    quote.sources = [reading.offsets(*linked.source)] if linked.source else []
    quote.chance = linked.chance
    return quote


def _offsets(reading: Reading, piece: Piece, type_: str) -> Offsets:
    """A direct piece loses the marks around it, but not those of a phrase that it starts with."""
    start, end = reading.offsets(piece.first, piece.stop)
    forms = reading.words.forms[piece.first : piece.stop]
    if type_ == "direct" and OPEN not in forms[1:] and CLOSE not in forms[:-1]:
        start = reading.words.ends[piece.first] if forms[0] == OPEN else start
        end = reading.words.starts[piece.stop - 1] if forms[-1] == CLOSE else end
    return start, end
