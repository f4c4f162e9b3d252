"""Maximum entropy: fitted by scikit-learn, and applied without it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

_SUREST = 1e-4


def fit_logistic(matrix: Any, truths: Sequence[bool], c: float) -> tuple[list[float], float]:
    """The weight of each column of a sparse matrix, and the intercept."""
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    # One blank example of each class, so that a few examples that all agree can be fitted too.
    padded = sparse.vstack([matrix, sparse.csr_matrix((2, matrix.shape[1]))], format="csr")
    model = LogisticRegression(C=c, max_iter=1000).fit(padded, [*truths, False, True])
    return model.coef_[0].tolist(), float(model.intercept_[0])


def sigmoid(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


def logit(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return math.log(chance / (1 - chance))
