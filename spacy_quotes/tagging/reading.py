"""The tagger's result, which later stages read in place of the Doc's tokens."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..layout import Layout
from ..results.labels import Offsets
from ..results.transient import Transient
from ..weights import Models
from .words import Words


class Tag(NamedTuple):
    """A labelled range of words."""

    first: int
    stop: int
    label: str


@dataclass
class Reading:
    layout: Layout
    words: Words
    attributions: list[Tag]  # source, cue or content
    names: list[Tag]  # person, organization or other
    descriptions: list[Tag]  # person, organization or title
    jobs: list[Tag]  # role or employer

    # One value for each word.
    roles: list[str]
    sentences: list[int]
    paragraphs: list[int]
    windows: np.ndarray
    chances: dict[str, np.ndarray]  # content, speech, cue, job, head, plural, female and vocative
    links: dict[str, np.ndarray]  # the word that is its cue, source or holder, or -1

    # Only heads of mentions and opening marks have a row of their own. Row 0 is all zeros.
    rows: np.ndarray
    vectors: np.ndarray
    queries: np.ndarray
    keys: np.ndarray

    models: Models = Models()  # those of the later stages must fit the encoder that read the text

    def offsets(self, first: int, stop: int) -> Offsets:
        return self.words.starts[first], self.words.ends[stop - 1]

    def text(self, first: int, stop: int) -> str:
        """The words as written, on one line."""
        return " ".join(self.layout.text[slice(*self.offsets(first, stop))].split())

    def word_range(self, start: int, end: int) -> tuple[int, int]:
        """The words that characters touch: at least one, if the text has any."""
        first = min(bisect_right(self.words.ends, start), len(self.words.ends) - 1)
        return first, max(bisect_left(self.words.starts, end), first + 1)

    def name_at(self, index: int) -> Tag | None:
        place = bisect_right(self.names, index, key=lambda name: name.first) - 1
        return self.names[place] if place >= 0 and index < self.names[place].stop else None

    def votes(self, link: str, first: int, stop: int) -> dict[int, float]:
        """The share of some words that point at each word, or at -1 for nothing."""
        counts = Counter(self.links[link][first:stop].tolist())
        return {target: count / (stop - first) for target, count in counts.most_common()}

    def starts_sentence(self, index: int) -> bool:
        return index == 0 or self.sentences[index - 1] != self.sentences[index]

    def in_headline(self, index: int) -> bool:
        """Whether the word is in a short paragraph that capitalises its longer words."""
        paragraph = self.paragraphs[index]
        first, stop = (
            bisect_left(self.paragraphs, paragraph),
            bisect_right(self.paragraphs, paragraph),
        )
        words = [
            w for w in self.words.forms[first : min(stop, first + 40)] if len(w) > 4 and w.isalpha()
        ]
        return len(words) > 2 and sum(word.islower() for word in words) * 8 < len(words)

    def form(self, index: int) -> str:
        """A word, or "" beyond either end of the text."""
        return self.words.forms[index] if 0 <= index < len(self.words.forms) else ""


READINGS: Transient[Reading] = Transient("quote_tagger")
