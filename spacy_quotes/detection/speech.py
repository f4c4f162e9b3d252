"""What tells reported words from a topic, a title, a scare quote or a heading."""

from __future__ import annotations

import math

from ..english.speech import is_speech_verb, reports_belief
from ..tagging.words import CLOSE, OPEN
from .choosing import Features, log_odds
from .narration import Narration
from .pieces import Piece, Range, looks_like_title, stands_alone

_NEGATIONS = ("not", "t", "never", "no", "declined", "refused", "without")
_BEFORE_CUE = 3  # words in which a negation counts


def speech_features(
    narration: Narration, piece: Piece, cue: Range | None, source: Range | None
) -> Features:
    reading, (first, stop) = narration.reading, (piece.first, piece.stop)
    kind = "direct" if piece.type == "direct" else "reported"
    speech, content = (reading.chances[name][first:stop] for name in ("speech", "content"))
    cue_words = reading.words.forms[slice(*cue)] if cue else []
    before_cue = reading.words.forms[max(cue[0] - _BEFORE_CUE, 0) : cue[1]] if cue else []
    features = {
        "speech": log_odds(float(speech.mean())),
        "content": log_odds(float(content.mean())),
        "length": math.log(stop - first),
        "cue": cue is not None,
        "source": source is not None,
        "verb of speech": any(map(is_speech_verb, cue_words)),
        "verb of belief": reports_belief(cue_words),
        "clause": "subject" in reading.roles[first:stop],
        f"ends with {narration.ending(piece)}": 1.0,
    }
    if piece.type == "direct":
        features |= {
            "stands alone": stands_alone(reading, first, stop),
            "title": looks_like_title(reading, first, stop),
            "heading": _is_heading(narration, piece),
        }
    else:
        features |= {
            "sure cue": float(reading.chances["cue"][slice(*cue)].max()) if cue else 0.0,
            "negated": any(word in _NEGATIONS for word in before_cue),
            "cue in its sentence": cue is not None and _is_beside(narration, piece, cue),
            "shortness": 1 / (stop - first),
            "marks": piece.type == "mixed",
        }
    return {kind: 1.0} | {f"{kind}, {name}": value for name, value in features.items()}


def _is_beside(narration: Narration, piece: Piece, cue: Range) -> bool:
    return not narration.sentences.breaks(min(piece.stop, cue[1]), max(piece.first, cue[0]))


def _is_heading(narration: Narration, piece: Piece) -> bool:
    """A paragraph that is all in marks, and ends with a word."""
    reading, (first, last) = narration.reading, (piece.first, piece.stop - 1)
    own = reading.paragraphs[first]
    neighbours = (
        reading.paragraphs[max(first - 1, 0) : first] + reading.paragraphs[last + 1 : last + 2]
    )
    in_marks = (reading.form(first), reading.form(last)) == (OPEN, CLOSE)
    return in_marks and own not in neighbours and narration.ending(piece) == "word"
