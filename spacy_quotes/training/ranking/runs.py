"""What the tracker learns from one text: runs of mentions, and who each mention is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...coref.ranking.grid import Grid
from ..fitting import Inputs
from .labels import UNKNOWN, Labels, right_choices


class Run(NamedTuple):
    inputs: Inputs
    right: np.ndarray  # for someone else, and then for each person


def labelled_runs(grid: Grid, labels: Labels, step: int = 1) -> Iterator[Run]:
    """Every `step`th run."""
    members = defaultdict(list)
    for index, chain in enumerate(grid.chain.tolist()):
        members[chain].append(index)
    owners = {chain: labels.owner(own) for chain, own in members.items()}
    for run, _ in list(grid.runs())[::step]:
        people, own = grid.people(run), labels.entities[grid.rows[run], None]
        is_own = own == [owners.get(chain, UNKNOWN) for chain in people.tolist()]
        right = right_choices(is_own, grid.named[people])
        right &= (own != UNKNOWN) & grid.is_open[run, None]
        if right.any():
            inputs = grid.inputs(run, people)
            # Half precision, or they would take gigabytes.
            floats = {k: v.astype(np.float16) for k, v in inputs.items() if v.dtype == np.float32}
            yield Run(inputs | floats, right)


def batch(runs: list[Run]) -> Run:
    """The runs side by side, padded to the longest."""
    length = max(len(run.right) for run in runs)

    def stacked(arrays: list[np.ndarray], axes: tuple[int, ...] = (0,)) -> np.ndarray:
        shape = [length if n in axes else size for n, size in enumerate(arrays[0].shape)]
        padded = np.zeros((len(arrays), *shape), arrays[0].dtype)
        for row, array in zip(padded, arrays, strict=True):
            row[tuple(map(slice, array.shape))] = array
        return padded

    inputs = {
        name: stacked([run.inputs[name] for run in runs], (1, 2) if name == "flows" else (0,))
        for name in runs[0].inputs
    }
    inputs["neighbours"] += length * np.arange(len(runs))[:, None, None]
    return Run(inputs, stacked([run.right for run in runs]))
