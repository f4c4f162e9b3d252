"""How far the encoder's scores are from the labels, or from a wider encoder's."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...tagging.heads import COLUMNS, KEY, QUERY
from ...tagging.words import OPEN
from ..fitting import IMPOSSIBLE
from .targets import UNKNOWN
from .variation import Window

# Heads that have a target on few words count for more.
_WEIGHTS = {"attribution": 1.5, "role": 0.5, "gender": 2.0, "vocative": 4.0, "pointer": 1.5}
_OF_MENTIONS = ("number", "gender", "vocative")  # heads that no stage reads on other words
_TEMPERATURE = 1.5
_VECTOR_WEIGHT = 2.0


def label_losses(scores: Tensor, shard: list[Window]) -> dict[str, Tensor]:
    losses = {head: head_loss(scores, shard, head) for head in COLUMNS}
    by_window = scores.split([len(window.forms) for window in shard])
    losses["pointer"] = torch.stack(list(map(_pointer_loss, by_window, shard))).sum()
    return _weighted(losses)


def head_loss(scores: Tensor, shard: list[Window], head: str) -> Tensor:
    labels = torch.from_numpy(np.concatenate([window.labels[head] for window in shard]))
    return functional.cross_entropy(scores[:, COLUMNS[head]], labels, reduction="sum")


def imitation_losses(
    own: tuple[Tensor, Tensor], wide: tuple[Tensor, Tensor], anchors: Tensor, shard: list[Window]
) -> dict[str, Tensor]:
    """Each encoder gives scores and vectors. `anchors` marks the words that later stages read."""
    losses = {}
    for head, columns in COLUMNS.items():
        rows = anchors if head in _OF_MENTIONS else slice(None)
        losses[head] = _divergence(own[0][rows, columns], wide[0][rows, columns])
    sizes, pointers = [len(window.forms) for window in shard], []
    parts = (each.split(sizes) for each in (own[0], wide[0], anchors))
    for window, own_scores, wide_scores, chosen in zip(shard, *parts, strict=True):
        words = np.flatnonzero(chosen)
        pointers.append(_divergence(*(_links(s, window, words) for s in (own_scores, wide_scores))))
    losses["pointer"] = torch.stack(pointers).sum()
    distances = (own[1] - wide[1]).square().mean(dim=1)
    losses["vectors"] = _VECTOR_WEIGHT * (distances * (0.25 + anchors)).sum()
    return _weighted(losses)


def _weighted(losses: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: _WEIGHTS.get(name, 1.0) * loss for name, loss in losses.items()}


def _divergence(scores: Tensor, wanted: Tensor) -> Tensor:
    own, other = ((each / _TEMPERATURE).log_softmax(dim=1) for each in (scores, wanted))
    return functional.kl_div(own, other, reduction="sum", log_target=True) * _TEMPERATURE**2


def _links(scores: Tensor, window: Window, words: np.ndarray) -> Tensor:
    """Each word's score for "new", then for each word. Only a quote may point forwards."""
    order = torch.arange(len(words))
    is_quote = torch.tensor([window.forms[n] == OPEN for n in words], dtype=torch.bool)
    allowed = (order < order[:, None]) | (is_quote[:, None] & (order != order[:, None]))
    links = scores[words, QUERY] @ scores[words, KEY].T / 4
    return functional.pad(links.masked_fill(~allowed, IMPOSSIBLE), (1, 0))


def _pointer_loss(scores: Tensor, window: Window) -> Tensor:
    """A mention points at an earlier one of its entity, and a quote at any of its speaker."""
    words = np.flatnonzero(window.entities != UNKNOWN)
    entities, links = torch.from_numpy(window.entities[words]), _links(scores, window, words)
    right = (links[:, 1:] > IMPOSSIBLE) & (entities == entities[:, None])
    is_new = ~right.any(dim=1, keepdim=True)
    gold = links.masked_fill(~torch.cat([is_new, right], dim=1), IMPOSSIBLE)
    losses = links.logsumexp(dim=1) - gold.logsumexp(dim=1)
    return (losses if window.all_entities else losses[~is_new[:, 0]]).sum()
