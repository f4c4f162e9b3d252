"""Follows each person along a run of mentions, and lets the people compete for each mention."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..fitting import IMPOSSIBLE, Inputs

_MEANING, _MENTION, _STATE, _ROUNDS = 32, 64, 32, 3
_MESSAGE, _POOLED = 12, 8  # channels from neighbours, and along paths
_PATHS = 2  # the last flows, which carry states; the others carry chances
_FADES = 2, 10  # in mentions
_CERTAIN = 20.0


class Round(nn.Module):
    def __init__(self, flows: int) -> None:
        super().__init__()
        heard = 1 + _MESSAGE + flows - _PATHS + _PATHS * _POOLED
        self.pooled = nn.Linear(_STATE, _POOLED)
        self.own = nn.Linear(_STATE + heard, _STATE)
        self.leader = nn.Linear(_STATE, _STATE, bias=False)
        self.along = nn.Linear(_STATE, _STATE)
        self.norm = nn.LayerNorm(_STATE)
        self.score = nn.Sequential(nn.Linear(_STATE, _STATE), nn.ReLU(), nn.Linear(_STATE, 1))

    def forward(
        self,
        states: Tensor,
        chances: Tensor,
        messages: Tensor,
        neighbours: Tensor,
        flows: Tensor,
        fades: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """States are by run, mention, person and channel."""
        nearby = functional.embedding(neighbours, chances.flatten(0, 1)).transpose(2, 3) @ messages
        tied = (flows[:, :-_PATHS] @ chances[:, None]).permute(0, 2, 3, 1)
        on_path = _carry(flows[:, -_PATHS:], self.pooled(states)[:, None])
        leader = self.leader(chances[:, :, None] @ states)
        heard = torch.cat([states, 2 * chances[..., None], nearby, tied, on_path / 2], dim=3)
        mixed = torch.relu(self.own(heard) + leader)
        parts = mixed.unflatten(3, (-1, _POOLED)).permute(0, 3, 1, 2, 4)
        along = self.along(_carry(fades, parts))
        states = self.norm(states + mixed + along)
        return states, self.score(states)[..., 0]


def _carry(flows: Tensor, states: Tensor) -> Tensor:
    """What each mention gathers of each person's states along each flow, side by side."""
    carried = flows @ states.flatten(3)
    return carried.unflatten(3, (-1, _POOLED)).permute(0, 2, 3, 1, 4).flatten(3)


def _fades(length: int) -> Tensor:
    """Flows from earlier and later mentions that fade with distance. They do as well as a recurrent
    layer, in a third of the time."""
    place = torch.arange(length).float()
    gap = place[:, None] - place
    sides = (gap > 0, gap < 0)
    return torch.stack([side * torch.exp(-gap.abs() / n) * 2 / n for n in _FADES for side in sides])


class Tracker(nn.Module):
    def __init__(self, example: Inputs) -> None:
        super().__init__()
        self.example = example
        width = {name: array.shape[-1] for name, array in example.items()}
        self.meaning = nn.Sequential(
            nn.Dropout(0.2), nn.Linear(width["vectors"], _MEANING), nn.Tanh(), nn.Dropout(0.1)
        )
        self.mention = nn.Sequential(nn.Linear(_MEANING + width["features"], _MENTION), nn.ReLU())
        self.as_hearer, self.as_neighbour = (nn.Linear(_MENTION, n * _STATE) for n in (3, 2))
        self.pair = nn.Linear(width["pairs"], _STATE)
        self.places = nn.Parameter(torch.zeros(width["neighbours"], _STATE))
        self.message = nn.Sequential(nn.ReLU(), nn.Linear(_STATE, _MESSAGE))
        self.cell = nn.Linear(width["cells"] + 1, _STATE)
        self.start = nn.Sequential(nn.ReLU(), nn.Linear(_STATE, _STATE), nn.LayerNorm(_STATE))
        self.rounds = nn.ModuleList(Round(example["flows"].shape[1]) for _ in range(_ROUNDS))
        self.someone_else = nn.Sequential(
            nn.Linear(_MENTION + 1, _STATE), nn.ReLU(), nn.Linear(_STATE, 1)
        )

    def scores(
        self,
        vectors: Tensor,
        features: Tensor,
        cells: Tensor,
        pairs: Tensor,
        neighbours: Tensor,
        flows: Tensor,
        settled: Tensor,
    ) -> list[Tensor]:
        """After each round, for someone else and then for each person."""
        mentions = self.mention(torch.cat([self.meaning(vectors), features], dim=2))
        bias, query, context = self.as_hearer(mentions)[:, :, None].split(_STATE, dim=3)
        others = functional.embedding(neighbours, self.as_neighbour(mentions).flatten(0, 1))
        other_bias, key = others.split(_STATE, dim=3)
        messages = self.message(bias + other_bias + query * key + self.pair(pairs) + self.places)
        messages = messages * pairs[..., :1]

        # The earlier passes' chances are the start, so there is only their correction to learn.
        prior = torch.log(cells[..., 0] + 0.01)
        rest = torch.log(torch.relu(1 - cells[..., 0].sum(dim=2, keepdim=True)) + 0.01)
        other = self.someone_else(torch.cat([mentions, rest / 3], dim=2)) + 0.7 * rest
        states = self.start(self.cell(torch.cat([cells, prior[..., None] / 3], dim=3)) + context)
        ruled = _CERTAIN * torch.relu(settled) + IMPOSSIBLE * torch.relu(-settled)
        scores = [torch.cat([other, 0.7 * prior + ruled], dim=2)]
        fades = _fades(vectors.shape[1])
        for each in self.rounds:
            chances = scores[-1].softmax(dim=2)[..., 1:]
            states, change = each(states, chances, messages, neighbours, flows, fades)
            scores.append(scores[-1] + functional.pad(change, (1, 0)))
        return scores[1:]

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.scores(*inputs)[-1].softmax(dim=2)
