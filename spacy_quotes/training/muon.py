"""Muon (Jordan et al., 2024), which steps as far along rare features as along common ones.

PyTorch's own works in bfloat16, which takes longer than the rest of a step on most processors.
"""

from __future__ import annotations

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95
_ADAMS_SIZE = 0.2  # of a step, so that the two can share a rate (Liu et al., 2025)


class Muon:
    def __init__(self, matrices: Iterable[Tensor], decay: float) -> None:
        self._momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}
        self._decay = decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self._momenta.items():
            if (gradient := matrix.grad) is not None:
                ahead = gradient.lerp(momentum.lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)
                size = rate * _ADAMS_SIZE * max(matrix.shape) ** 0.5
                matrix.mul_(1 - rate * self._decay).sub_(orthogonalised(ahead), alpha=size)


def orthogonalised(matrix: Tensor) -> Tensor:
    """With every singular value near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
