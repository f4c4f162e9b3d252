"""What each quote shows of the conversation, whoever speaks it."""

from __future__ import annotations

import numpy as np

from ...english.words import word_table
from ...mentions.mention import Mentions
from ...mentions.table import indirect_share, log_scale, stack
from ...results.storage import QUOTE_TYPES
from ...tagging.reading import Reading
from ...tagging.words import CLOSE, OPEN

_CUE_CLASSES = ("continues", "answers", "asks", "thinks")
_OPENERS = ("answers", "joins")
_SOURCES = ("name", "description", "i", "he", "she", "they")
_HEADINGS = ("chapter", "book", "part", "volume")
_LONGEST_HEADING = 8  # words


class QuoteTable:
    def __init__(self, mentions: Mentions) -> None:
        reading, quotes = mentions.reading, mentions.quotes
        self.pieces = [[_with_marks(reading, piece) for piece in quote.pieces] for quote in quotes]
        self.first = np.array([pieces[0][0] for pieces in self.pieces])
        self.stop = np.array([pieces[-1][1] for pieces in self.pieces])
        self.row, self.window = reading.rows[self.first], reading.windows[self.first]
        self.paragraph_of, self.sentence_of = (
            np.array(reading.paragraphs),
            np.array(reading.sentences),
        )
        opens, closes = self.paragraph_of[self.first], self.paragraph_of[self.stop - 1]
        self.has_speech = np.zeros(self.paragraph_of[-1] + 1, bool)
        self.has_speech[opens] = self.has_speech[closes] = True
        starts = np.searchsorted(self.paragraph_of, np.arange(len(self.has_speech) + 1))
        breaks = np.cumsum(self._scene_breaks(reading, starts))

        paragraphs = opens - _shift(closes, 1, -9)
        words = np.maximum(self.first - _shift(self.stop, 1, 0), 0)
        gaps = stack(
            *(paragraphs == n for n in range(3)),
            log_scale(paragraphs),
            log_scale(words),
            words == 0,
            breaks[opens] != _shift(breaks[closes], 1, -1),
        )
        self.features = np.concatenate(
            [
                gaps,
                _shift(gaps, -1, 1),
                np.array([self._wording(mentions, n) for n in range(len(quotes))], np.float32),
                stack(
                    log_scale(self.first - starts[opens]),
                    log_scale(starts[closes + 1] - self.stop),
                    self.first == starts[opens],
                    self.stop == starts[closes + 1],
                    log_scale(self.stop - self.first),
                    closes > opens,
                    np.full(len(quotes), indirect_share(mentions)),
                    *(self._same_speaker(reading, step) for step in (1, 2)),
                ),
            ],
            axis=1,
        )

    def _wording(self, mentions: Mentions, index: int) -> list[bool]:
        reading, quote, source = mentions.reading, mentions.quotes[index], mentions.sources[index]
        first, stop = self.pieces[index][0][0], self.pieces[index][-1][1]
        words = [w.lower() for a, b in self.pieces[index] for w in reading.words.forms[a:b]]
        last = words[-2] if len(words) > 1 and words[-1] == CLOSE else words[-1]
        opener = word_table("openers").get(words[len(words) > 1 and words[0] == OPEN])
        pronouns = {word_table("pronouns").get(word) for word in words}
        cue = reading.words.forms[slice(*reading.word_range(*quote.cue))] if quote.cue else []
        cue_classes = {word_table("cue_classes").get(word.lower()) for word in cue}
        return [
            *(quote.type == each for each in QUOTE_TYPES),
            *(bool(source) and (source.pronoun or source.form) == each for each in _SOURCES),  # type: ignore[union-attr]
            source is None,
            bool(cue),
            *(each in cue_classes for each in _CUE_CLASSES),
            *(opener == each for each in _OPENERS),
            *(last == each for each in "?!—,"),
            "?" in words,
            *(each in pronouns for each in ("i", "we", "you")),
            reading.form(first + 1).islower(),
            reading.form(first - 1) in (":", ",", "—"),
            reading.form(stop - 1) != CLOSE,
            len(self.pieces[index]) > 1,
        ]

    def _same_speaker(self, reading: Reading, step: int) -> np.ndarray:
        """The encoder's score that a quote has the speaker of an earlier one in its window."""
        links = (reading.queries[self.row] * reading.keys[_shift(self.row, step, 0)]).sum(axis=1)
        return np.tanh(links / 16) * (self.window == _shift(self.window, step, -1))

    def _scene_breaks(self, reading: Reading, starts: np.ndarray) -> np.ndarray:
        """Whether each paragraph is a heading, or follows a line of stars."""
        forms, text = reading.words.forms, reading.layout.text
        breaks = np.zeros(len(self.has_speech), bool)
        for n, (first, stop) in enumerate(zip(starts.tolist(), starts[1:].tolist(), strict=False)):
            if first and "*" in text[reading.words.ends[first - 1] : reading.words.starts[first]]:
                breaks[n] = True
            elif stop - first <= _LONGEST_HEADING and not self.has_speech[n]:
                in_capitals = not any(form.islower() for form in forms[first:stop])
                breaks[n] = in_capitals or forms[first].lower() in _HEADINGS
        return breaks


def _with_marks(reading: Reading, piece: tuple[int, int]) -> tuple[int, int]:
    first, stop = reading.word_range(*piece)
    return first - (reading.form(first - 1) == OPEN), stop + (reading.form(stop) == CLOSE)


def _shift(values: np.ndarray, steps: int, fill: int) -> np.ndarray:
    """Each row's value `steps` rows earlier."""
    shifted = np.roll(values, steps, axis=0)
    shifted[slice(steps) if steps > 0 else slice(steps, None)] = fill
    return shifted
