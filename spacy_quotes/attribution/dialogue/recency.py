"""How near a quote, and how often there, each entity is mentioned in each of several ways."""

from __future__ import annotations

import numpy as np

from ...features import log_scale
from ...mentions.table import NAME
from ...mentions.trail import Trail
from .references import References

_FARTHEST = 8000  # words
_REACH = 1000  # words on either side, within which mentions are counted


class Recency:
    def __init__(self, references: References) -> None:
        table, narrated = references.table, references.table.quote < 0
        named, addressed = narrated & (table.cls == NAME), table.vocative > 0.5
        sorts = {
            "narrated": narrated,
            "named": named,
            "source": references.is_source,
            "addressed": addressed,
            "spoken_of": ~narrated & ~addressed & (table.cls == NAME),
        }
        self._trails = {
            name: Trail(references.entity[sort], table.first[sort]) for name, sort in sorts.items()
        }

    def features(self, words: np.ndarray, entities: np.ndarray) -> dict[str, np.ndarray]:
        """Each has a row for each word and a column for each entity."""
        # A row for each entity makes the searches ascend, which is faster.
        rows, features = entities[:, None], {}
        for name, trail in self._trails.items():
            back, ahead = trail.around(rows, words, _FARTHEST)
            features[f"{name}_before"] = 3 - log_scale(back)
            features[f"{name}_after"] = 3 - log_scale(ahead)
            count = trail.count(rows, words, _REACH)
            features[f"{name}_share"] = count / (1 + count.max(axis=0))
        count = self._trails["source"].count(rows, words, _FARTHEST)
        features["source_in_chapter"] = log_scale(count) - log_scale(count.max(axis=0))
        return {name: feature.T for name, feature in features.items()}
