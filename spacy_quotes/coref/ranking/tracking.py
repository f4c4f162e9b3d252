"""The third pass: moves mentions whose chain does not fit what comes before and after them."""

from __future__ import annotations

import numpy as np

from .chances import NEGLIGIBLE, Chances, Network, chosen, likeliest
from .grid import Grid

# A name is what users want, so it is chosen over no name from a third of the odds. The chances
# stay as they are, and so the confidence is still honest.
_UNNAMED_WEIGHT = 0.33


def track(grid: Grid, network: Network) -> list[Chances]:
    """Each mention's chances, revised."""
    revised = list(grid.chances)
    for run, decided in grid.runs():
        people = grid.people(run)
        output = network({name: each[None] for name, each in grid.inputs(run, people).items()})[0]
        weights = np.where(grid.named[people] & (people >= 0), 1, _UNNAMED_WEIGHT)
        bests = (output * [_UNNAMED_WEIGHT, *weights]).argmax(axis=1).tolist()
        chains, rows = people.tolist(), output.tolist()
        for row in np.compress(grid.is_open[decided], decided).tolist():
            index, at = int(grid.rows[row]), row - run.start
            revised[index] = _revise(grid, index, chains, rows[at], bests[at])
    _follow(grid, revised)
    return revised


def _revise(grid: Grid, index: int, people: list[int], output: list[float], best: int) -> Chances:
    """The output is for someone else, and then for each of the people."""
    chances = {chain: p for chain, p in zip(people, output[1:], strict=True) if p > NEGLIGIBLE}
    if best and output[0] <= NEGLIGIBLE:
        return likeliest(chances, people[best - 1])
    earlier = grid.links.chances[index] | grid.chances[index]
    others = {chain: p for chain, p in earlier.items() if chain not in people}
    other = max(others, key=others.__getitem__, default=grid.links.problem.chain_from(index))
    chances[other] = chances.get(other, 0) + output[0]
    return likeliest(chances, people[best - 1] if best else other)


def _follow(grid: Grid, revised: list[Chances]) -> None:
    """A mention outside the grid goes where its antecedent went, as "I" does with its source."""
    anaphors, antecedents, _ = grid.links.edges
    is_outside = np.ones(len(revised), bool)
    is_outside[grid.rows] = False
    together = is_outside[anaphors] & (grid.chain[anaphors] == grid.chain[antecedents])
    columns = (column[together].tolist() for column in grid.links.edges)
    strongest: dict[int, float] = {}
    for anaphor, antecedent, chance in zip(*columns, strict=True):
        if chance > strongest.get(anaphor, 0) and anaphor in grid.links.leanings:
            strongest[anaphor] = chance
            has_moved = chosen(revised[antecedent]) != grid.chain[antecedent]
            revised[anaphor] = revised[antecedent] if has_moved else grid.chances[anaphor]
