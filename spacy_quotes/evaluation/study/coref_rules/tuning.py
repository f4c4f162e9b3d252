"""Tunes `salience_coref` on the training documents."""

from __future__ import annotations

from functools import cache

import numpy as np

from ....factories.resolvers import SALIENCE_DEFAULTS
from ....papers.resolvers.salience.heuristics import HEURISTICS
from ....papers.resolvers.salience.settings import Settings
from ..tables import Cell, Table, bootstrap
from .optimiser import Point, optimise
from .samples import Corpora
from .scoring import change, count_solver, mean_f

# A plain guess, which owes nothing to the shipped defaults.
START: Point = {
    "rules": ("gender", "number", "semantics"),
    "recall_names": True,
    "heuristic": "h4",
    "h4_share": 0.5,
    "indefinite_creates": False,
    "definite_attaches": False,
    "creation_activation": 1.0,
    "name_activation": 1.0,
    "description_activation": 1.0,
    "pronoun_activation": 1.0,
    "word_decay": 0.01,
    "sentence_decay": 0.5,
    "paragraph_decay": 0.25,
    "buffer_size": 20,
}
_ACTIVATIONS = (0.0, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_DECAYS = (0.0, 0.1, 0.25, 0.5, 0.75, 0.9)
_NUMBERS = {
    **{name: _ACTIVATIONS for name in START if name.endswith("_activation")},
    "word_decay": (0.0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2),
    "sentence_decay": _DECAYS,
    "paragraph_decay": _DECAYS,
    "buffer_size": (10, 20, 30),  # the paper's range
}
_CHOICES: dict[str, tuple] = {
    "heuristic": tuple(HEURISTICS),
    "h4_share": (0.25, 0.5, 0.7, 0.8, 0.9, 1.0),
    "indefinite_creates": (False, True),
    "definite_attaches": (False, True),
}


def tune(train: Corpora) -> dict[str, Point]:
    """The settings at the start, with the paper's numbers tuned, and with all tuned."""

    @cache
    def mean_score(settings: Settings) -> float:
        totals = (count_solver(samples, settings).sum(axis=0) for samples in train.values())
        return float(np.mean([mean_f(each) for each in totals]))

    def score(point: Point) -> float:
        return mean_score(Settings(**point))

    numbers = optimise(score, START, _NUMBERS)
    # The share has no effect once H4 is dropped, so it is tuned before H4 meets its rivals.
    share = optimise(score, numbers, {"h4_share": _CHOICES["h4_share"]})
    everything = optimise(score, share, {**_NUMBERS, **_CHOICES})
    return {"Start": START, "Numbers tuned": numbers, "All tuned": everything}


def settings_table(stages: dict[str, Point]) -> Table:
    points = [*stages.values(), SALIENCE_DEFAULTS]
    return Table(
        "salience_settings",
        "The optimiser's settings",
        "Tuned on train, for the mean of the three F measures over its corpora: first the "
        "numbers that the paper lists, then the heuristic and the two switches as well.",
        ["Setting", *stages, "Shipped default"],
        [[name, *(str(each[name]).lower() for each in points)] for name in _CHOICES | _NUMBERS],
    )


def gains_table(stages: dict[str, Point], splits: dict[str, Corpora]) -> Table:
    rows: list[list[Cell]] = []
    for split, corpora in splits.items():
        for corpus, samples in corpora.items():
            start, *tuned = (count_solver(samples, Settings(**each)) for each in stages.values())
            gains = [change(start, each, mean_f) for each in tuned]
            rows.append([corpus, split, bootstrap(start, mean_f), *gains])
    return Table(
        "salience_gains",
        "What the optimiser gains",
        "The mean of the three F measures at the start, and the gain over it. The paper reports "
        "a gain of at most 1 to 2% from tuning its numbers.",
        ["Corpus", "Split", *stages],
        rows,
    )
