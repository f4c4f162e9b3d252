"""Whom the encoder itself takes for each quote's speaker, from the words of one window."""

from __future__ import annotations

import numpy as np

from ...coref.names.ties import pointer_chances
from ...tagging.reading import Reading
from .quotes import QuoteTable
from .references import References

_KEPT = 8  # targets of a quote


class Pointers:
    """A quote points at mentions and at other quotes, each of which stands for its source."""

    def __init__(self, reading: Reading, references: References, quotes: QuoteTable) -> None:
        self._references, table = references, references.table
        rows, windows = np.append(table.row, quotes.row), np.append(table.window, quotes.window)
        mentions = np.append(np.arange(len(table)), references.source)
        order = np.argsort(windows, kind="stable")
        bounds = np.searchsorted(windows[order], np.arange(quotes.window.max() + 2))
        self._targets = np.zeros((len(quotes.row), _KEPT), int)
        self._chances = np.zeros((len(quotes.row), _KEPT), np.float32)
        for window in np.unique(quotes.window).tolist():
            near = order[bounds[window] : bounds[window + 1]]
            own = near[near >= len(table)]
            scores = reading.queries[rows[own]] @ reading.keys[rows[near]].T / 4
            visible = (own[:, None] != near) & (rows[own, None] > 0) & (rows[near] > 0)
            chances = pointer_chances(scores, visible) * (mentions[near] >= 0)
            best = np.argsort(-chances, axis=1)[:, :_KEPT]
            cells = own - len(table), slice(best.shape[1])
            self._targets[cells] = mentions[near][best]
            self._chances[cells] = np.take_along_axis(chances, best, axis=1)

    def features(self, run: slice, entities: np.ndarray) -> dict[str, np.ndarray]:
        targets, references = self._targets[run], self._references
        weights = self._chances[run, :, None] * references.chances[targets]
        is_option = references.options[targets, :, None] == entities
        chances = np.einsum("qto,qtoe->qe", weights, is_option)
        return {"pointed_at": chances, "pointed_at_log": np.log(chances + 0.005) / 3 + 1}
