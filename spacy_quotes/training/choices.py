"""Fits a softmax over options that are described by named features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

Option = tuple[Mapping[str, float], bool]  # its features, and whether it is right


def fit_choice(choices: Sequence[Sequence[Option]], decay: float = 0.3) -> dict[str, float]:
    """The weight of each feature. Choices without a right option teach nothing."""
    choices = [options for options in choices if any(right for _, right in options)]
    if not choices:
        raise ValueError("There is nothing to learn from. Are any texts held out?")
    names = DictVectorizer()
    matrix = names.fit_transform(features for options in choices for features, _ in options)
    right = np.array([is_right for options in choices for _, is_right in options])
    group = np.repeat(np.arange(len(choices)), [len(options) for options in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(matrix @ weights, -60, 60))
        total, good = np.bincount(group, odds), np.bincount(group, odds * right)
        gradient = matrix.T @ (odds / total[group] - odds * right / good[group])
        return np.log(
            total / good
        ).sum() + decay * weights @ weights / 2, gradient + decay * weights

    fitted = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(names.feature_names_, fitted.round(3).tolist(), strict=True))


def either(features: Mapping[str, float], holds: bool) -> list[Option]:
    """A question of yes or no as a choice."""
    return [(features, holds), ({}, not holds)]
