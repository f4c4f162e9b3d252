"""The paper's measures, and the changes in them between two systems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple

import numpy as np

from ....papers.resolvers.salience.settings import Settings
from ....papers.resolvers.salience.solver import solve
from ...coref_metrics import Score, core_mr, exclusive_core_mr, muc
from ..tables import Estimate, bootstrap
from .samples import Chain, Sample

Counts = np.ndarray  # a row for each document, with the counts of each metric
Measure = Callable[[np.ndarray], float]  # of the totals of those rows

_METRICS = (muc, core_mr, exclusive_core_mr)


def _measure(metric: Callable, figure: str) -> Measure:
    place = _METRICS.index(metric)
    return lambda totals: 100 * getattr(Score(*totals.reshape(-1, 4)[place].tolist()), figure)


MEASURES = {
    "MUC F": _measure(muc, "f1"),
    "Core-MR recall": _measure(core_mr, "recall"),
    "Core-MR precision": _measure(core_mr, "precision"),
    "Core-MR F": _measure(core_mr, "f1"),
    "Exclusive core-MR F": _measure(exclusive_core_mr, "f1"),
}


def mean_f(totals: np.ndarray) -> float:
    return sum(_measure(metric, "f1")(totals) for metric in _METRICS) / len(_METRICS)


def count(samples: Sequence[Sample], predictions: Iterable[list[Chain]]) -> Counts:
    pairs = zip(samples, predictions, strict=True)
    return np.array([[n for f in _METRICS for n in astuple(f(s.gold, p))] for s, p in pairs])


def count_solver(samples: Sequence[Sample], settings: Settings) -> Counts:
    return count(samples, (solve(sample.expressions, settings) for sample in samples))


def scores(counts: Counts) -> list[Estimate]:
    return [bootstrap(counts, measure) for measure in MEASURES.values()]


def change(before: Counts, after: Counts, measure: Measure) -> Estimate:
    """Both systems are resampled on the same documents."""
    width = before.shape[1]
    return bootstrap(np.hstack([before, after]), lambda t: measure(t[width:]) - measure(t[:width]))


def with_changes(first: Counts, *others: Counts) -> list[list[Estimate]]:
    """The paper's layout: one system's scores, then how each of the others differs."""
    changes = [[change(first, each, measure) for measure in MEASURES.values()] for each in others]
    return [scores(first), *changes]
