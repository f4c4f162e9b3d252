"""What the small networks read: arrays whose columns have names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, slots=True)
class Features:
    """The names are stored with a network's weights, and checked whenever it runs."""

    names: tuple[str, ...]
    values: np.ndarray  # the last axis has a column for each name

    def __getitem__(self, rows: Any) -> Features:
        return Features(self.names, self.values[rows])

    def __or__(self, other: Features) -> Features:
        shape = np.broadcast_shapes(self.values.shape[:-1], other.values.shape[:-1])
        parts = [np.broadcast_to(each.values, (*shape, len(each.names))) for each in (self, other)]
        return Features(self.names + other.names, np.concatenate(parts, axis=-1))

    def astype(self, type_: type) -> Features:
        return Features(self.names, self.values.astype(type_))

    def prefixed(self, prefix: str) -> Features:
        return Features(tuple(f"{prefix}_{name}" for name in self.names), self.values)


Inputs = dict[str, Features | np.ndarray]


def stack(**columns: ArrayLike) -> Features:
    """Columns of any shapes that broadcast together, side by side along a new last axis."""
    shape = np.broadcast_shapes(*(np.shape(column) for column in columns.values()))
    stacked = np.empty((len(columns), *shape), np.float32)
    for row, column in zip(stacked, columns.values(), strict=True):
        row[...] = column
    return Features(tuple(columns), np.moveaxis(stacked, 0, -1))


def arrays(inputs: Inputs) -> dict[str, np.ndarray]:
    """The networks take 64-bit integers, which are not NumPy's default on every system."""
    plain = {k: each.values if isinstance(each, Features) else each for k, each in inputs.items()}
    return {
        name: np.asarray(each, np.int64 if each.dtype.kind == "i" else np.float32)
        for name, each in plain.items()
    }


def column_names(inputs: Inputs) -> dict[str, list[str]]:
    return {
        name: list(each.names) if isinstance(each, Features) else []
        for name, each in inputs.items()
    }


def log_scale(counts: ArrayLike) -> np.ndarray:
    """A count or distance as a number near 1."""
    return np.log1p(np.abs(counts), dtype=np.float32) / 3
