"""The words that may report a piece of content, and what speaks for each."""

from __future__ import annotations

import math
from bisect import bisect_left

from ..english.speech import is_speech_verb
from ..english.words import word_set
from ..tagging.words import CLOSE
from .choosing import Features
from .narration import Narration
from .pieces import Piece, Range

_FARTHEST = 120  # words between a piece and its cue
_BEFORE, _AFTER = 12, 5  # words around direct speech in which a verb that the tagger missed counts
_FEWEST_VOTES = 0.15


def cue_options(narration: Narration, piece: Piece) -> dict[Range | None, Features]:
    reading, tagged = narration.reading, narration.cues
    votes = reading.votes("cue", piece.first, piece.stop)
    place = bisect_left(tagged, (piece.first, 0))
    cues = [cue for cue in tagged[max(place - 2, 0) : place + 1] if _gap(piece, cue) < _FARTHEST]
    words = [word for word, share in votes.items() if word >= 0 and share >= _FEWEST_VOTES]
    if piece.type == "direct":
        near = (*range(piece.first - _BEFORE, piece.first), *range(piece.stop, piece.stop + _AFTER))
        words += [n for n in near if reading.form(n).islower() and is_speech_verb(reading.form(n))]
    for word in words:
        if word not in narration.content and not any(a <= word < b for a, b in cues):
            phrase = f"{reading.form(word)}_{reading.form(word + 1)}"
            cues.append((word, word + 1 + (phrase in word_set("phrasal_cues"))))
    if piece.type != "direct" and narration.lead_in(piece) != "colon":
        cues = [
            cue for cue in cues if reading.paragraphs[cue[0]] == reading.paragraphs[piece.first]
        ]
    has_tag_after = narration.ending(piece) == "comma" and any(
        0 <= first - piece.stop < _AFTER for first, _ in tagged[place : place + 1]
    )
    if has_tag_after:  # as in `he said. "No," said Ann`
        follows_speech = reading.form(piece.first - 1) == CLOSE
        start = piece.first if follows_speech else narration.sentences.start_of(piece.first)
        cues = [cue for cue in cues if cue[0] >= start]
    if narration.lead_in(piece) == "comma":  # it has its own sentence, and no tag of an earlier one
        cues = [cue for cue in cues if cue[0] >= narration.sentences.start_of(piece.first - 1)]
    none = {f"none, {piece.type}": 1.0, "votes": votes.get(-1, 0.0)}
    none[f"none, ends with {narration.ending(piece)}"] = 1.0
    return {None: none} | {cue: _features(narration, piece, cue, votes) for cue in cues}


def _gap(piece: Piece, cue: Range) -> int:
    return max(cue[0] - piece.stop, piece.first - cue[1], 0)


def _features(narration: Narration, piece: Piece, cue: Range, votes: dict[int, float]) -> Features:
    reading, gap = narration.reading, _gap(piece, cue)
    side = "after" if cue[0] >= piece.stop else "before"
    first, last = (piece.stop, cue[0]) if side == "after" else (cue[1], piece.first)
    kind = f"{side}, {'direct' if piece.type == 'direct' else 'reported'}"
    edge = narration.ending(piece) if side == "after" else narration.lead_in(piece)
    sentences = min(narration.sentences.breaks(first, last), 2)
    paragraphs = min(abs(reading.paragraphs[last] - reading.paragraphs[first - 1]), 2)
    return {
        "votes": sum(votes.get(word, 0.0) for word in range(*cue)),
        "tagged": float(reading.chances["cue"][slice(*cue)].max()),
        "verb of speech": any(map(is_speech_verb, reading.words.forms[slice(*cue)])),
        f"{kind}, gap": math.log1p(gap),
        f"{kind}, {sentences} sentences": 1.0,
        f"{side}, {edge}": 1.0,
        f"{side}, ends with {narration.ending(piece)}, {min(sentences, 1)} sentences": 1.0,
        f"{side}, {edge}, {paragraphs} paragraphs": 1.0,
        f"{side}, over content": not narration.content.isdisjoint(range(first, last)),
        f"{side}, over a cue": not narration.in_cue.isdisjoint(range(first, last)),
        f"{side}, led in by a verb": is_speech_verb(reading.form(piece.first - 2))
        and narration.lead_in(piece) in ("comma", "colon"),
        f"{side}, leads into more": reading.form(cue[1]) in (":", "that"),
    }
