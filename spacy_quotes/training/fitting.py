"""Fits and exports the small networks that work on the encoder's vectors."""

from __future__ import annotations

import json
import logging
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ..features import Inputs, arrays, column_names
from ..weights import ENCODER, fingerprint, model_path
from .muon import Muon

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arrays = dict[str, np.ndarray]
IMPOSSIBLE = -1e4
_MATRIX = 16  # rows and columns; smaller weights are left to Adam


def tensors(inputs: Arrays) -> dict[str, Tensor]:
    made = {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in inputs.items()}
    return {name: each.float() if each.is_floating_point() else each for name, each in made.items()}


def joined(parts: list[Arrays], table: str, indices: tuple[str, ...]) -> Arrays:
    """One batch of several. The inputs in `indices` point at rows of the input `table`."""
    offset = 0
    for part in parts:
        part.update({name: part[name] + offset for name in indices})
        offset += len(part[table])
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def marginal_loss(scores: Tensor, right: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    """Any of several answers may be right. Rows with none are not labelled."""
    losses = scores.logsumexp(-1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(-1)
    return (losses * weights)[right.any(-1)].sum()


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[T]],
    loss: Callable[[T], Tensor],
    rate: float,
    decay: float,
) -> None:
    """One step for each batch of each epoch, with a rate that warms up and then falls to zero."""
    matrices = {p: None for p in network.parameters() if p.ndim == 2 and min(p.shape) >= _MATRIX}
    others = [each for each in network.parameters() if each not in matrices]
    muon, adam = Muon(matrices, decay), torch.optim.AdamW(others, weight_decay=decay, fused=True)
    steps = sum(map(len, epochs))
    rates = (rate * min((n + 1) / (0.05 * steps), 1 - n / steps) for n in range(steps))
    network.train()
    for number, batches in enumerate(epochs, 1):
        total = 0.0
        for batch in batches:
            network.zero_grad()
            (value := loss(batch)).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            adam.param_groups[0]["lr"] = now = next(rates)
            adam.step()
            muon.step(now)
            total += value.item()
        logger.info("epoch %d of %d: loss %.3f", number, len(epochs), total / len(batches))
    network.eval()


def export(
    network: nn.Module, example: Inputs, free_axes: Mapping[str, Iterable[int]], path: Path
) -> None:
    """Write ONNX that records the names of its features, and the encoder that they came from."""
    path.parent.mkdir(parents=True, exist_ok=True)
    axes = {name: {axis: f"{name}_{axis}" for axis in own} for name, own in free_axes.items()}
    partial = path.with_suffix(".part")
    with warnings.catch_warnings(action="ignore"):  # the tracing exporter says that it is old
        torch.onnx.export(
            network.eval(),
            tuple(tensors(arrays(example)).values()),
            partial,
            input_names=list(example),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(partial, format="protobuf")
    model.ir_version = 8
    about = {
        "encoder": fingerprint(model_path(ENCODER)),
        "columns": json.dumps(column_names(example)),
    }
    onnx.helper.set_model_props(model, about)
    onnx.save(model, partial, format="protobuf")
    partial.replace(path)
