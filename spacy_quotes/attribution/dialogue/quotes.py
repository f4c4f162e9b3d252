"""What each quote shows of the conversation, whoever speaks it."""

from __future__ import annotations

import numpy as np

from ...features import Features, log_scale, stack
from ...mentions.mention import Mentions
from ...mentions.table import indirect_share
from ...results.labels import Offsets
from ...results.storage import QUOTE_TYPES
from ...tagging.reading import Reading
from ...tagging.words import CLOSE, OPEN

_SOURCES = ("name", "description", "i", "he", "she", "they", "none")
_ENDINGS = ("?", "!", "—", ",")


class QuoteTable:
    """Places are counted in words, and a quote takes in its marks."""

    def __init__(self, mentions: Mentions) -> None:
        reading, quotes = mentions.reading, mentions.quotes
        bounds = [_with_marks(reading, (quote.start, quote.end)) for quote in quotes]
        self.first, self.stop = map(np.array, zip(*bounds, strict=True))
        has_mark = [reading.form(first) == OPEN for first, _ in bounds]
        self.row, self.window = reading.rows[self.first] * has_mark, reading.windows[self.first]
        # For each word.
        self.paragraph_of = np.fromiter(reading.paragraphs, int)
        self.sentence_of = np.fromiter(reading.sentences, int)

        opens, closes = self.paragraph_of[self.first], self.paragraph_of[self.stop - 1]
        paragraphs_since = opens - shift(closes, 1, -9)
        words_since = np.maximum(self.first - shift(self.stop, 1, 0), 0)
        gap = stack(
            **{f"paragraphs_{n}": paragraphs_since == n for n in range(3)},
            paragraphs=log_scale(paragraphs_since),
            words=log_scale(words_since),
            no_words=words_since == 0,
        )
        gap_after = Features(gap.names, shift(gap.values, -1, 1))
        words_before = self.first - np.searchsorted(self.paragraph_of, opens)
        words_after = np.searchsorted(self.paragraph_of, closes, "right") - self.stop
        types = np.array([quote.type for quote in quotes])
        sources = np.array([(m.pronoun or m.form) if m else "none" for m in mentions.sources])
        is_closed = np.array([reading.form(stop - 1) == CLOSE for _, stop in bounds])
        endings = np.array([reading.form(last) for last in (self.stop - 1 - is_closed).tolist()])
        # A source that the encoder does not point to from the quote's ends may be a neighbour's.
        spans = np.array([reading.word_range(*q.source) if q.source else (0, 0) for q in quotes])
        targets = reading.links["source"][
            [np.minimum(self.first + 1, self.stop - 1), self.stop - 1]
        ]
        votes = ((spans[:, 0] <= targets) & (targets < spans[:, 1])).mean(axis=0)
        is_beside = self.sentence_of[spans[:, 0]] == self.sentence_of[[self.first, self.stop - 1]]
        self.has_sure_source = (votes > 0) | is_beside.all(axis=0)
        self.features = gap.prefixed("before") | gap_after.prefixed("after")
        self.features |= stack(
            **{each: types == each for each in QUOTE_TYPES},
            **{f"source_{each}": sources == each for each in _SOURCES},
            **{f"ends_{each}": endings == each for each in _ENDINGS},
            votes_for_source=votes,
            shares_source=(spans[:, 1] > 0) & (spans[:, 1] == shift(spans[:, 1], 1, 0)),
            has_cue=[bool(quote.cues) for quote in quotes],
            led_in=[reading.form(first - 1) in (":", ",", "—") for first, _ in bounds],
            unclosed=~is_closed,
            split=[len(quote.pieces) > 1 for quote in quotes],
            words_into_paragraph=log_scale(words_before),
            words_left_in_paragraph=log_scale(words_after),
            opens_paragraph=words_before == 0,
            ends_paragraph=words_after == 0,
            length=log_scale(self.stop - self.first),
            several_paragraphs=closes > opens,
            indirect_share=indirect_share(mentions),
            job_share=min(len(reading.jobs) / (len(quotes) + 1), 1),  # another sign of the news
        )


def shift(values: np.ndarray, steps: int, fill: int) -> np.ndarray:
    """Each row's value `steps` rows earlier, or later if that is negative."""
    shifted = np.full_like(values, fill)
    if steps > 0:
        shifted[steps:] = values[:-steps]
    else:
        shifted[:steps] = values[-steps:]
    return shifted


def _with_marks(reading: Reading, offsets: Offsets) -> tuple[int, int]:
    first, stop = reading.word_range(*offsets)
    return first - (reading.form(first - 1) == OPEN), stop + (reading.form(stop) == CLOSE)
