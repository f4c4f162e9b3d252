"""Where in a text each of many entities is mentioned, for asking about all of them at once."""

from __future__ import annotations

import numpy as np

_APART = 2**32  # words; no entity's keys come near another's


class Trail:
    def __init__(self, entities: np.ndarray, words: np.ndarray) -> None:
        keys = np.sort(entities.astype(np.int64) * _APART + words)
        self._keys = np.concatenate([[-(2**62)], keys, [2**62]])

    def around(self, entities: np.ndarray, words: np.ndarray, farthest: int) -> np.ndarray:
        """How many words back, and ahead, each entity's nearest mention lies."""
        keys = entities.astype(np.int64) * _APART + words
        place = np.searchsorted(self._keys, keys)
        return np.minimum([keys - self._keys[place - 1], self._keys[place] - keys], farthest)

    def count(self, entities: np.ndarray, words: np.ndarray, reach: int) -> np.ndarray:
        """How many of each entity's mentions lie within so many words."""
        keys = entities.astype(np.int64) * _APART + words
        return np.searchsorted(self._keys, keys + reach) - np.searchsorted(self._keys, keys - reach)
