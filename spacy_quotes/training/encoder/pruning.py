"""Removes attention heads and feed-forward neurons, and refits the rest to do their work."""

from __future__ import annotations

import logging
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batches import Inputs
from .network import Network, set_weights
from .variation import Window

logger = logging.getLogger(__name__)

_NEURON_STEP = 16  # neurons removed at a time, since the int8 kernels work in blocks of so many
_ROUNDS = 4  # what a unit is worth changes as others go, so it is measured again


@torch.no_grad()
def narrow_feed_forward(network: Network, sample: Inputs, width: int) -> None:
    """Keep the neurons that move the output most. This needs no trained heads."""
    states = network.embed(sample)
    for layer in network.stack:
        states = layer.attend(states, sample.lengths)
        active = functional.gelu(layer.expand(states))
        reach = (layer.contract.weight * layer.output_norm.weight[:, None]).norm(dim=0)
        kept = (active.std(dim=0) * reach).topk(width).indices.sort().values
        inputs, wanted = functional.pad(active[:, kept], (0, 1), value=1.0), layer.contract(active)
        ridge = 1e-4 * len(inputs) * torch.eye(width + 1)
        fitted = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ wanted).T
        set_weights(layer.expand, layer.expand.weight[kept], layer.expand.bias[kept])
        set_weights(layer.contract, fitted[:, :-1], fitted[:, -1])
        states = layer.feed_forward(states)


def prune(
    network: Network,
    sample: list[Window],
    losses: Callable[[list[Window]], dict[str, Tensor]],
    heads: int,
    neurons: int,
) -> None:
    """Keep so many heads and neurons in all, in whichever layers the losses need them most."""
    for rounds_left in range(_ROUNDS, 0, -1):
        attention = [_Block(layer.qkv, layer.mix) for layer in network.stack]
        feed_forward = [_Block(layer.expand, layer.contract) for layer in network.stack]
        for window in sample:
            sum(losses([window]).values(), torch.zeros(())).backward()
        network.zero_grad()
        with torch.no_grad():
            _shrink(attention, network.stack[0].head_width, 1, heads, rounds_left)
            _shrink(feed_forward, 1, _NEURON_STEP, neurons, rounds_left)
    shape = [(n.mix.in_features // n.head_width, n.contract.in_features) for n in network.stack]
    logger.info("heads and neurons of each layer: %s", shape)


def _shrink(blocks: list[_Block], width: int, step: int, goal: int, rounds_left: int) -> None:
    """Go one round's share of the way to the goal, `step` units of `width` columns at a time."""
    for block in blocks:
        block.stop_watching()
    count = sum(len(block.kept) for block in blocks) // width
    for _ in range((count - goal) // step // rounds_left):
        costs = {b: b.costs(width).sort() for b in blocks if len(b.kept) > step * width}
        block = min(costs, key=lambda b: float(costs[b].values[:step].sum()))
        units = costs[block].indices[:step]
        block.remove((units[:, None] * width + torch.arange(width)).flatten())
    for block in blocks:
        block.write()


class _Block:
    """The units between two linear maps, pruned as by Optimal Brain Surgeon (Hassibi and Stork,
    1993), with the curvature taken as a product of the second map's inputs' and gradients'."""

    def __init__(self, first: nn.Linear, second: nn.Linear) -> None:
        self._first, self._second = first, second
        self.kept = torch.arange(second.in_features)
        # The bias is one more column, whose input is always 1.
        self._weights = torch.column_stack([second.weight, second.bias]).detach().double()
        self._inputs = torch.zeros(second.in_features + 1, second.in_features + 1)
        self._gradients = torch.zeros(second.out_features, second.out_features)
        self._hook = second.register_forward_hook(self._watch)

    def _watch(self, _: nn.Module, arguments: tuple[Tensor], output: Tensor) -> None:
        def add(gradient: Tensor) -> None:
            self._gradients += gradient.T @ gradient

        inputs = functional.pad(arguments[0].detach(), (0, 1), value=1.0)
        self._inputs += inputs.T @ inputs
        output.register_hook(add)

    def stop_watching(self) -> None:
        self._hook.remove()
        ridge = 1e-3 * self._inputs.diagonal().mean() * torch.eye(len(self._inputs))
        self._inverse = torch.linalg.inv((self._inputs + ridge).double())

    def costs(self, width: int) -> Tensor:
        """How much the loss would grow without each unit, once the others make up for it."""
        units = torch.arange(len(self.kept)).view(-1, width)
        felt = (self._gradients.double() @ self._weights).T[units] @ self._weights.T[units].mT
        inverses = self._inverse[units[:, :, None], units[:, None, :]]
        return torch.linalg.solve(inverses, felt).diagonal(dim1=1, dim2=2).sum(dim=1)

    def remove(self, columns: Tensor) -> None:
        shift = torch.linalg.solve(self._inverse[columns][:, columns], self._inverse[columns])
        rest = torch.ones(len(self._inverse), dtype=torch.bool).index_fill(0, columns, False)
        self._weights = (self._weights - self._weights[:, columns] @ shift)[:, rest]
        self._inverse = (self._inverse - self._inverse[:, columns] @ shift)[rest][:, rest]
        self.kept = self.kept[rest[:-1]]

    def write(self) -> None:
        # In attention, the first map has three rows for each column: query, key and value.
        rows = torch.arange(self._first.out_features).view(-1, self._second.in_features)
        rows = rows[:, self.kept].flatten()
        set_weights(self._first, self._first.weight[rows], self._first.bias[rows])
        set_weights(self._second, self._weights[:, :-1].float(), self._weights[:, -1].float())
