"""The final chains: the resolver's, with the mentions that depend on who speaks in their places."""

from __future__ import annotations

from collections import defaultdict

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..mentions.mention import Mention
from .method import Choice


def final_chains(
    candidates: Candidates, choices: list[Choice]
) -> dict[Entity, dict[Mention, float]]:
    """Each entity's mentions, with the chance that each is theirs.

    A quote's "I" and a pronoun in its tag are its speaker, and its "you" is its addressee.
    """
    chosen_for = dict(zip(candidates.mentions.sources, choices, strict=True))
    doubts, chains = candidates.chances or {}, defaultdict[Entity, dict[Mention, float]](dict)
    for mention in sorted(candidates.entity_of, key=lambda m: (m.start, m.end)):
        spoken = None if mention.quote is None else choices[mention.quote]
        choice = spoken if spoken and mention.pronoun == "i" else chosen_for.get(mention)
        if mention.pronoun and choice and choice.entity:
            chains[choice.entity][mention] = choice.confidence
        elif mention.pronoun == "you" and spoken and spoken.addressee:
            chains[spoken.addressee][mention] = spoken.confidence
        else:
            chance = doubts[mention][0][1] if mention in doubts else 1.0
            chains[candidates.entity_of[mention]][mention] = chance
    return dict(chains)
