"""The `quote_detector` component."""

from __future__ import annotations

from spacy.tokens import Doc

from ..results.labels import Offsets
from ..results.storage import QuoteData, write_quotes
from ..stage import Stage
from ..tagging.reading import READINGS, Reading
from ..tagging.words import CLOSE, OPEN
from .linking import Linked, link
from .pieces import Piece, find_pieces


class QuoteDetector(Stage):
    """Finds direct, indirect and mixed quotes, with their cues and sources."""

    def predict(self, doc: Doc) -> list[QuoteData]:
        return detect(READINGS.get(doc, self.name))

    def set_annotations(self, doc: Doc, prediction: list[QuoteData]) -> None:
        write_quotes(doc, prediction)


def detect(reading: Reading) -> list[QuoteData]:
    return [_quote(reading, each) for each in link(reading, find_pieces(reading))]


def _quote(reading: Reading, linked: Linked) -> QuoteData:
    types = {piece.type for piece in linked.pieces}
    type_ = types.pop() if len(types) == 1 else "mixed"
    quote = QuoteData(type_, [_offsets(reading, piece, type_) for piece in linked.pieces])
    if linked.tag and linked.tag.cue:
        quote.cues = [reading.offsets(*linked.tag.cue)]
    if linked.tag and linked.tag.source:
        quote.sources = [reading.offsets(*linked.tag.source)]
    return quote


def _offsets(reading: Reading, piece: Piece, type_: str) -> Offsets:
    start, end = reading.offsets(piece.first, piece.stop)
    if type_ == "direct" and reading.form(piece.first) == OPEN:
        start = reading.words.ends[piece.first]
    if type_ == "direct" and reading.form(piece.stop - 1) == CLOSE:
        end = reading.words.starts[piece.stop - 1]
    return start, end
