"""The words around the pieces of content, where cues and sources are looked for."""

from __future__ import annotations

from ..english.words import word_table
from ..tagging.reading import Reading
from .pieces import Piece, Range
from .sentences import Sentences

LONGEST_SOURCE = 8  # words, for a source that the tagger did not mark
LONGEST_CLAUSE = 80  # words from a source to its cue
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "you")


class Narration:
    def __init__(self, reading: Reading, pieces: list[Piece]) -> None:
        self.reading = reading
        self.sentences = Sentences(reading)
        self.content = set[int]().union(*(range(piece.first, piece.stop) for piece in pieces))
        # From the first word of each name or description to its end. A title takes in its name.
        self.phrase_ends: dict[int, int] = {}
        for first, stop, label in sorted(reading.names + reading.descriptions, reverse=True):
            end = self.phrase_ends.get(stop, stop) if label == "title" else stop
            self.phrase_ends[first] = max(self.phrase_ends.get(first, 0), end)

    def phrase_at(self, first: int) -> Range | None:
        """The pronoun, name or description that starts here, if it is short enough for a source."""
        start, word = first, self.reading.form(first).lower()
        if word in _SUBJECT_PRONOUNS:
            return first, first + 1
        if word in word_table("honorifics"):
            name = first + 1 + (self.reading.form(first + 1) == ".")
            start = name if name in self.phrase_ends else first
        stop = self.phrase_ends.get(start)
        return (first, stop) if stop and stop - first <= LONGEST_SOURCE else None

    def subject_at(self, first: int) -> Range | None:
        phrase = self.phrase_at(first)
        return phrase if phrase and self.reading.roles[phrase[1] - 1] == "subject" else None

    def subject_before(self, index: int) -> Range | None:
        """The person or organization just before a verb, or else the sentence's first subject."""
        stop = index - self.reading.form(index - 1).endswith("ly")
        for first in range(max(stop - LONGEST_SOURCE, 0), stop):
            if first not in self.content and (own := self.subject_at(first)) and own[1] == stop:
                return own
        for first in range(max(self.sentences.start_of(index), index - LONGEST_CLAUSE), index):
            if first not in self.content and (own := self.subject_at(first)) and own[1] <= index:
                return own
        return None
