"""The second pass: each chain without a name may join another."""

from __future__ import annotations

import numpy as np

from .chances import Chances, Network, chosen, likeliest
from .stray_features import StrayFeatures

_BATCH = 256  # strays
# A description that tags so much speech serves as a name. Giving all that speech to the wrong
# person is worse than leaving it apart, so staying counts for more.
_EPITHET_TAGS, _EPITHET_WEIGHT = 4, 4.0


def adopt(features: StrayFeatures, network: Network) -> list[Chances]:
    """Each mention's chances, once its chain's are spread over the hosts."""
    strays, offers = features.strays, _offers(features, network)
    adopted: dict[int, Chances] = {}
    # A stray's hosts are larger than it, so they are placed first.
    for stray in sorted(offers, key=lambda n: (-strays.size[n], n)):
        adopted[int(strays.numbers[stray])] = _spread(offers[stray], adopted)
    return [
        own if adopted.keys().isdisjoint(own) else _spread(own, adopted, together=True)
        for own in strays.links.chances
    ]


def _offers(features: StrayFeatures, network: Network) -> dict[int, Chances]:
    """For each stray that has hosts, the chance that it is each of them, or itself."""
    strays, offers = features.strays, {}
    rows = np.flatnonzero(strays.hosts[:, 0] >= 0)
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        own, chances = strays.strays[batch], network(features.inputs(batch))
        chances[:, 0] *= np.where(strays.tags[own] >= _EPITHET_TAGS, _EPITHET_WEIGHT, 1)
        chances /= chances.sum(axis=1, keepdims=True)
        chains = strays.numbers[np.column_stack([own, strays.hosts[batch]])]
        for stray, *row in zip(own.tolist(), chains.tolist(), chances.tolist(), strict=True):
            offers[stray] = {chain: p for chain, p in zip(*row, strict=True) if p > 0}
    return offers


def _spread(chances: Chances, adopted: dict[int, Chances], together: bool = False) -> Chances:
    """With `together`, the choice is the chosen chain's own, so that a chain moves as a whole."""
    spread: Chances = {}
    for chain, chance in chances.items():
        for host, share in adopted.get(chain, {chain: 1.0}).items():
            spread[host] = spread.get(host, 0) + chance * share
    choice = chosen(adopted.get(chosen(chances), chances)) if together else None
    return likeliest(spread, choice)
