"""Corrections: a quote's right speaker, or that it is no quote, kept by the quote's words."""

from .applying import correct, pinned_speakers
from .correction import Correction, UnmatchedCorrection, parse_correction, parse_corrections

__all__ = [
    "Correction",
    "UnmatchedCorrection",
    "correct",
    "parse_correction",
    "parse_corrections",
    "pinned_speakers",
]
