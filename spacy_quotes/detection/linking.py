"""Links each piece of content to a speech tag, and joins the pieces of one quote."""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import dataclass

from ..english.speech import reports_belief, reports_speech
from ..tagging.reading import Reading
from ..tagging.words import CLOSE
from .missed_tags import with_missed_tags
from .narration import Narration
from .pieces import Piece, Range
from .sentences import SENTENCE_ENDS
from .tags import SpeechTag, find_tags

_FARTHEST_TAG = 60  # words, and the same as a weighted distance


@dataclass
class Linked:
    pieces: list[Piece]
    tag: SpeechTag | None


def link(reading: Reading, pieces: list[Piece]) -> list[Linked]:
    narration = Narration(reading, pieces)
    tags = with_missed_tags(narration, pieces, find_tags(narration))
    starts = [tag.first for tag in tags]
    quotes: list[Linked] = []
    for piece in pieces:
        last = quotes[-1] if quotes else None
        if piece.label:
            if last and last.pieces[-1].label == piece.label:
                last.pieces.append(piece)
            else:
                quotes.append(Linked([piece], _label_tag(reading, piece.label, piece.first)))
            continue
        after = bisect_left(starts, piece.stop)
        tag = _own_tag(narration, piece, tags[max(after - 2, 0) : after + 1])
        if last and _continues(narration, last, piece, tag):
            last.pieces.append(piece)
            last.tag = last.tag or tag
        elif last and not tag and _follows_on(narration, last, piece):
            quotes.append(Linked([piece], last.tag))
        else:
            quotes.append(Linked([piece], tag))
    return [quote for quote in quotes if _is_speech(reading, quote)]


def _label_tag(reading: Reading, label: Range, turn: int) -> SpeechTag:
    """In a transcript, the name before a turn is its source, and the colon its cue."""
    colon = (turn - 1, turn) if reading.form(turn - 1) == ":" else None
    return SpeechTag(colon, label, *label)


def _own_tag(narration: Narration, piece: Piece, near: list[SpeechTag]) -> SpeechTag | None:
    """The nearest tag. Without one, a mixed quote hangs on the subject of its sentence."""
    best, least = None, float(_FARTHEST_TAG)
    for tag in near:
        measure = _distance_after if tag.first >= piece.stop else _distance_before
        if (distance := measure(narration, piece, tag)) < least:
            best, least = tag, distance
    if not best and piece.type == "mixed" and (subject := narration.subject_before(piece.first)):
        return SpeechTag(None, subject, *subject)
    return best


def _distance_after(narration: Narration, piece: Piece, tag: SpeechTag) -> float:
    """Of a tag that follows in the piece's sentence, or of a signature."""
    gap = tag.first - piece.stop
    if gap > _FARTHEST_TAG or (tag.cue and narration.sentences.breaks(piece.stop, tag.first)):
        return math.inf
    if gap > 1 and piece.type == "direct" and _ends_sentence(narration.reading, piece):
        return math.inf
    # A tag that follows closely wins over one before: "A," he said. "B," I said.
    return gap * (2 if tag.source else 6) + (0 if piece.type == "direct" else 1.5)


def _distance_before(narration: Narration, piece: Piece, tag: SpeechTag) -> float:
    """Of a tag earlier in the piece's sentence, or of one that leads into it with a pause."""
    gap = piece.first - tag.stop
    if gap > _FARTHEST_TAG or not tag.cue:
        return math.inf
    previous = narration.reading.form(piece.first - 1)
    led_in = previous in (":", "—", ",")
    if narration.sentences.breaks(tag.stop, piece.first - led_in):
        return math.inf
    return max(gap, 0) / 2 + (0 if previous == ":" else 0.25)


def _ends_sentence(reading: Reading, piece: Piece) -> bool:
    last = piece.stop - 1 - (reading.form(piece.stop - 1) == CLOSE)
    return reading.form(last) in SENTENCE_ENDS


def _continues(narration: Narration, quote: Linked, piece: Piece, tag: SpeechTag | None) -> bool:
    previous, paragraphs = quote.pieces[-1], narration.reading.paragraphs
    if tag and tag is quote.tag:
        return True
    if piece.type != "direct" or previous.type != "direct" or (tag and quote.tag):
        return False
    if paragraphs[piece.first] != paragraphs[previous.stop - 1]:
        return previous.open_ended and previous.stop == piece.first
    if tag or piece.first == previous.stop:
        return False
    # "A," he said. "B." and "A," and he sighed, "B.", but not "A," he said. Tom sighed, "B."
    breaks = narration.sentences.breaks(previous.stop, piece.first)
    opens_sentence = narration.sentences.start_of(piece.first) == piece.first
    return not breaks or (quote.tag is not None and breaks == 1 and opens_sentence)


def _follows_on(narration: Narration, quote: Linked, piece: Piece) -> bool:
    """Words in marks straight after a report, in its paragraph, have the report's source."""
    if not quote.tag or piece.type == "indirect":
        return False
    reading, sentences, previous = narration.reading, narration.sentences, quote.pieces[-1]
    end = max(previous.stop, quote.tag.stop)
    if reading.paragraphs[end - 1] != reading.paragraphs[piece.first]:
        return False
    is_answer = previous.type == "direct" and previous.stop == piece.first
    has_own_lead_in = (
        piece.type == "direct"
        and reading.form(piece.first - 1) == ","
        and sentences.breaks(end, piece.first - 1)
    )
    return not (is_answer or has_own_lead_in) and sentences.breaks(end, piece.first) <= 1


def _is_speech(reading: Reading, quote: Linked) -> bool:
    if any(piece.type == "direct" or piece.weighty for piece in quote.pieces):
        return True
    cue = reading.words.forms[slice(*quote.tag.cue)] if quote.tag and quote.tag.cue else []
    is_clause = any("subject" in reading.roles[piece.first : piece.stop] for piece in quote.pieces)
    has_marks = any(piece.type == "mixed" for piece in quote.pieces)
    return reports_speech(cue, is_clause) or (has_marks and bool(cue) and not reports_belief(cue))
