"""The `ranking_coref` component."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from ...mentions.mention import Mentions
from ...weights import session
from ..resolver import Chain, Resolver
from .features import Features
from .linking import Chances, Links, Network, likeliest
from .problem import Problem
from .strays import Strays

ANTECEDENT_MODEL, STRAY_MODEL = "antecedents.onnx", "strays.onnx"
_BATCH = 256  # strays
_OFTEN = 4
_DWELT_ON, _EPITHET = 0.25, 4.0  # weights of staying unnamed


class RankingCoref(Resolver):
    """Ranks each mention's antecedents, and then each unnamed chain's possible owners."""

    def resolve(self, mentions: Mentions) -> list[Chain]:
        return rank(mentions)


def rank(mentions: Mentions) -> list[Chain]:
    if not mentions.all:
        return []
    links = Links(Features(Problem(mentions)), _network(ANTECEDENT_MODEL))
    return gather(links, adopt(Strays(links), _network(STRAY_MODEL)))


def _network(name: str) -> Network:
    return lambda inputs: session(name).run(None, inputs)[0]


def adopt(strays: Strays, network: Network) -> dict[int, Chances]:
    """For each stray, the chance that it is each chain, itself included."""
    offers = {}
    rows = np.flatnonzero(strays.hosts[:, 0] >= 0)
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        chains = np.column_stack([strays.strays[batch], strays.hosts[batch]])
        for own_stray, own, chances in zip(
            chains[:, 0],
            strays.numbers[chains].tolist(),
            network(strays.inputs(batch)).tolist(),
            strict=True,
        ):
            chances[0] *= _staying(strays, own_stray)
            chances = [chance / sum(chances) for chance in chances]
            offers[own[0]] = {
                n: chance for n, chance in zip(own, chances, strict=True) if chance > 0
            }
    adopted: dict[int, Chances] = {}
    # A stray's hosts are larger than it, so they are placed first.
    for stray in sorted(strays.strays.tolist(), key=lambda n: (-strays.size[n], n)):
        if (number := int(strays.numbers[stray])) in offers:
            adopted[number] = _spread(offers[number], adopted)
    return adopted


def _staying(strays: Strays, stray: int) -> float:
    """Whoever gets many pronouns is nearly always named somewhere. But a description that tags
    much speech serves as a name, and giving all that speech to the wrong person is worse."""
    if strays.tags[stray] >= _OFTEN:
        return _EPITHET
    return _DWELT_ON if strays.pronouns[stray] >= _OFTEN else 1.0


def _spread(chances: Chances, adopted: dict[int, Chances]) -> Chances:
    spread: Chances = defaultdict(float)
    for chain, chance in chances.items():
        for host, share in adopted.get(chain, {chain: 1.0}).items():
            spread[host] += chance * share
    return likeliest(spread)


def gather(links: Links, adopted: dict[int, Chances]) -> list[Chain]:
    """The chains. How sure each mention's place is, is left in the mentions."""
    mentions = links.problem.mentions
    chains: dict[int, Chain] = defaultdict(list)
    for mention, chances in zip(mentions.all, links.chances, strict=True):
        chain = next(iter(chances))
        chains[next(iter(adopted.get(chain, chances)))].append(mention)
    for mention, chances in zip(mentions.all, links.chances, strict=True):
        spread = chances if adopted.keys().isdisjoint(chances) else _spread(chances, adopted)
        if min(spread.values()) < 1:
            mentions.chances[mention.index] = [
                (chains[n][0], p) for n, p in spread.items() if n in chains
            ]
    return list(chains.values())
