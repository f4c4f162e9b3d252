"""Narrows the feed-forward blocks before fine-tuning, since they cost most of the time."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from .network import Layer, Network


def prune(network: Network, ids: Tensor, flags: Tensor, lengths: list[int], width: int) -> None:
    """Keep the neurons that move the output most on a sample, and refit them to do all the work."""
    states = network.embed(ids, flags, lengths)
    for layer in network.stack:
        states = layer.attend(states, lengths)
        _narrow(layer, states, width)
        states = layer.feed_forward(states)


def _narrow(layer: Layer, states: Tensor, width: int) -> None:
    active = functional.gelu(layer.expand(states))
    wanted = layer.contract(active)
    effect = active.std(dim=0) * (layer.contract.weight * layer.output_norm.weight[:, None]).norm(
        dim=0
    )
    kept = effect.topk(width).indices.sort().values
    inputs = functional.pad(active[:, kept], (0, 1), value=1.0)
    ridge = 1e-4 * len(inputs) * torch.eye(width + 1)
    fitted = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ wanted).T
    _set(layer.expand, layer.expand.weight[kept], layer.expand.bias[kept])
    _set(layer.contract, fitted[:, :-1], fitted[:, -1])


def _set(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.weight, linear.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias.contiguous())
    linear.out_features, linear.in_features = weight.shape
