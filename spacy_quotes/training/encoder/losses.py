"""How far the encoder's scores are from the labels, or from a wider encoder's."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...tagging.heads import COLUMNS, KEY, LINK_KEYS, LINK_QUERIES, LINKS, QUERY
from ...tagging.words import OPEN
from ..fitting import IMPOSSIBLE, marginal_loss
from .targets import UNKNOWN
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
_SHOWN_BY_CHAINS = ("name", "description", "gender")
_TEMPERATURE = 1.5
_OVERRULED = 10.0  # in log odds
_VECTOR_WEIGHT, _CHAIN_WEIGHT = 1.0, 2.0


def label_losses(scores: Tensor, shard: list[Window]) -> dict[str, Tensor]:
    losses = {head: head_loss(scores, shard, head) for head in COLUMNS}
    by_window = scores.split([len(window.forms) for window in shard])
    losses["pointer"] = torch.stack(list(map(_pointer_loss, by_window, shard))).sum()
    return _weighted(losses | _link_losses(scores, shard))


def _link_losses(scores: Tensor, shard: list[Window]) -> dict[str, Tensor]:
    parts = list(zip(scores.split([len(window.forms) for window in shard]), shard, strict=True))
    return {link: torch.stack([_link_loss(*part, link) for part in parts]).sum() for link in LINKS}


def _link_loss(scores: Tensor, window: Window, link: str) -> Tensor:
    """A word points at any word of its target, or at nothing if that is not in the window."""
    wants, spans = (torch.from_numpy(window.labels[f"{side} {link}"]) for side in ("wants", "is"))
    asking = wants != UNKNOWN
    links = functional.pad(
        scores[asking, LINK_QUERIES[link]] @ scores[:, LINK_KEYS[link]].T, (1, 0)
    )
    right = wants[asking, None] == spans
    return marginal_loss(links, torch.cat([~right.any(dim=1, keepdim=True), right], dim=1))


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
        wanted = _corrected(wide[0][:, columns], shard, head)
        losses[head] = _divergence(own[0][rows, columns], wanted[rows])
    sizes = [len(window.forms) for window in shard]
    parts = (each.split(sizes) for each in (own[0], wide[0], anchors))
    losses["pointer"] = torch.stack(list(map(_pointer_divergence, shard, *parts))).sum()
    distances = (own[1] - wide[1]).square().mean(dim=1)
    losses["vectors"] = _VECTOR_WEIGHT * (distances * (0.25 + anchors)).sum()
    return _weighted(losses | _link_losses(own[0], shard))


def _corrected(scores: Tensor, shard: list[Window], head: str) -> Tensor:
    """The scores, overruled by what a text's chains show."""
    if head not in _SHOWN_BY_CHAINS:
        return scores
    rows = (np.where(w.all_entities, w.labels[head], UNKNOWN) for w in shard)
    labels = torch.from_numpy(np.concatenate(list(rows)))[:, None]
    is_right = labels == torch.arange(scores.shape[1])
    lag = scores.max(dim=1, keepdim=True).values - scores
    return scores + is_right * (lag + _OVERRULED / 2) * (lag > 0)


def _pointer_divergence(window: Window, own: Tensor, wide: Tensor, anchors: Tensor) -> Tensor:
    words = np.flatnonzero(anchors.numpy() | (window.entities != UNKNOWN))
    links, wanted = _links(own, window, words), _links(wide, window, words)
    if not window.all_entities:
        return _divergence(links, wanted)
    entities = torch.from_numpy(window.entities[words])
    judged = (entities != UNKNOWN) & (entities[:, None] != UNKNOWN) & (wanted[:, 1:] > IMPOSSIBLE)
    right = judged & (entities == entities[:, None])
    is_old, is_judged = right.any(dim=1, keepdim=True), (entities != UNKNOWN)[:, None]
    is_right = torch.cat([is_judged & ~is_old, right], dim=1)
    is_wrong = torch.cat([is_old, judged & ~right], dim=1)
    wanted = wanted - _OVERRULED * (is_wrong * 1.0 + (is_judged & ~is_right) * 0.5)
    return _CHAIN_WEIGHT * _divergence(links, wanted)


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
