"""Where sentences end, for the purpose of keeping a quote with its tag."""

from __future__ import annotations

from ..tagging.reading import Reading
from ..tagging.words import CLOSE, OPEN

SENTENCE_ENDS = (".", "!", "?", "…")


def sentence_breaks(reading: Reading, first: int, last: int) -> int:
    """How many sentences start from word `first` to word `last`. "Why?" does not end one."""
    count = 0
    for index in range(max(first, 1), min(last + 1, len(reading.sentences))):
        if reading.paragraphs[index] != reading.paragraphs[index - 1]:
            count += 1
        elif reading.form(index - 1) == CLOSE:
            count += reading.form(index - 2) == "." and not reading.form(index).islower()
        elif reading.form(index - 1) in SENTENCE_ENDS:
            starts = reading.sentences[index] != reading.sentences[index - 1]
            count += starts or reading.form(index) == OPEN
    return count
