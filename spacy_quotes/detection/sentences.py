"""Where sentences end, for the purpose of keeping a quote with its tag."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

import numpy as np

from ..tagging.reading import Reading
from ..tagging.words import CLOSE, OPEN

SENTENCE_ENDS = (".", "!", "?", "…")
_MAY_END = {*SENTENCE_ENDS, CLOSE}


class Sentences:
    """Stricter than the tagger's: in `"Why?" Tom asked`, the question mark ends none."""

    def __init__(self, reading: Reading) -> None:
        paragraph_starts = np.flatnonzero(np.diff(reading.paragraphs)) + 1
        possible = [n for n, form in enumerate(reading.words.forms[:-1], 1) if form in _MAY_END]
        starts = (n for n in possible if _starts_sentence(reading, n))
        self._starts = sorted({*paragraph_starts.tolist(), *starts})

    def breaks(self, first: int, last: int) -> int:
        """How many times a new sentence starts, from word `first` to word `last`."""
        return max(bisect_right(self._starts, last) - bisect_left(self._starts, first), 0)

    def start_of(self, index: int) -> int:
        """The first word of a word's sentence."""
        place = bisect_right(self._starts, index)
        return self._starts[place - 1] if place else 0


def _starts_sentence(reading: Reading, index: int) -> bool:
    """For a word after a stop or a closing mark."""
    forms = reading.words.forms
    if forms[index - 1] == CLOSE:
        return reading.form(index - 2) == "." and not forms[index].islower()
    return reading.starts_sentence(index) or forms[index] == OPEN
