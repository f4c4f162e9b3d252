"""The baseline of O'Keefe et al. (2013), section 4.

The paper says only "simple string-matching" and "the most recent gender-matching antecedent".
Here a name matches the latest one with the same words or, if it is a single word without an
honorific, with that word in it. Descriptions are left out, as in the paper.
"""

from __future__ import annotations

from ...coref.resolver import Chain, Resolver
from ...mentions.mention import Mention, Mentions


class NaiveCoref(Resolver):
    def resolve(self, mentions: Mentions) -> list[Chain]:
        chains: list[Chain] = []
        by_name: dict[object, Chain] = {}
        latest: dict[str | None, Mention] = {}  # name, by gender
        chain_of: dict[Mention, Chain] = {}
        for mention in mentions.all:
            chain = None
            if mention.name:
                honorific, words, _ = mention.name
                chain = by_name.get(mention.name) or (None if honorific else by_name.get(words))
            elif mention.pronoun in ("he", "she"):
                names = (latest[g] for g in (mention.gender, None) if g in latest)
                antecedent = max(names, key=lambda name: name.index, default=None)
                chain = chain_of[antecedent] if antecedent else None
            elif mention.form == "description":
                continue
            if chain is None:
                chains.append(chain := [])
            chain.append(mention)
            chain_of[mention] = chain
            if mention.name:
                by_name |= dict.fromkeys([mention.name, words, *zip(words, strict=True)], chain)
                if mention.kind == "person":
                    first = chain[0]
                    latest[first.gender or (first.name and first.name.gender)] = mention
        return chains
