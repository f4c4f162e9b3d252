"""An entity: a chain, seen as someone who may speak."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from ..coref.names import group_names
from ..coref.narrator import is_narrator
from ..mentions.attributes import mention_at
from ..mentions.mention import Mention, Mentions
from ..results.cast import Character
from ..results.labels import Label


@dataclass(eq=False)
class Entity:
    mentions: list[Mention]
    character: Character | None = None

    @cached_property
    def names(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.name]

    @property
    def narrates(self) -> bool:
        return any(map(is_narrator, self.mentions))


def make_entities(mentions: Mentions, chains: list[list[Label]]) -> list[Entity]:
    """Chains may come from any resolver. Those of one member of the cast become one entity."""
    finder = _MentionFinder(mentions)
    entities: list[Entity] = []
    of_member: dict[int, Entity] = {}
    narrator = next((n for n, each in enumerate(mentions.cast) if each.narrator), None)
    groups = group_names(mentions) if mentions.cast else []
    variants = {m: (g.member,) for g in groups if g.member is not None for m in g.mentions}
    for chain in chains:
        own = [mention for label in chain if (mention := finder.take(label))]
        member = _member(own, narrator, variants)
        if member in of_member:
            of_member[member].mentions += own
        elif own:
            entities.append(Entity(own))
            if member is not None:
                of_member[member], entities[-1].character = entities[-1], mentions.cast[member]
    for entity in entities:
        entity.mentions.sort(key=lambda mention: mention.start)
    return entities


def _member(
    chain: list[Mention], narrator: int | None, variants: dict[Mention, tuple[int]]
) -> int | None:
    """`variants` has the member whom each name means, even in a form that the cast lacks."""
    votes: dict[int, float] = {}
    for mention in chain:
        members = (
            (narrator,)
            if narrator is not None and is_narrator(mention)
            else variants.get(mention, ())
        )
        for member in members:
            votes[member] = votes.get(member, 0) + 1 / len(members)
    return max(votes, key=votes.__getitem__, default=None)


class _MentionFinder:
    """Our own mention for a chain's span: the one in its place, or else the one with its head."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._at = {(mention.start, mention.end): mention for mention in mentions.all}
        self._with_head = {mention.head: mention for mention in mentions.all}
        self._taken: set[Mention] = set()

    def take(self, label: Label) -> Mention | None:
        """None if another span has that mention already."""
        if not self._mentions.reading.words.forms:
            return None
        mention = self._at.get(label.offsets)
        if mention is None:
            new = mention_at(self._mentions.reading, label.offsets, label.name)
            new.index = -1
            if self._mentions.reading.layout.stretch_at(new.start):
                new.quote = _quote_at(self._mentions, new.start)
            mention = self._with_head.setdefault(new.head, new)
        if mention in self._taken:
            return None
        self._taken.add(mention)
        return mention


def _quote_at(mentions: Mentions, offset: int) -> int | None:
    index = bisect_left(mentions.quotes, offset + 1, key=lambda quote: quote.start) - 1
    return index if index >= 0 and offset < mentions.quotes[index].end else None
