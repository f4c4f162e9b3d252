"""How each character talks and is addressed, learned from the text's own tagged quotes.

So "papa" points to whoever says it elsewhere, and "sir" to whoever tends to answer to it.
"""

from __future__ import annotations

import numpy as np

from ...mentions.mention import Mentions
from .quotes import QuoteTable


class Habits:
    def __init__(self, mentions: Mentions, quotes: QuoteTable, speakers: np.ndarray) -> None:
        """`speakers` holds each quote's entity where its source shows it, and else -1."""
        forms = mentions.reading.words.forms
        words = [{w.lower() for a, b in pieces for w in forms[a:b]} for pieces in quotes.pieces]
        addresses: list[set[str]] = [set() for _ in words]
        for mention in mentions.all:
            if mention.vocative and mention.quote is not None:
                addresses[mention.quote] |= {mention.text.lower(), mention.head_word}
        near = np.diff(quotes.paragraph_of[quotes.first]).tolist()
        heard: list[set[str]] = [set() for _ in words]
        for index, gap in enumerate(near):
            if 0 < gap <= 2:
                heard[index] |= addresses[index + 1]
                heard[index + 1] |= addresses[index]
        self._profiles = [
            _Profile(words, speakers, smoothing=1500),
            _Profile(addresses, speakers, smoothing=8),
            _Profile(heard, speakers, smoothing=8),
        ]

    def scores(self, start: int, stop: int, entities: np.ndarray) -> list[np.ndarray]:
        return [profile.scores(start, stop, entities) for profile in self._profiles]


class _Profile:
    """Naive Bayes, in which a quote's own words never count as evidence for its speaker."""

    def __init__(self, bags: list[set[str]], speakers: np.ndarray, smoothing: float) -> None:
        ids: dict[str, int] = {}
        self._words = np.array(
            [ids.setdefault(w, len(ids)) for bag in bags for w in sorted(bag)], int
        )
        self._sizes = np.array([len(bag) for bag in bags])
        self._starts = np.concatenate([[0], np.cumsum(self._sizes)])
        self._speakers, self._smoothing, self._vocabulary = speakers, smoothing, len(ids)
        owners = np.repeat(speakers, self._sizes)
        keys, counts = np.unique((owners * len(ids) + self._words)[owners >= 0], return_counts=True)
        self._keys, self._counts = np.append(keys, 2**62), np.append(counts, 0)
        self._totals = np.bincount(owners[owners >= 0], minlength=1)
        self._shares = np.bincount(self._words) / max(len(self._words), 1)

    def scores(self, start: int, stop: int, entities: np.ndarray) -> np.ndarray:
        """How much likelier each quote's words are from each entity than from anyone."""
        words, sizes = (
            self._words[self._starts[start] : self._starts[stop]],
            self._sizes[start:stop],
        )
        quote = np.repeat(np.arange(stop - start), sizes)
        own = self._speakers[start:stop, None] == entities
        keys = entities * self._vocabulary + words[:, None]
        place = np.searchsorted(self._keys, keys)
        counts = self._counts[place] * (self._keys[place] == keys) - own[quote]
        known = entities < len(self._totals)
        totals = self._totals[entities * known] * known - own * sizes[:, None]
        ratios = (counts / self._shares[words, None] + self._smoothing) / (
            totals[quote] + self._smoothing
        )
        sums = np.concatenate([np.zeros((1, len(entities))), np.cumsum(np.log(ratios), axis=0)])
        ends = np.cumsum(sizes)
        return np.tanh((sums[ends] - sums[ends - sizes]) / np.sqrt(sizes + 1)[:, None] / 2)
