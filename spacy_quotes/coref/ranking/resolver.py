"""The `ranking_coref` component."""

from __future__ import annotations

from collections import defaultdict

import numpy as np
from spacy.tokens import Doc

from ...features import Features, Inputs
from ...mentions.mention import FOUND_MENTIONS, Mentions
from ...weights import RESOLVER, Network
from ..names import Named
from ..names.evidence import Evidence
from ..names.grouping import identify
from ..resolver import Chain, Resolution, Resolver
from .anaphora import Anaphora
from .antecedents import antecedents
from .people import People

# A mention's chance of each chain, the chosen one first. Groups have the first numbers, and any
# other chain is numbered after the mention that starts it.
Chances = dict[int, float]

_KEPT, _NEGLIGIBLE = 4, 0.015  # chains that a mention may belong to, and the least chance
_FAVOUR = 2.5  # how much more a pronoun is worth in a chain that says who it is


class RankingCoref(Resolver):
    def resolve(self, mentions: Mentions) -> list[Chain]:
        return rank(mentions).chains

    def predict(self, doc: Doc) -> Resolution:
        return rank(FOUND_MENTIONS.get(doc, self.name))


def rank(mentions: Mentions) -> Resolution:
    if not mentions.all:
        return Resolution([])
    return Runs(mentions).resolve(mentions.reading.models.network(RESOLVER))


class Runs:
    """Cuts a text into the network's inputs, and reads its outputs."""

    def __init__(self, mentions: Mentions) -> None:
        evidence = Evidence(mentions)
        self.anaphora = Anaphora(evidence, identify(evidence))
        self.people = People(evidence, self.anaphora)

    def inputs(self, run: np.ndarray, people: np.ndarray) -> Inputs:
        """`given` has the answer where it is known: someone else, and then each of the people."""
        anaphora, allowed = self.anaphora, self.people.allowed(run, people)
        places, pairs = antecedents(anaphora, run)
        is_given = anaphora.is_settled[run] & (allowed.sum(axis=1) <= 1)
        options = np.column_stack([~anaphora.is_settled[run] | ~allowed.any(axis=1), allowed])
        cells = self.people.features(run, people)
        if not len(people):  # the network needs a column
            options = np.pad(options, ((0, 0), (0, 1)))
            cells = Features(cells.names, np.zeros((len(run), 1, len(cells.names)), np.float32))
        return {
            "vectors": anaphora.mentions.reading.vectors[anaphora.table.row[run]].astype(
                np.float32
            ),
            "mentions": anaphora.features[run],
            "antecedents": places,
            "pairs": pairs,
            "cells": cells,
            "allowed": options.astype(np.float32),
            "given": (options * is_given[:, None]).astype(np.float32),
        }

    def resolve(self, network: Network) -> Resolution:
        anaphora, chances = self.anaphora, dict[int, Chances]()
        for run, decided in anaphora.runs():
            self._decide(network, run, decided, chances)
        _place_deictics(anaphora.mentions, chances, len(anaphora.groups))
        return _gather(anaphora.mentions, anaphora.groups, chances)

    def _decide(
        self, network: Network, run: np.ndarray, decided: slice, chances: dict[int, Chances]
    ) -> None:
        anaphora, people, count = self.anaphora, self.people.present(run), len(self.anaphora.groups)
        inputs, indices, offered = self.inputs(run, people), run.tolist(), people.tolist()
        who, links = (each[0] for each in network({k: v[None] for k, v in inputs.items()}))
        # Someone who is none of the people is new, or is an antecedent who is none of them.
        places = np.asarray(inputs["antecedents"])
        links[:, 1:] *= who[places, 0]
        links *= who[:, :1] / (links.sum(axis=1, keepdims=True) + 1e-12)
        for row in range(decided.start, decided.stop):
            index = indices[row]
            own = {n: p for n, p in zip(offered, who[row, 1:].tolist(), strict=False) if p > 0}
            if anaphora.is_settled[index]:
                chances[index] = _likeliest(own or {int(anaphora.group[index]): 1.0})
                continue
            new, *shares = links[row].tolist()
            own[count + index] = new + 1e-6
            for place, share in zip(places[row].tolist(), shares, strict=True):
                if share > _NEGLIGIBLE:
                    earlier = chances[indices[place]]
                    rest = {n: p for n, p in earlier.items() if n not in offered}
                    for chain, chance in rest.items():
                        own[chain] = own.get(chain, 0) + share * chance / sum(rest.values())
            # The network only leans against "her agent" being "her", and not in unnamed chains.
            owner = -1 if anaphora.table.is_thing[index] else anaphora.owner[index]
            for chain, chance in chances.get(owner, {}).items():
                own[chain] = own.get(chain, 0) * (1 - chance)
            is_pronoun = anaphora.mentions.all[index].form == "pronoun"
            chances[index] = _likeliest(own, count if is_pronoun else 0)


def _likeliest(chances: Chances, favoured: int = 0) -> Chances:
    """The chains before number `favoured` are chosen more readily, and keep their true chances.

    They sum to 1 again, or a long run of pronouns would lose a little at every link.
    """
    best = sorted(chances, key=lambda n: -chances[n] * (_FAVOUR if n < favoured else 1))[:_KEPT]
    best = [chain for chain in best if chances[chain] >= _NEGLIGIBLE * chances[best[0]]]
    total = sum([chances[chain] for chain in best])
    return {chain: chances[chain] / total for chain in best}


def _place_deictics(mentions: Mentions, chances: dict[int, Chances], first_free: int) -> None:
    """In a quote, "I" is its source and "you" is whom it calls. Attribution may know better."""
    meant: dict[tuple[int | None, str | None], Chances] = {}
    for quote, source in enumerate(mentions.sources):
        if source and source.index in chances and source.kind == "person" and not source.plural:
            meant[quote, "i"] = chances[source.index]
    meant |= {(m.quote, "you"): chances[m.index] for m in mentions.all if m.vocative}
    for mention in mentions.all:
        if mention.index not in chances:
            new = {first_free + mention.index: 1.0}
            chances[mention.index] = meant.setdefault((mention.quote, mention.pronoun), new)


def _gather(mentions: Mentions, groups: list[Named], chances: dict[int, Chances]) -> Resolution:
    chains: dict[int, Chain] = defaultdict(list)
    for mention in mentions.all:
        chains[next(iter(chances[mention.index]))].append(mention)
    doubts = {
        mention: [(chains[n][0], chance) for n, chance in own.items() if n in chains]
        for mention in mentions.all
        if len(own := chances[mention.index]) > 1
    }
    members = {
        mention: group.member
        for n, group in enumerate(groups)
        if group.member is not None
        for mention in chains.get(n, ())
    }
    return Resolution(list(chains.values()), doubts, members)
