"""Fits and exports the small networks that work on the encoder's vectors."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from ..weights import ENCODER, fingerprint, model_path

logger = logging.getLogger(__name__)

T = TypeVar("T")
Inputs = dict[str, np.ndarray]
IMPOSSIBLE = -1e4


def tensors(inputs: Inputs) -> dict[str, Tensor]:
    made = {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in inputs.items()}
    return {name: each.float() if each.is_floating_point() else each for name, each in made.items()}


def joined(parts: list[Inputs], table: str, indices: tuple[str, ...]) -> Inputs:
    """One batch of several. The inputs in `indices` point at rows of the input `table`."""
    offset = 0
    for part in parts:
        part.update({name: part[name] + offset for name in indices})
        offset += len(part[table])
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def marginal_loss(scores: Tensor, right: Tensor) -> Tensor:
    """Any of several answers may be right. Rows with none are not labelled."""
    losses = scores.logsumexp(-1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(-1)
    return losses[right.any(-1)].sum()


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[T]],
    loss: Callable[[T], Tensor],
    rate: float,
    after_epoch: Callable[[], str],
) -> None:
    """One step for each batch of each epoch, with a rate that warms up and then falls to zero."""
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    steps = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * steps), 1 - step / steps)
    )
    for number, batches in enumerate(epochs, 1):
        network.train()
        for batch in batches:
            optimizer.zero_grad()
            loss(batch).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        network.eval()
        with torch.no_grad():
            logger.info("epoch %d of %d: %s", number, len(epochs), after_epoch())


def export(
    network: nn.Module, example: Inputs, free_axes: Mapping[str, Iterable[int]], path: Path
) -> None:
    """Write ONNX that records the encoder whose vectors it needs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    axes = {name: {axis: f"{name}_{axis}" for axis in own} for name, own in free_axes.items()}
    partial = path.with_suffix(".part")
    with warnings.catch_warnings(
        action="ignore"
    ):  # the tracing exporter warns that it is the old one
        torch.onnx.export(
            network.eval(),
            tuple(tensors(example).values()),
            partial,
            input_names=list(example),
            output_names=["chances"],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(partial, format="protobuf")
    model.ir_version = 8
    onnx.helper.set_model_props(model, {"encoder": fingerprint(model_path(ENCODER))})
    onnx.save(model, partial, format="protobuf")
    partial.replace(path)
