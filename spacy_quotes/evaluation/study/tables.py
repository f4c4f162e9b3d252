"""The study's results, and their bootstrap intervals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

FEWEST_DOCUMENTS = 8  # with fewer, resampling them says little
_SAMPLES = 1000


class Estimate(NamedTuple):
    """A figure and, where there are enough documents, its 95% interval."""

    value: float
    low: float | None = None
    high: float | None = None


# A float is shown with one decimal, so scores are percentages. None is "does not apply".
Cell = str | int | float | Estimate | None


@dataclass
class Table:
    id: str
    title: str
    note: str
    columns: list[str]
    rows: list[list[Cell]]

    def __post_init__(self) -> None:
        for row in self.rows:
            if len(row) != len(self.columns):
                raise ValueError(f"Table {self.id} has {len(self.columns)} columns, and {row!r}.")

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rows": [[_data(cell) for cell in row] for row in self.rows]}

    def to_markdown(self) -> str:
        numeric = [
            not all(isinstance(row[n], str | None) for row in self.rows)
            for n in range(len(self.columns))
        ]
        lines = [self.columns, ["--:" if each else "---" for each in numeric]]
        lines += [[_text(cell) for cell in row] for row in self.rows]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {self.title}", self.note, grid])) + "\n"


def _data(cell: Cell) -> Any:
    if isinstance(cell, Estimate):
        return {key: _data(value) for key, value in cell._asdict().items()}
    return round(cell, 3) if isinstance(cell, float) else cell


def _text(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        interval = "" if cell.low is None else f" ({cell.low:.1f} to {cell.high:.1f})"
        return f"{cell.value:.1f}{interval}"
    if isinstance(cell, float):
        return f"{cell:.1f}"
    if isinstance(cell, int):
        return f"{cell:,}"
    return "-" if cell is None else cell.replace("|", r"\|")


def percentage(totals: np.ndarray) -> float:
    """The first total as a share of the second."""
    return 100 * totals[0] / totals[1] if totals[1] else 0.0


def bootstrap(
    counts: Sequence[Sequence[float]] | np.ndarray,
    statistic: Callable[[np.ndarray], float] = percentage,
    *,
    seed: int = 0,
) -> Estimate:
    """A statistic of the column totals of `counts`, which has one row for each document.

    The interval comes from resampling documents. For a paired difference, put both systems'
    counts in each row and subtract in `statistic`.
    """
    rows = np.asarray(counts, dtype=float)
    value, size = float(statistic(rows.sum(axis=0))), len(rows)
    if size < FEWEST_DOCUMENTS:
        return Estimate(value)
    draws = np.random.default_rng(seed).multinomial(size, [1 / size] * size, _SAMPLES)
    values = [statistic(totals) for totals in np.tensordot(draws, rows, 1)]
    return Estimate(value, *np.percentile(values, [2.5, 97.5]).tolist())
