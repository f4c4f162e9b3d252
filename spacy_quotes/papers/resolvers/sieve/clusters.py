"""Chains while they grow, with what their mentions show between them."""

from __future__ import annotations

from dataclasses import dataclass, field

from ....coref.resolver import Chain
from ....mentions.mention import Mention, Mentions
from ..referring import Expression, Identity

_SPEAKER, _HEARER, _ABSENT = "speaker", "hearer", "absent"
_PARTS = {"i": _SPEAKER, "you": _HEARER, "he": _ABSENT, "she": _ABSENT}
_MUST_AGREE = ("named", "kind", "gender", "plural")


@dataclass(slots=True, eq=False)
class Cluster:
    mentions: Chain
    first: Mention
    named: Identity | None
    kind: str | None
    gender: str | None
    plural: bool | None
    narrator: bool
    nominal: bool  # it has more than pronouns
    parts: dict[int, str] = field(default_factory=dict)  # that it plays in quotes
    met: set[Cluster] = field(default_factory=set)  # known to play another part in some quote

    def agrees(self, other: Cluster) -> bool:
        for attribute in _MUST_AGREE:
            ours, theirs = getattr(self, attribute), getattr(other, attribute)
            if ours != theirs and ours is not None and theirs is not None:
                return False
        return not self._meets(other)

    def _meets(self, other: Cluster) -> bool:
        """Whether they play different parts in one quote. Long chains are compared only once."""
        few, many = sorted((self.parts, other.parts), key=len)
        if other not in self.met and any(many.get(n, part) != part for n, part in few.items()):
            self.met.add(other)
        return other in self.met

    def absorb(self, other: Cluster) -> None:
        self.mentions += other.mentions
        self.first = min(self.first, other.first, key=lambda mention: mention.index)
        for attribute in _MUST_AGREE:
            if getattr(self, attribute) is None:
                setattr(self, attribute, getattr(other, attribute))
        self.narrator |= other.narrator
        self.nominal |= other.nominal
        self.parts |= other.parts


class Clusters:
    """Each mention starts alone."""

    def __init__(self, mentions: Mentions, expressions: dict[Mention, Expression]) -> None:
        self._of = {mention: _alone(mention, expressions[mention]) for mention in mentions.all}
        for quote, source in enumerate(mentions.sources):
            if source:
                self[source].parts[quote] = _SPEAKER

    def __getitem__(self, mention: Mention) -> Cluster:
        return self._of[mention]

    def may_join(self, one: Mention, other: Mention) -> bool:
        ours, theirs = self[one], self[other]
        if ours.named and ours.named is theirs.named:
            return True
        return ours is theirs or ours.agrees(theirs)

    def join(self, one: Mention, other: Mention) -> None:
        small, large = sorted((self[one], self[other]), key=lambda each: len(each.mentions))
        if small is not large:
            large.absorb(small)
            self._of.update(dict.fromkeys(small.mentions, large))

    def chains(self) -> list[Chain]:
        clusters = dict.fromkeys(self._of.values())
        return [sorted(each.mentions, key=lambda mention: mention.index) for each in clusters]


def _alone(mention: Mention, shown: Expression) -> Cluster:
    nominal = shown.form != "pronoun"
    cluster = Cluster(
        [mention],
        mention,
        shown.named,
        shown.kind,
        shown.gender,
        shown.plural,
        shown.narrator,
        nominal,
    )
    if mention.quote is not None:
        if mention.vocative:
            cluster.parts[mention.quote] = _HEARER
        elif part := _PARTS.get(mention.pronoun or ""):
            cluster.parts[mention.quote] = part
    return cluster
