"""The `ranking_coref` component."""

from __future__ import annotations

from collections import defaultdict

from ...mentions.mention import Mentions
from ...weights import model_path, session
from ..resolver import Chain, Resolver
from .adoption import adopt
from .chances import Chances, Network, chosen
from .features import Features
from .grid import Grid
from .linking import Links
from .problem import Problem
from .stray_features import StrayFeatures
from .strays import Strays
from .tracking import track

ANTECEDENTS, STRAYS, TRACKING = MODELS = "antecedents.onnx", "strays.onnx", "tracking.onnx"


class RankingCoref(Resolver):
    """Ranks antecedents, then the owners of unnamed chains, then who each mention is."""

    def resolve(self, mentions: Mentions) -> list[Chain]:
        return rank(mentions)


def rank(mentions: Mentions) -> list[Chain]:
    if not mentions.all:
        return []
    links = Links(Features(Problem(mentions)), _network(ANTECEDENTS))
    chances = adopt(StrayFeatures(Strays(links)), _network(STRAYS))
    # The shipped tracker does not fit a user's own first two networks, so those go without it.
    if model_path(TRACKING).parent == model_path(ANTECEDENTS).parent:
        chances = track(Grid(links, chances), _network(TRACKING))
    return gather(mentions, chances)


def _network(name: str) -> Network:
    opened = session(name)
    return lambda inputs: opened.run(None, inputs)[0]


def gather(mentions: Mentions, chances: list[Chances]) -> list[Chain]:
    """The chains. How sure each mention's place is, is left in the mentions."""
    chains: dict[int, Chain] = defaultdict(list)
    for mention, own in zip(mentions.all, chances, strict=True):
        chains[chosen(own)].append(mention)
    for mention, own in zip(mentions.all, chances, strict=True):
        if min(own.values()) < 1:
            doubts = [(chains[n][0], chance) for n, chance in own.items() if n in chains]
            mentions.chances[mention.index] = doubts
    return list(chains.values())
