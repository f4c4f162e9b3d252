"""How near a quote, and how often there, each entity is narrated, named, a source or addressed."""

from __future__ import annotations

import numpy as np

from ...mentions.table import NAME, log_scale
from ...mentions.trail import Trail
from .references import References

_FARTHEST = 8000  # words
_REACHES = (300, 2000)  # words on either side, within which mentions are counted


class Recency:
    def __init__(self, references: References) -> None:
        table, narrated = references.table, references.table.quote < 0
        named, addressed = narrated & (table.cls == NAME), table.vocative > 0.5
        self._trails = [
            Trail(references.entity[sort], table.first[sort])
            for sort in (narrated, named, references.is_source, addressed)
        ]

    def features(self, words: np.ndarray, entities: np.ndarray) -> list[np.ndarray]:
        """Each has a row for each word and a column for each entity."""
        # A row for each entity makes the searches ascend, which is faster.
        rows, features = entities[:, None], []
        for trail in self._trails:
            features += [3 - log_scale(gap) for gap in trail.around(rows, words, _FARTHEST)]
            for reach in _REACHES:
                count = trail.count(rows, words, reach, reach)
                features.append(count / (1 + count.max(axis=0)))
        return [feature.T for feature in features]
