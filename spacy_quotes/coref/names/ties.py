"""What passes between two mentions that shows them to be one person, or two."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from ...mentions.mention import Mention, Mentions
from ...mentions.table import DESCRIPTION, SUBJECT, I, MentionTable
from ...tagging.reading import Reading
from ...tagging.words import OPEN
from .narrator import is_introduced

# The first speak for one person.
FOR_ONE = ("linked", "renamed", "introduced", "answers_to", "alternates")
TIES = (
    *FOR_ONE,
    "next_subject",
    "same_window",
    "same_sentence",
    "addresses",
    "speaks_of",
    "replies",
)
_REACH = 14  # mentions, within which the encoder's pointers are followed
_GLOSSES, _LONGEST_GLOSS = ("known as", "name is", "nicknamed", "alias", "aka", "née"), 6  # words

_Events = tuple[np.ndarray, np.ndarray, np.ndarray]  # two mentions, and how sure the tie is


class Ties:
    """Ties join names, descriptions and the narrator's "I". A pronoun counts as its antecedent."""

    def __init__(self, mentions: Mentions, table: MentionTable) -> None:
        self._table = table
        self._is_full = (table.cls <= DESCRIPTION) | ((table.cls == I) & (table.quote < 0))
        events = self._of_narration(mentions) | self._of_dialogue(mentions)
        one, other, self._weight = map(np.concatenate, zip(*map(events.get, TIES), strict=True))
        self._one, self._other = one.astype(int), other.astype(int)
        self._tie = np.repeat(np.arange(len(TIES)), [len(events[tie][0]) for tie in TIES])

    def between(self, left: np.ndarray, right: np.ndarray) -> TieCounts:
        """Adds them up by two numberings of the mentions, in which -1 leaves a mention out."""
        one = left[np.concatenate([self._one, self._other])]
        other = right[np.concatenate([self._other, self._one])]
        kept = (one >= 0) & (other >= 0) & ((one != other) | (left is not right))
        ties, weights = np.tile(self._tie, 2)[kept], np.tile(self._weight, 2)[kept]
        return TieCounts(one[kept], other[kept], ties, weights, int(left.max(initial=0)) + 1)

    def _of_narration(self, mentions: Mentions) -> dict[str, _Events]:
        table, reading, is_full = self._table, mentions.reading, self._is_full
        order = np.argsort(table.head, kind="stable")
        places = np.arange(len(order))[:, None] - np.arange(1, _REACH + 1)
        own, earlier = order[:, None], order[places.clip(0)]
        visible = (places >= 0) & (table.window[own] == table.window[earlier])
        queries, keys = reading.queries[table.row[order]], reading.keys[table.row]
        scores = np.stack([np.einsum("id,id->i", queries, keys[j]) for j in earlier.T], axis=1)
        chances = pointer_chances(scores / 4, visible)

        # Follows each pronoun's best pointer back to a fuller mention.
        self._root, self._sureness = np.arange(len(order)), np.ones(len(order))
        rows = np.flatnonzero(~is_full[order] & (chances.max(axis=1) > 0.3))
        self._root[order[rows]] = earlier[rows, chances[rows].argmax(axis=1)]
        self._sureness[order[rows]] = np.sqrt(chances[rows].max(axis=1))
        for _ in range(3):
            self._sureness = self._sureness * self._sureness[self._root]
            self._root = self._root[self._root]

        own = np.broadcast_to(own, earlier.shape)
        linked = is_full[own] & (chances > 0.05)
        near = (places >= 0) & is_full[own] & is_full[earlier]
        renamed = [(m.index, m.apposition.index) for m in mentions.all if m.apposition]
        renamed += [
            (b.index, a.index) for a, b in pairwise(mentions.all) if _is_alias(reading, a, b)
        ]
        appositive = np.full(len(order), -1)
        appositive[[one for one, _ in renamed]] = [other for _, other in renamed]
        together = near & (table.sentence[own] == table.sentence[earlier])
        together &= (table.quote[own] == table.quote[earlier]) & (appositive[own] != earlier)
        together &= (table.vocative[own] < 0.5) | (table.vocative[earlier] < 0.5)
        subjects = np.flatnonzero(is_full & (table.quote < 0) & (table.role == SUBJECT))
        return {
            "linked": self._events(own[linked], earlier[linked], chances[linked]),
            "renamed": self._events(np.arange(len(order)), appositive),
            "same_window": self._events(own[near & visible], earlier[near & visible]),
            "same_sentence": self._events(own[together], earlier[together]),
            "next_subject": self._events(subjects[1:], subjects[:-1]),
        }

    def _of_dialogue(self, mentions: Mentions) -> dict[str, _Events]:
        table, reading = self._table, mentions.reading
        # Every array by quote ends with two entries for no quote, so that any neighbour has one.
        source = np.array([*(m.index if m else -1 for m in mentions.sources), -1, -1])
        places = [reading.layout.paragraph_at(quote.start) for quote in mentions.quotes]
        ends = [reading.layout.paragraph_at(quote.end - 1) for quote in mentions.quotes]
        gap = np.array([*places[1:], -9, -9, -9])[: len(source)] - np.array([*ends, 0, 0])
        answered, quotes = (gap == 1) | (gap == 2), np.arange(len(places))
        replies = quotes[answered[quotes]]
        returns = replies[answered[replies + 1]]

        spoken = np.flatnonzero(self._is_full & (table.quote >= 0))
        called, told = (spoken[(table.vocative[spoken] > 0.5) == sign] for sign in (True, False))
        of = table.quote[called]
        asks, answers = answered[of], answered[of - 1]

        narrator = np.flatnonzero(self._is_full & (table.cls == I))[:1]
        introduced = np.array([m.index for m in mentions.all if is_introduced(mentions, m)], int)
        by = table.quote[introduced]
        return {
            "introduced": self._events(
                introduced, np.where(by >= 0, source[by], narrator if len(narrator) else -1)
            ),
            "answers_to": self._events(
                np.concatenate([called[asks], called[answers]]),
                source[np.concatenate([of[asks] + 1, of[answers] - 1])],
            ),
            "alternates": self._events(source[returns], source[returns + 2]),
            "addresses": self._events(called, source[of]),
            "speaks_of": self._events(told, source[table.quote[told]]),
            "replies": self._events(source[replies], source[replies + 1]),
        }

    def _events(self, one: np.ndarray, other: np.ndarray, weight: np.ndarray | int = 1) -> _Events:
        kept = (one >= 0) & (other >= 0) & (self._root[one] != self._root[other])
        weights = weight * self._sureness[one] * self._sureness[other]
        return self._root[one[kept]], self._root[other[kept]], weights[kept]


def _is_alias(reading: Reading, one: Mention, other: Mention) -> bool:
    """As in "the Harbour Board (HB)" and "Ann Reed, better known as Nan"."""
    if not (one.name and other.name) or not 0 < other.first - one.stop <= _LONGEST_GLOSS:
        return False
    between = " ".join(reading.words.forms[one.stop : other.first]).removesuffix(f" {OPEN}")
    is_bracketed = between == "(" and reading.form(other.stop) == ")"
    return is_bracketed or between.endswith(_GLOSSES)


class TieCounts:
    """A sparse table with a row of counts, one for each tie, for each pair that has any."""

    def __init__(
        self, left: np.ndarray, right: np.ndarray, ties: np.ndarray, weights: np.ndarray, size: int
    ) -> None:
        keys, pairs = np.unique(left << 32 | right, return_inverse=True)
        self.left, self.right = keys >> 32, keys & (2**32 - 1)
        self._keys = np.append(keys, 2**62)
        self.counts = _totals(pairs, ties, weights, len(keys) + 1)
        self.totals = _totals(left, ties, weights, size)  # of each left number

    def __call__(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        keys = left << 32 | right
        places = np.searchsorted(self._keys, keys)
        return self.counts[np.where(self._keys[places] == keys, places, -1)]


def _totals(rows: np.ndarray, ties: np.ndarray, weights: np.ndarray, size: int) -> np.ndarray:
    flat = np.bincount(rows * len(TIES) + ties, weights, size * len(TIES))
    return flat.reshape(size, len(TIES)).astype(np.float32)


def pointer_chances(scores: np.ndarray, visible: np.ndarray) -> np.ndarray:
    """The encoder's softmax over each row's visible antecedents, and "new" with a score of 0."""
    odds = np.exp(np.minimum(scores, 30)) * visible
    return odds / (1 + odds.sum(axis=1, keepdims=True))
