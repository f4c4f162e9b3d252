"""How each character talks and is addressed, learned from the text's own tagged quotes.

So "papa" points to whoever says it elsewhere, and "sir" to whoever tends to answer to it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain, count, pairwise

import numpy as np

from ...mentions.mention import Mentions
from .quotes import QuoteTable
from .references import References

_SURE_SOURCE = 0.7  # the resolver's chance, above which a quote shows its speaker's habits
_FARTHEST_ANSWER = 2  # paragraphs
_AFTER_EVERY_KEY = 2**62


class Habits:
    def __init__(self, mentions: Mentions, references: References, quotes: QuoteTable) -> None:
        is_sure = references.chances[references.source, 0] > _SURE_SOURCE
        speakers = np.where(is_sure, references.source_entity, -1)
        called, told = ([list[str]() for _ in speakers] for _ in range(2))
        for mention in mentions.all:
            if mention.quote is not None and mention.vocative:
                called[mention.quote] += mention.text.lower(), mention.head_word
            elif mention.quote is not None and mention.form != "pronoun":
                told[mention.quote].append(mention.text.lower())
        heard = [list[str]() for _ in speakers]
        hearers = np.full(len(speakers), -1)  # whoever answers, or else whoever is answered
        for index, gap in enumerate(np.diff(quotes.paragraph_of[quotes.first]).tolist()):
            if 0 < gap <= _FARTHEST_ANSWER:
                heard[index] += called[index + 1]
                heard[index + 1] += called[index]
                hearers[index + 1] = speakers[index]
                hearers[index] = hearers[index] if speakers[index + 1] < 0 else speakers[index + 1]
        forms, word_range = mentions.reading.words.forms, mentions.reading.word_range
        words = [
            [word.lower() for piece in quote.pieces for word in forms[slice(*word_range(*piece))]]
            for quote in mentions.quotes
        ]
        of_words = _Profile(words, speakers)
        self._profiles = {  # each with its smoothing
            "usual_words": (of_words, 1500),
            "usual_addresses": (_Profile(called, speakers), 8),
            "usually_answers_to": (_Profile(heard, speakers), 8),
            "usually_called_so": (_Profile(called, hearers), 8),
            "usually_speaks_of": (_Profile(told, speakers), 30),
            "usual_word_pairs": (_Profile((pairwise(["", *own]) for own in words), speakers), 3000),
            "usual_words_smoothed": (of_words, 15000),
        }

    def scores(self, run: slice, entities: np.ndarray) -> dict[str, np.ndarray]:
        return {
            name: profile.scores(run, entities, smoothing)
            for name, (profile, smoothing) in self._profiles.items()
        }


class _Profile:
    """Naive Bayes, in which a quote's own words never count as evidence for its speaker."""

    def __init__(self, uses: Iterable[Iterable[Hashable]], speakers: np.ndarray) -> None:
        """`speakers` has each quote's entity, or -1."""
        ids: dict[Hashable, int] = defaultdict(count().__next__)
        bags = [[ids[word] for word in dict.fromkeys(own)] for own in uses]
        self._words = np.fromiter(chain.from_iterable(bags), int)
        self._sizes = np.array([len(bag) for bag in bags])
        self._starts = np.concatenate([[0], np.cumsum(self._sizes)])
        self._speakers, self._vocabulary = speakers, len(ids)
        self._shares = np.bincount(self._words) / max(len(self._words), 1)
        # Who says what is a sparse table, with a sorted key for each speaker and word.
        owners = np.repeat(speakers, self._sizes)
        keys, counts = np.unique((owners * len(ids) + self._words)[owners >= 0], return_counts=True)
        self._keys, self._counts = np.append(keys, _AFTER_EVERY_KEY), np.append(counts, 0)
        self._totals = np.append(np.bincount(owners[owners >= 0]), 0)  # the last: all the silent

    def scores(self, run: slice, entities: np.ndarray, smoothing: float) -> np.ndarray:
        """How much likelier each quote's words are from each entity than from anyone.

        `smoothing` is in words.
        """
        words = self._words[self._starts[run.start] : self._starts[run.stop]]
        sizes = self._sizes[run]
        scores = np.zeros((len(sizes), len(entities)))
        totals = self._totals.take(entities, mode="clip")
        known = np.flatnonzero(totals)  # the others have no habits, and score 0
        if not len(words) or not len(known):
            return scores
        # Below, there is a row for each known entity.
        is_own = entities[known, None] == self._speakers[run]
        counts = self._uses(entities[known], words) - np.repeat(is_own, sizes, axis=1)
        likelihoods = np.log(counts / self._shares[words] + smoothing)
        norms = np.log(totals[known, None] - is_own * sizes + smoothing)
        filled = np.flatnonzero(sizes)
        sums = np.add.reduceat(likelihoods, (np.cumsum(sizes) - sizes)[filled], axis=1)
        ratios = sums - (sizes * norms)[:, filled]
        scores[filled[:, None], known] = np.tanh(ratios / np.sqrt(sizes[filled] + 1) / 2).T
        return scores

    def _uses(self, entities: np.ndarray, words: np.ndarray) -> np.ndarray:
        """In how many of its quotes each entity uses each word."""
        distinct, local = np.unique(words, return_inverse=True)
        keys = entities[:, None] * self._vocabulary + distinct
        places = np.searchsorted(self._keys, keys)
        return (self._counts[places] * (self._keys[places] == keys))[:, local]
