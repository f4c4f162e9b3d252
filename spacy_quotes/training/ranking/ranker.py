"""Scores each antecedent of an anaphor, and the choice of none."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from ..fitting import IMPOSSIBLE, Inputs


class Ranker(nn.Module):
    def __init__(self, example: Inputs, small: bool = False) -> None:
        super().__init__()
        self.example = example
        meaning, mention, self.width = (12, 32, 32) if small else (48, 96, 64)
        pair = self.width
        vector, features, pairs = (
            example[name].shape[-1] for name in ("vectors", "features", "pairs")
        )
        self.meaning = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(vector, meaning), nn.Tanh(), nn.Dropout(0.15)
        )
        self.mention = nn.Sequential(nn.Linear(meaning + features, mention), nn.ReLU())
        self.as_anaphor = nn.Linear(mention, 3 * pair)
        self.as_antecedent = nn.Linear(mention, 2 * pair)
        self.pair = nn.Linear(pairs, pair)
        self.link = nn.Sequential(
            nn.ReLU(), nn.Linear(pair, pair // 2), nn.ReLU(), nn.Linear(pair // 2, 1)
        )
        self.new = nn.Sequential(nn.Linear(mention, pair), nn.ReLU(), nn.Linear(pair, 1))

    def scores(
        self,
        vectors: Tensor,
        features: Tensor,
        anaphors: Tensor,
        antecedents: Tensor,
        pairs: Tensor,
        present: Tensor,
    ) -> Tensor:
        mentions = self.mention(torch.cat([self.meaning(vectors), features], dim=1))
        bias, query, gate = self.as_anaphor(mentions[anaphors])[:, None].split(self.width, dim=2)
        other_bias, key = nn.functional.embedding(antecedents, self.as_antecedent(mentions)).split(
            self.width, dim=2
        )
        # The gate lets a pronoun and a description weigh distance differently.
        links = self.link(bias + other_bias + query * key + (1 + gate) * self.pair(pairs))[:, :, 0]
        return torch.cat(
            [self.new(mentions[anaphors]), links.masked_fill(~present, IMPOSSIBLE)], dim=1
        )

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.scores(**dict(zip(self.example, inputs, strict=True))).softmax(dim=1)
