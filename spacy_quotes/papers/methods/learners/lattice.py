"""Decodes a linear chain from the scores of its labels and their transitions."""

from __future__ import annotations

import numpy as np


def best_path(scores: np.ndarray, transitions: np.ndarray) -> list[int]:
    """Viterbi's algorithm. `scores` has a row for each step; `transitions` is from by to."""
    totals, pointers = scores[0], []
    for row in scores[1:]:
        reached = totals[:, None] + transitions
        pointers.append(reached.argmax(axis=0))
        totals = reached.max(axis=0) + row
    path = [int(totals.argmax())]
    for back in reversed(pointers):
        path.append(int(back[path[-1]]))
    return path[::-1]


def marginals(scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The chance of each label at each step, by the forward-backward algorithm."""
    odds, moves = np.exp(scores - scores.max(axis=1, keepdims=True)), np.exp(transitions)
    forward, backward = odds.copy(), np.ones_like(odds)
    for step in range(1, len(odds)):
        forward[step] *= forward[step - 1] @ moves
        forward[step] /= forward[step].sum()
        ahead = moves @ (odds[-step] * backward[-step])
        backward[-step - 1] = ahead / ahead.sum()
    both = forward * backward
    return both / both.sum(axis=1, keepdims=True)
