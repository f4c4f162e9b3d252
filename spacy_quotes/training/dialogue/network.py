"""Follows each character along a run of quotes, and lets the characters compete for each quote.

Every mention near a quote sends a message to the characters that it may stand for. Recurrent layers
then carry the evidence from turn to turn, so no rule of turn-taking is written down. Each character
has two scores throughout: as the speaker and as the addressee.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..fitting import IMPOSSIBLE, Arrays

_MEANING, _MESSAGE, _STATE, _ROUNDS = 16, 32, 64, 3
_CERTAIN = 20.0
_BY_GENDER = 8  # further channels of a message, which reach everyone of the mention's gender


class Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Linear(_STATE + 2, _STATE)
        self.leader = nn.Linear(2 * _STATE, _STATE, bias=False)
        self.turns = nn.GRU(_STATE, _STATE // 2, bidirectional=True)
        self.norm = nn.LayerNorm(_STATE)
        self.score = nn.Sequential(
            nn.Linear(_STATE, _STATE // 2), nn.ReLU(), nn.Linear(_STATE // 2, 2)
        )

    def forward(self, states: Tensor, scores: Tensor) -> tuple[Tensor, Tensor]:
        """States are by quote, run, character and channel."""
        chances = scores.softmax(dim=2)
        leader = self.leader((chances.transpose(2, 3) @ states).flatten(2))[:, :, None]
        mixed = torch.relu(self.own(torch.cat([states, 2 * chances], dim=3)) + leader)
        states = self.norm(states + self.turns(mixed.flatten(1, 2))[0].view_as(states))
        return states, self.score(states)


class Dialogue(nn.Module):
    def __init__(self, example: Arrays) -> None:
        super().__init__()
        width = {name: array.shape[-1] for name, array in example.items()}
        self.meaning = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(width["vectors"], _MEANING), nn.Tanh(), nn.Dropout(0.2)
        )
        self.mention = nn.Linear(width["mentions"] + _MEANING, _STATE)
        self.quote = nn.Sequential(nn.Linear(width["quotes"], _STATE), nn.ReLU())
        self.place = nn.Linear(width["places"], _STATE)
        self.quote_for_message = nn.Linear(_STATE, _STATE, bias=False)
        self.message = nn.Sequential(nn.ReLU(), nn.Linear(_STATE, _MESSAGE + _BY_GENDER), nn.ReLU())
        self.context = nn.Linear(_STATE + _MESSAGE, _STATE, bias=False)
        self.evidence = nn.Linear(width["pairs"] + _MESSAGE + _BY_GENDER, _STATE)
        self.start = nn.Sequential(
            nn.ReLU(), nn.Dropout(0.1), nn.Linear(_STATE, _STATE), nn.LayerNorm(_STATE)
        )
        self.first_score = nn.Linear(_STATE, 2)
        self.rounds = nn.ModuleList(Round() for _ in range(_ROUNDS))
        self.no_one = nn.Sequential(
            nn.Linear(2 * _STATE, _STATE // 2), nn.ReLU(), nn.Linear(_STATE // 2, 2)
        )
        self.register_buffer("temperature", torch.ones(()))

    def gather(
        self,
        quotes: Tensor,
        mentions: Tensor,
        vectors: Tensor,
        slots: Tensor,
        places: Tensor,
        belongs: Tensor,
        agrees: Tensor,
        pairs: Tensor,
    ) -> Tensor:
        """The first state of each character at each quote."""
        mentions = self.mention(torch.cat([mentions, self.meaning(vectors)], dim=1))
        quotes = self.quote(quotes)
        heard = (
            nn.functional.embedding(slots, mentions)
            + self.place(places)
            + self.quote_for_message(quotes)[:, None]
        )
        direct, by_gender = (self.message(heard) * places[:, :, :1]).split(
            [_MESSAGE, _BY_GENDER], dim=2
        )
        received = [belongs.transpose(1, 2) @ direct, agrees.transpose(1, 2) @ by_gender / 2]
        context = self.context(torch.cat([quotes, direct.sum(dim=1) / 8], dim=1))
        return self.start(self.evidence(torch.cat([pairs, *received], dim=2)) + context[:, None])

    def compete(self, states: Tensor, masks: Tensor, absent: Tensor) -> Tensor:
        """Scores for no one and then for each character.

        `masks` says who is pinned as the speaker and who is barred. `absent` pads a batch's runs.
        """
        ruled, barred = (nn.functional.pad(_CERTAIN * masks[..., n, None], (0, 1)) for n in (0, 1))
        scores = self.first_score(states) + ruled - barred + absent[..., None] * IMPOSSIBLE
        for each in self.rounds:
            states, change = each(states, scores)
            scores = scores + change
        leaders = (scores.softmax(dim=2).transpose(2, 3) @ states).flatten(2)
        no_one = self.no_one(leaders)[:, :, None] + scores.logsumexp(dim=2, keepdim=True) - 3
        return torch.cat([no_one - ruled.sum(dim=2, keepdim=True), scores], dim=2)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The chances of the speaker and of the addressee."""
        states, masks = self.gather(*inputs)[:, None], inputs[-1][:, None, :, :2]
        scores = self.compete(states, masks, torch.zeros(1))[:, 0]
        chances = (scores / self.get_buffer("temperature")).softmax(dim=1)
        return chances[..., 0], chances[..., 1]
