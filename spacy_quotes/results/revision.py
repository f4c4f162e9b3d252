"""The user's last word on a Doc's results: who may speak, and corrections."""

from __future__ import annotations

import warnings

from spacy.tokens import Doc

from .cast import parse_cast
from .corrections import UnmatchedCorrection, correct, parse_corrections
from .editing import apply_cast, apply_threshold
from .record import set_record, to_record


def revise(doc: Doc, threshold: float) -> None:
    """It holds for every method, whether or not that took the cast and corrections in."""
    cast, corrections = parse_cast(doc._.characters), parse_corrections(doc._.corrections)
    if not cast.restricts and not corrections:
        return
    record = to_record(doc) | {"text": doc.text}
    apply_cast(record, cast)
    for correction, reason in correct(record, corrections).items():
        message = f"The correction of {correction.text!r} was not applied: {reason}"
        warnings.warn(message, UnmatchedCorrection, stacklevel=2)
    apply_threshold(record, threshold)
    set_record(doc, record)
