"""The words around the pieces of content, where cues and sources are looked for."""

from __future__ import annotations

from ..english.words import word_table
from ..tagging.reading import Reading
from ..tagging.words import CLOSE
from .pieces import Piece, Range
from .sentences import Sentences

LONGEST_SOURCE = 8  # words, for a source that the tagger did not mark
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "you")
_EDGES = {",": "comma", ".": "stop", "!": "cry", "?": "cry", ":": "colon", "—": "dash", "…": "dash"}


class Narration:
    def __init__(self, reading: Reading, pieces: list[Piece]) -> None:
        self.reading = reading
        self.sentences = Sentences(reading)
        self.content = set[int]().union(*(range(piece.first, piece.stop) for piece in pieces))
        outside = [tag for tag in reading.attributions if tag.first not in self.content]
        self.cues = [tag[:2] for tag in outside if tag.label == "cue"]
        self.sources = [
            tag[:2]
            for tag in outside
            if tag.label == "source" and reading.form(tag.first)[0].isalnum()
        ]
        self.in_cue = {word for cue in self.cues for word in range(*cue)}
        # From the first word of each name or description to its end. A title takes in its name.
        self.phrase_ends: dict[int, int] = {}
        for first, stop, label in sorted(reading.names + reading.descriptions, reverse=True):
            end = self.phrase_ends.get(stop, stop) if label == "title" else stop
            self.phrase_ends[first] = max(self.phrase_ends.get(first, 0), end)

    def ending(self, piece: Piece) -> str:
        """The punctuation that ends a piece, on either side of its closing mark."""
        last = piece.stop - 1 - (self.reading.form(piece.stop - 1) == CLOSE)
        return _EDGES.get(self.reading.form(last)) or _EDGES.get(
            self.reading.form(piece.stop), "word"
        )

    def lead_in(self, piece: Piece) -> str:
        return _EDGES.get(self.reading.form(piece.first - 1), "word")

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

    def phrase_around(self, word: int) -> Range:
        """The longest such phrase that holds a word, or else the word."""
        for first in range(max(word - LONGEST_SOURCE, 0), word + 1):
            if first not in self.content and (own := self.phrase_at(first)) and own[1] > word:
                return own
        return word, word + 1
