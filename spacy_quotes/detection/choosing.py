"""The detector's three learned choices: a piece's cue, its source, and whether it is a quote.

Each is a softmax over options, whose scores are sums of named features with learned weights.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TypeVar

MODEL = "detector.json"

T = TypeVar("T")
Features = Mapping[str, float]
Weights = Mapping[str, Mapping[str, float]]  # of each choice, by feature


def score(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())


def choose(options: Mapping[T, Features], weights: Mapping[str, float]) -> tuple[T, float]:
    """The best option, and its chance."""
    scores = {option: score(features, weights) for option, features in options.items()}
    best = max(scores, key=scores.__getitem__)
    return best, 1 / sum(math.exp(each - scores[best]) for each in scores.values())


def chance_of(features: Features, weights: Mapping[str, float]) -> float:
    """For a question of yes or no."""
    return (1 + math.tanh(score(features, weights) / 2)) / 2


def log_odds(chance: float) -> float:
    """Of about the size of the other features."""
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance)) / 4
