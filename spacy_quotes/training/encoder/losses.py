"""How far the encoder's scores are from the labels, or from a wider encoder's."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...tagging.encoder import find_anchors
from ...tagging.heads import COLUMNS, KEY, LINK_KEYS, LINK_QUERIES, LINKS, QUERY
from ...tagging.words import OPEN
from ..fitting import IMPOSSIBLE, marginal_loss
from .rows import COMPLETE, ENTITY, UNKNOWN
from .variation import Window

# Heads that have a target on few words count for more.
_WEIGHTS = {
    "attribution": 1.5,
    "name": 1.5,
    "job": 4.0,
    "role": 0.5,
    "gender": 2.0,
    "vocative": 4.0,
    "pointer": 2.0,
    "cue": 0.25,
    "source": 0.25,
    "holder": 2.0,
}
_OF_MENTIONS = ("number", "gender", "vocative")  # heads that no stage reads on other words
_TEMPERATURE = 1.5


def label_losses(scores: Tensor, shard: list[Window]) -> dict[str, Tensor]:
    losses = {head: _head_loss(scores, shard, head) for head in COLUMNS}
    by_window = scores.split([len(window.forms) for window in shard])
    losses["pointer"] = torch.stack(list(map(_pointer_loss, by_window, shard))).sum()
    return _weighted(losses | _link_losses(scores, shard))


def _link_losses(scores: Tensor, shard: list[Window]) -> dict[str, Tensor]:
    parts = list(zip(scores.split([len(window.forms) for window in shard]), shard, strict=True))
    return {link: torch.stack([_link_loss(*part, link) for part in parts]).sum() for link in LINKS}


def _link_loss(scores: Tensor, window: Window, link: str) -> Tensor:
    """A word points at any word of its target, or at nothing if that is not in the window."""
    wants, spans = (torch.as_tensor(window.labels[f"{side} {link}"]) for side in ("wants", "is"))
    asking = wants != UNKNOWN
    links = functional.pad(
        scores[asking, LINK_QUERIES[link]] @ scores[:, LINK_KEYS[link]].T, (1, 0)
    )
    right = wants[asking, None] == spans
    return marginal_loss(links, torch.cat([~right.any(dim=1, keepdim=True), right], dim=1))


def _head_loss(scores: Tensor, shard: list[Window], head: str) -> Tensor:
    labels = torch.as_tensor(np.concatenate([window.labels[head] for window in shard]))
    return functional.cross_entropy(scores[:, COLUMNS[head]], labels, reduction="sum")


def imitation_losses(
    own: tuple[Tensor, Tensor], wide: tuple[Tensor, Tensor], shard: list[Window]
) -> dict[str, Tensor]:
    """Each encoder gives scores and vectors."""
    forms = [form for window in shard for form in window.forms]
    anchors = torch.as_tensor(find_anchors(forms, wide[0].cpu().numpy()))  # what later stages read
    losses = {}
    for head, columns in COLUMNS.items():
        rows = anchors if head in _OF_MENTIONS else slice(None)
        losses[head] = _divergence(own[0][rows, columns], wide[0][rows, columns])
    by_window = (each.split([len(w.forms) for w in shard]) for each in (own[0], wide[0], anchors))
    losses["pointer"] = torch.zeros(())
    for window, mine, other, chosen in zip(shard, *by_window, strict=True):
        words = np.flatnonzero(chosen.tolist())
        losses["pointer"] += _divergence(_links(mine, window, words), _links(other, window, words))
    if own[1].shape == wide[1].shape:
        losses["vectors"] = ((own[1] - wide[1]).square().mean(dim=1) * (0.25 + anchors)).sum()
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
    words = np.flatnonzero(window.labels[ENTITY] != UNKNOWN)
    entities, complete = (torch.as_tensor(window.labels[row][words]) for row in (ENTITY, COMPLETE))
    links = _links(scores, window, words)
    right = (links[:, 1:] > IMPOSSIBLE) & (entities == entities[:, None])
    is_new = ~right.any(dim=1, keepdim=True)
    gold = links.masked_fill(~torch.cat([is_new, right], dim=1), IMPOSSIBLE)
    losses = links.logsumexp(dim=1) - gold.logsumexp(dim=1)
    return losses[(complete == 1) | ~is_new[:, 0]].sum()
