"""An entity: a chain, seen as someone who may speak."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..coref.names.members import cast_members
from ..coref.names.narrator import is_narrator
from ..mentions.attributes import mention_at
from ..mentions.cast_index import cast_index
from ..mentions.mention import Mention, Mentions
from ..results.cast import Character
from ..results.labels import Label

_OFTEN, _EARLY = 12, 3  # someone who is named more than so often is introduced in so many uses


@dataclass(eq=False)
class Entity:
    mentions: list[Mention]
    character: Character | None = None

    @cached_property
    def names(self) -> list[Mention]:
        return [mention for mention in self.mentions if mention.name]

    def is_being_introduced(self, mention: Mention) -> bool:
        """A text says early who someone is. Later, "her friend" is no role."""
        return len(self.names) <= _OFTEN or mention.start <= self.names[_EARLY - 1].start

    @property
    def narrates(self) -> bool:
        return any(map(is_narrator, self.mentions))


def make_entities(
    mentions: Mentions, chains: list[list[Label]], members: dict[Mention, int] | None = None
) -> list[Entity]:
    """Chains may come from any resolver. Those of one member of the cast become one entity."""
    finder, narrator = _MentionFinder(mentions), None
    if members is None:
        members, narrator = cast_members(mentions), cast_index(mentions.cast).narrator
    entities: list[Entity] = []
    of_member: dict[int, Entity] = {}
    for chain in chains:
        own = [mention for label in chain if (mention := finder.take(label))]
        member = _most_named(own, members, narrator) if mentions.cast else None
        if member in of_member:
            of_member[member].mentions += own
        elif member is not None:
            of_member[member] = Entity(own, mentions.cast[member])
            entities.append(of_member[member])
        elif own:
            entities.append(Entity(own))
    for entity in entities:
        entity.mentions.sort(key=lambda mention: mention.start)
    return entities


def _most_named(
    chain: list[Mention], members: dict[Mention, int], narrator: int | None
) -> int | None:
    # Another resolver's chain may have an "I" that is not among our mentions.
    votes = Counter(members.get(m, narrator if is_narrator(m) else None) for m in chain)
    del votes[None]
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
        mention = self._at.get((label.start, label.end)) or self._by_head(label)
        if mention is None or mention in self._taken:
            return None
        self._taken.add(mention)
        return mention

    def _by_head(self, label: Label) -> Mention | None:
        reading = self._mentions.reading
        if not reading.words.forms:
            return None
        new = mention_at(reading, label.offsets, label.name)
        new.index = -1  # it is not among the text's mentions
        if reading.layout.stretch_at(new.start):
            new.quote = _quote_at(self._mentions, new.start)
        return self._with_head.setdefault(new.head, new)


def _quote_at(mentions: Mentions, offset: int) -> int | None:
    index = bisect_right(mentions.quotes, offset, key=lambda quote: quote.start) - 1
    return index if index >= 0 and offset < mentions.quotes[index].end else None
