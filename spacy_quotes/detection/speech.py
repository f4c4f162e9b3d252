"""What tells reported words from a topic, a title, a scare quote or a heading."""

from __future__ import annotations

import math

from ..english.speech import is_speech_verb
from .choosing import Features, log_odds
from .narration import Narration
from .pieces import Piece, Range, stands_alone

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
        "clause": "subject" in reading.roles[first:stop],
        f"ends with {narration.ending(piece)}": 1.0,
    }
    if piece.type == "direct":
        features["stands alone"] = stands_alone(reading, first, stop)
        features["heading"] = _is_heading(narration, piece)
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
    """A whole paragraph that ends with a word."""
    paragraphs, own = narration.reading.paragraphs, narration.reading.paragraphs[piece.first]
    is_whole = (
        paragraphs[max(piece.first - 1, 0) : piece.stop + 1].count(own) == piece.stop - piece.first
    )
    return is_whole and narration.ending(piece) == "word"
