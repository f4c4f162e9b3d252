"""The random coordinate search of section 3.4."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Point = dict[str, Any]

_LEAST_GAIN = 0.01  # in points of the score: a smaller one is noise, and costs trials


def optimise(
    score: Callable[[Point], float],
    start: Point,
    grids: Mapping[str, Sequence[Any]],
    *,
    seed: int = 0,
) -> Point:
    """Pick a setting at random and change it while the score improves, until none does.

    A number moves to its neighbours in its grid, and any other value to all the others.
    """
    rng, point, best = random.Random(seed), start, score(start)
    untried = list(grids)
    while untried:
        name = untried.pop(rng.randrange(len(untried)))
        visited = [point[name]]
        while values := [v for v in _moves(grids[name], point[name]) if v not in visited]:
            visited.append(value := rng.choice(values))
            if (found := score(point | {name: value})) > best + _LEAST_GAIN:
                point, best = point | {name: value}, found
                untried = [other for other in grids if other != name]
    return point


def _moves(grid: Sequence[Any], value: Any) -> Sequence[Any]:
    if isinstance(value, bool | str):
        return grid
    place = grid.index(value)
    return grid[max(place - 1, 0) : place + 2]
