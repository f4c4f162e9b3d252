"""From the encoder's scores to spans and links."""

from __future__ import annotations

from functools import cache

import numpy as np

from .heads import LINK_KEYS, LINK_QUERIES, LINKS
from .reading import Tag

_SURE = 5.0  # in log odds


def decode_spans(scores: np.ndarray, labels: tuple[str, ...], breaks: np.ndarray) -> list[Tag]:
    """The best spans under BIO labels (O, then B and I in turn). None runs over a break.

    `breaks` holds the index of each paragraph's first word.
    """
    best = scores.argmax(axis=1)
    previous = np.concatenate([[0], best[:-1]])
    previous[breaks] = 0
    orphans = np.flatnonzero(~_allowed(len(labels))[previous, best])
    # The best label of each word is the best path already, wherever it is a valid one.
    # And no path is worth trying that goes against a sure O, so only short stretches are searched.
    if len(orphans):
        starts = np.union1d(
            breaks, np.flatnonzero(scores[:, 0] - scores[:, 1:].max(axis=1) > _SURE)
        )
        bounds = np.append(starts, len(best))
        for stretch in set((np.searchsorted(starts, orphans, "right") - 1).tolist()):
            part = slice(bounds[stretch], bounds[stretch + 1])
            best[part] = _viterbi(scores[part])
    firsts = np.flatnonzero((best == 0) | (best % 2 == 1))
    stops = np.append(firsts, len(best))[1:]
    inside = best[firsts] > 0
    spans = (each[inside].tolist() for each in (firsts, stops, best[firsts]))
    return [Tag(first, stop, labels[n][2:]) for first, stop, n in zip(*spans, strict=True)]


def follow_links(scores: np.ndarray, start: int) -> list[np.ndarray]:
    """For each link, the word that each word of a window points at, or -1. Nothing scores 0."""
    found = []
    for link in LINKS:
        products = scores[:, LINK_QUERIES[link]] @ scores[:, LINK_KEYS[link]].T
        best = products.argmax(axis=1)
        found.append(np.where(products[np.arange(len(best)), best] > 0, start + best, -1))
    return found


@cache
def _allowed(count: int) -> np.ndarray:
    """Whether a label (the column) may follow another (the row)."""
    before, after = np.indices((count, count))
    return (after == 0) | (after % 2 == 1) | (before == after) | (before == after - 1)


def _viterbi(scores: np.ndarray) -> list[int]:
    """Only I labels are constrained, so each step is linear in the number of labels."""
    inside = range(2, scores.shape[1], 2)
    totals = [0.0] + [-np.inf] * (scores.shape[1] - 1)
    history = []
    for row in scores.tolist():
        sources = [totals.index(max(totals))] * len(totals)
        for label in inside:
            sources[label] = label if totals[label] > totals[label - 1] else label - 1
        totals = [totals[source] + score for source, score in zip(sources, row, strict=True)]
        history.append(sources)
    path = [totals.index(max(totals))]
    for sources in history[:0:-1]:
        path.append(sources[path[-1]])
    return path[::-1]
