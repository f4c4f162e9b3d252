"""Links each piece of content to a speech tag, and joins the pieces of one quote."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from ..english.speech import reports_belief, reports_speech
from ..tagging.reading import Reading
from ..tagging.words import CLOSE
from .pieces import Piece
from .sentences import SENTENCE_ENDS, sentence_breaks
from .tags import SpeechTag, TagFinder

_FARTHEST_TAG = 60  # words


@dataclass
class Linked:
    pieces: list[Piece]
    tag: SpeechTag | None


def link(reading: Reading, pieces: list[Piece]) -> list[Linked]:
    finder = TagFinder(reading, pieces)
    tags = finder.tags()
    starts = [tag.first for tag in tags]
    quotes: list[Linked] = []
    for piece in pieces:
        if piece.label:
            if quotes and quotes[-1].pieces[-1].label == piece.label:
                quotes[-1].pieces.append(piece)
            else:
                colon = piece.first - 1, piece.first
                cue = colon if reading.form(piece.first - 1) == ":" else None
                quotes.append(Linked([piece], SpeechTag(cue, piece.label, *piece.label)))
            continue
        after = bisect_left(starts, piece.stop)
        tag = _own_tag(reading, piece, tags[max(after - 2, 0) : after + 1])
        if not tag and piece.type == "mixed" and (subject := finder.subject_before(piece.first)):
            tag = SpeechTag(None, subject, *subject)
        last = quotes[-1] if quotes else None
        if last and _continues(reading, last, piece, tag):
            last.pieces.append(piece)
            last.tag = last.tag or tag
        else:
            follows_on = last and not tag and _follows_on(reading, last, piece)
            quotes.append(Linked([piece], last.tag if last and follows_on else tag))
    return [quote for quote in quotes if _is_speech(reading, quote)]


def _own_tag(reading: Reading, piece: Piece, near: list[SpeechTag]) -> SpeechTag | None:
    """The nearest tag in the piece's sentence, or the one that leads into it with a colon."""

    def distance(tag: SpeechTag) -> float:
        if tag.first >= piece.stop:
            gap = tag.first - piece.stop
            if gap > _FARTHEST_TAG or (tag.cue and sentence_breaks(reading, piece.stop, tag.first)):
                return _FARTHEST_TAG
            if piece.type == "direct" and _ends_sentence(reading, piece) and gap > 1:
                return _FARTHEST_TAG
            # A tag that follows closely wins over one before: "A," he said. "B," I said.
            return gap * (2 if tag.source else 6) + (0 if piece.type == "direct" else 1.5)
        gap = piece.first - tag.stop
        led_in = reading.form(piece.first - 1) in (":", "—", ",")
        if (
            gap > _FARTHEST_TAG
            or not tag.cue
            or sentence_breaks(reading, tag.stop, piece.first - led_in)
        ):
            return _FARTHEST_TAG
        return max(gap, 0) / 2 + (0 if reading.form(piece.first - 1) == ":" else 0.25)

    best = min(near, key=distance, default=None)
    return best if best and distance(best) < _FARTHEST_TAG else None


def _ends_sentence(reading: Reading, piece: Piece) -> bool:
    return reading.form(piece.stop - 1 - (reading.form(piece.stop - 1) == CLOSE)) in SENTENCE_ENDS


def _continues(reading: Reading, quote: Linked, piece: Piece, tag: SpeechTag | None) -> bool:
    previous = quote.pieces[-1]
    if tag and tag is quote.tag:
        return True
    if piece.type != "direct" or previous.type != "direct" or (tag and quote.tag):
        return False
    if reading.paragraphs[piece.first] != reading.paragraphs[previous.stop - 1]:
        return previous.open_ended and previous.stop == piece.first
    if tag or piece.first == previous.stop:
        return False
    # "A," he said. "B." and "A," and he sighed, "B.", but not "A," he said. Tom sighed, "B."
    breaks = sentence_breaks(reading, previous.stop, piece.first)
    return not breaks or bool(
        quote.tag and breaks == 1 and sentence_breaks(reading, piece.first, piece.first)
    )


def _follows_on(reading: Reading, quote: Linked, piece: Piece) -> bool:
    """Words in marks straight after a report, in its paragraph, have the report's source."""
    if not quote.tag or piece.type == "indirect":
        return False
    end = max(quote.pieces[-1].stop, quote.tag.stop)
    same_paragraph = reading.paragraphs[end - 1] == reading.paragraphs[piece.first]
    answered = quote.pieces[-1].type == "direct" and quote.pieces[-1].stop == piece.first
    led_in = (
        piece.type == "direct"
        and reading.form(piece.first - 1) == ","
        and sentence_breaks(reading, end, piece.first - 1)
    )
    return (
        same_paragraph
        and not (answered or led_in)
        and sentence_breaks(reading, end, piece.first) <= 1
    )


def _is_speech(reading: Reading, quote: Linked) -> bool:
    if any(piece.type == "direct" or piece.weighty for piece in quote.pieces):
        return True
    cue = reading.words.forms[slice(*quote.tag.cue)] if quote.tag and quote.tag.cue else []
    is_clause = any("subject" in reading.roles[piece.first : piece.stop] for piece in quote.pieces)
    has_marks = any(piece.type == "mixed" for piece in quote.pieces)
    return reports_speech(cue, is_clause) or (has_marks and bool(cue) and not reports_belief(cue))
