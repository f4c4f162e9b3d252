"""Says who each mention of a run is: one of the people on offer, or someone else.

Each mention points to an antecedent, straight to a person or to no one, and chances flow along the
pointers. Then each person is followed through the run in both directions, and the people compete
for each mention.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..fitting import IMPOSSIBLE, Arrays

_MEANING, _MENTION, _PAIR, _STATE, _ROUNDS = 16, 96, 48, 32, 2
_MESSAGE, _POOLED = 5, 8  # channels along pairs, and along paths
_FADES = 2, 10  # in mentions
_DOUBLINGS = 7  # cover the longest path in a run


class Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pooled = nn.Linear(_STATE, _POOLED)
        self.own = nn.Linear(_STATE + 1 + 2 * (_MESSAGE + 2) + 2 * _POOLED, _STATE)
        self.leader = nn.Linear(_STATE, _STATE, bias=False)
        self.along = nn.Linear(_STATE, _STATE)
        self.norm = nn.LayerNorm(_STATE)
        self.score = nn.Sequential(nn.Linear(_STATE, _STATE), nn.ReLU(), nn.Linear(_STATE, 1))

    def forward(
        self, states: Tensor, chances: Tensor, messages: Tensor, paths: Tensor, fades: Tensor
    ) -> tuple[Tensor, Tensor]:
        """States are by run, mention, person and channel."""
        heard = [each @ chances[:, None] for each in (messages, messages.transpose(2, 3))]
        tied = torch.cat(heard, dim=1).permute(0, 2, 3, 1)
        on_path = _carry(paths, self.pooled(states)[:, None])
        leader = self.leader(chances[:, :, None] @ states)
        known = torch.cat([states, 2 * chances[..., None], tied, on_path / 2], dim=3)
        mixed = torch.relu(self.own(known) + leader)
        parts = mixed.unflatten(3, (-1, _POOLED)).permute(0, 3, 1, 2, 4)
        states = self.norm(states + mixed + self.along(_carry(fades, parts)))
        return states, self.score(states)[..., 0]


def _carry(flows: Tensor, states: Tensor) -> Tensor:
    """What each mention gathers of each person's states along each flow, side by side."""
    carried = flows @ states.flatten(3)
    return carried.unflatten(3, (-1, _POOLED)).permute(0, 2, 3, 1, 4).flatten(3)


def _fades(gaps: Tensor) -> Tensor:
    """Flows from earlier and later mentions that fade with distance. They do as well as a recurrent
    layer, in a third of the time."""
    sides = (gaps > 0, gaps < 0)
    return torch.stack(
        [side * torch.exp(-gaps.abs() / n) * 2 / n for n in _FADES for side in sides]
    )


class Coreference(nn.Module):
    def __init__(self, example: Arrays) -> None:
        super().__init__()
        width = {name: array.shape[-1] for name, array in example.items()}
        # Narrow and noisy, or it would learn the training texts by heart from their vectors.
        self.meaning = nn.Sequential(
            nn.Dropout(0.5), nn.Linear(width["vectors"], _MEANING), nn.Tanh(), nn.Dropout(0.25)
        )
        self.mention = nn.Sequential(nn.Linear(_MEANING + width["mentions"], _MENTION), nn.ReLU())
        self.as_anaphor = nn.Linear(_MENTION, 3 * _PAIR)
        self.as_antecedent = nn.Linear(_MENTION, 2 * _PAIR)
        self.pair = nn.Linear(width["pairs"], _PAIR)
        self.link = nn.Sequential(
            nn.ReLU(), nn.Linear(_PAIR, _STATE), nn.ReLU(), nn.Linear(_STATE, 1 + _MESSAGE)
        )
        self.for_cells = nn.Linear(_MENTION, 2 * _PAIR)
        self.cell = nn.Linear(width["cells"], _PAIR)
        self.start = nn.Sequential(nn.ReLU(), nn.Linear(_PAIR, _STATE), nn.LayerNorm(_STATE))
        self.direct = nn.Linear(_STATE, 1)
        self.no_one = nn.Sequential(nn.Linear(_MENTION, _STATE), nn.ReLU(), nn.Linear(_STATE, 2))
        self.prior = nn.Linear(2, _STATE, bias=False)
        self.rounds = nn.ModuleList(Round() for _ in range(_ROUNDS))

    def scores(
        self,
        vectors: Tensor,
        mentions: Tensor,
        antecedents: Tensor,
        pairs: Tensor,
        cells: Tensor,
        allowed: Tensor,
        given: Tensor,
    ) -> tuple[Tensor, list[Tensor]]:
        """Scores of what each mention points to: no one, each person and each antecedent. Then
        scores of who it is, before the rounds and after each: someone else, and each person."""
        mentions = self.mention(torch.cat([self.meaning(vectors), mentions], dim=2))
        runs, length = mentions.shape[:2]
        bias, query, gate = self.as_anaphor(mentions)[:, :, None].split(_PAIR, dim=3)
        rows = antecedents + length * torch.arange(runs)[:, None, None]
        others = functional.embedding(rows, self.as_antecedent(mentions).flatten(0, 1))
        other_bias, key = others.split(_PAIR, dim=3)
        # A gate lets a pronoun and a description weigh the same features differently.
        linked = self.link(bias + other_bias + query * key + (1 + gate) * self.pair(pairs))
        bias, gate = self.for_cells(mentions)[:, :, None].split(_PAIR, dim=3)
        states = self.start(bias + (1 + gate) * self.cell(cells))

        present, barred = pairs[..., :1], (1 - allowed) * IMPOSSIBLE
        new, someone_else = self.no_one(mentions).split(1, dim=2)
        direct = torch.cat([new, self.direct(states)[..., 0]], dim=2) + barred
        by_link = linked[..., 0] + (1 - present[..., 0] * allowed[..., :1]) * IMPOSSIBLE
        pointers = torch.cat([direct, by_link], dim=2)
        is_open = 1 - given.sum(dim=2, keepdim=True).round()
        pointed, people = pointers.softmax(dim=2) * is_open, allowed.shape[2]

        # By run, channel, mention and antecedent. The first channel has the pointers' chances,
        # and the second marks an owner.
        sent = torch.cat(
            [pointed[..., people:, None], pairs[..., 1:2], linked[..., 1:] * present], dim=3
        )
        sent = sent.permute(0, 3, 1, 2)
        messages = sent.new_zeros(runs, 2 + _MESSAGE, length, length)
        messages = messages.scatter(3, antecedents[:, None].expand_as(sent), sent)
        place = torch.arange(length).float()
        gaps = place[:, None] - place
        paths = self._paths(messages[:, 0], (gaps == 0).float())
        flowed = paths @ (pointed[..., :people] + given)
        prior = torch.log(flowed + 0.003)

        paths = torch.stack([paths, paths.transpose(1, 2)], dim=1).detach()
        paths = paths / paths.sum(dim=3, keepdim=True).sqrt()
        states = states + self.prior(torch.stack([prior / 3, flowed], dim=3)[:, :, 1:])
        scores, fades = [prior + barred], _fades(gaps)
        last = 0.8 * prior + barred + functional.pad(someone_else, (0, people - 1))
        for each in self.rounds:
            chances = (scores[-1].softmax(dim=2) * is_open + given)[..., 1:]
            states, change = each(states, chances, messages, paths, fades)
            last = last + functional.pad(change, (1, 0))
            # "Her agent" is not "her", whoever that turns out to be.
            owner = messages[:, 1] @ (last.softmax(dim=2) * is_open + given)[..., 1:]
            scores.append(last + functional.pad(torch.log(1.001 - owner), (1, 0)))
        return pointers, scores

    def _paths(self, links: Tensor, identity: Tensor) -> Tensor:
        """The chance that each mention's pointers lead through each other mention."""
        if self.training:  # faster, but ONNX has no such operator
            return torch.linalg.solve_triangular(identity - links, identity, upper=False)
        paths = identity + links
        for _ in range(_DOUBLINGS - 1):
            links = links @ links
            paths = paths + paths @ links
        return paths

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Who each mention is, and what it points to: no one, and then each antecedent."""
        pointers, scores = self.scores(*inputs)
        given = inputs[-1]
        who = scores[-1].softmax(dim=2) * (1 - given.sum(dim=2, keepdim=True).round()) + given
        links = torch.cat([pointers[..., :1], pointers[..., given.shape[2] :]], dim=2)
        return who, links.softmax(dim=2)
