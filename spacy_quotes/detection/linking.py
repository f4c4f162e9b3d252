"""Links each piece of content to its cue and source, and joins the pieces of one quote."""

from __future__ import annotations

from dataclasses import dataclass

from ..tagging.reading import Reading
from .choosing import Weights, chance_of, choose
from .cues import cue_options
from .narration import Narration
from .pieces import Piece, Range
from .signatures import signature
from .sources import source_options
from .speech import speech_features

_LEAST_CHANCE = 0.5
_LEAST_IN_MARKS = 0.15  # for words in marks with a tag, which an editor would rather see than miss


@dataclass
class Linked:
    pieces: list[Piece]
    cue: Range | None
    source: Range | None
    chance: float  # that it is a quote

    @property
    def is_tagged(self) -> bool:
        return bool(self.cue or self.source)


def link(reading: Reading, pieces: list[Piece], weights: Weights) -> list[Linked]:
    narration = Narration(reading, pieces)
    quotes: list[Linked] = []
    for piece in pieces:
        own = link_piece(narration, piece, weights)
        last = quotes[-1] if quotes else None
        if last and _continues(narration, last, own):
            last.pieces.append(piece)
            last.cue, last.source = last.cue or own.cue, last.source or own.source
            last.chance = max(last.chance, own.chance)
        elif own.chance >= _least_chance(own):
            if last and not own.is_tagged and _follows_on(narration, last, piece):
                own.cue, own.source = last.cue, last.source
            quotes.append(own)
    return quotes


def _least_chance(own: Linked) -> float:
    is_marked = own.pieces[0].type != "indirect"
    return _LEAST_IN_MARKS if is_marked and own.cue and own.source else _LEAST_CHANCE


def link_piece(narration: Narration, piece: Piece, weights: Weights) -> Linked:
    if piece.turn:
        return Linked([piece], piece.turn.cue, piece.turn.source, 1.0)
    if piece.type == "direct" and (name := signature(narration.reading, piece)):
        return Linked([piece], None, name, 1.0)
    cue, _ = choose(cue_options(narration, piece), weights["cue"])
    source, _ = choose(source_options(narration, piece, cue), weights["source"])
    chance = chance_of(speech_features(narration, piece, cue, source), weights["speech"])
    return Linked([piece], cue, source, chance)


def _continues(narration: Narration, quote: Linked, own: Linked) -> bool:
    previous, [piece], paragraphs = quote.pieces[-1], own.pieces, narration.reading.paragraphs
    if piece.turn or previous.turn:
        return piece.turn is previous.turn
    both_direct = piece.type == previous.type == "direct"
    if both_direct and previous.open_ended and previous.stop == piece.first:
        return not (own.is_tagged and quote.is_tagged) or own.cue == quote.cue
    if paragraphs[piece.first] != paragraphs[previous.stop - 1]:
        return False
    breaks = narration.sentences.breaks(previous.stop, piece.first)
    if own.cue and own.cue == quote.cue:
        return (both_direct or not breaks) and own.chance >= _LEAST_CHANCE / 2
    if not both_direct or own.is_tagged or piece.first == previous.stop:
        return False
    # "A," he said. "B." and "A," and he sighed, "B.", but not "A," he said. Tom sighed, "B."
    opens_sentence = narration.sentences.start_of(piece.first) == piece.first
    joins = not breaks or (quote.is_tagged and breaks == 1 and opens_sentence)
    return joins and own.chance >= _LEAST_CHANCE


def _follows_on(narration: Narration, quote: Linked, piece: Piece) -> bool:
    """Words in marks straight after a report, in its paragraph, have the report's source."""
    reading, sentences, previous = narration.reading, narration.sentences, quote.pieces[-1]
    end = max(each[1] for each in (quote.cue, quote.source, (0, previous.stop)) if each)
    if piece.type == "indirect" or reading.paragraphs[end - 1] != reading.paragraphs[piece.first]:
        return False
    is_answer = previous.type == "direct" and previous.stop == piece.first
    has_own_lead_in = (
        piece.type == "direct"
        and reading.form(piece.first - 1) == ","
        and sentences.breaks(end, piece.first - 1)
    )
    return not (is_answer or has_own_lead_in) and sentences.breaks(end, piece.first) <= 1
