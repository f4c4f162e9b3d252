"""What the passes hand on: for each mention, its chance of belonging to each chain.

Settled chains have the first numbers. Any other chain is numbered after the mention that starts it.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

Chances = dict[int, float]  # by chain, the chosen one first
Network = Callable[[dict[str, np.ndarray]], np.ndarray]

KEPT = 4  # chains that a mention may belong to
NEGLIGIBLE = 0.015


def chosen(chances: Chances) -> int:
    return next(iter(chances))


def likeliest(chances: Chances, choice: int | None = None) -> Chances:
    """They sum to 1 again, or a long run of pronouns would lose a little at every link."""
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:KEPT]
    floor = NEGLIGIBLE * chances[best[0]]
    best = [chain for chain in best if chances[chain] >= floor]
    if choice is not None and choice != best[0]:
        best = [choice, *(chain for chain in best if chain != choice)][:KEPT]
    total = sum([chances[chain] for chain in best])
    return {chain: chances[chain] / total for chain in best}
