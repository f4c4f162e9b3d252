"""A quote with its surroundings, which is what the features look at."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property

from ....candidates.entities import Entity
from ....candidates.finder import Candidates
from ....mentions.mention import Mention
from ....tagging.words import CLOSE, OPEN
from ..rule import by_nearness, nearest_speech_verb, piece_ranges

SITUATIONS = TAGGED, NARRATED, ALONE = "tagged", "narrated", "alone"


class Story:
    """What the scenes of one text share."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        self.reading = candidates.mentions.reading
        self.entity_of = candidates.entity_of
        self.pieces = [piece_ranges(self.reading, quote) for quote in candidates.mentions.quotes]
        self.forms = {e: Counter(m.form for m in e.mentions) for e in candidates.entities}
        self._firsts = sorted(pieces[0][0] for pieces in self.pieces)

    def quotes_before(self, word: int) -> int:
        return bisect_left(self._firsts, word)

    @cached_property
    def quoted_paragraphs(self) -> set[int]:
        return {self.reading.paragraphs[first] for pieces in self.pieces for first, _ in pieces}

    @cached_property
    def spoken_of(self) -> dict[tuple[int, Entity], list[Mention]]:
        """An entity's names and descriptions in a quote. A resolver's "I" would be its verdict."""
        inside = defaultdict(list)
        for mention, entity in self.entity_of.items():
            if mention.quote is not None and not mention.pronoun:
                inside[mention.quote, entity].append(mention)
        return dict(inside)


class Scene:
    """Places are counted in words."""

    def __init__(self, story: Story, index: int) -> None:
        reading = story.reading
        self.story, self.reading, self.index = story, reading, index
        self.quote = story.candidates.mentions.quotes[index]
        self.pieces = story.pieces[index]
        self.first, self.stop = self.pieces[0][0], self.pieces[-1][1]
        self.verb = nearest_speech_verb(reading, self.quote)
        # A mention's place here is its ordinal.
        self.mentions = story.candidates.shortlist.of_quote(index)
        self.entities = [story.entity_of[mention] for mention in self.mentions]
        self.nearest_first = by_nearness(self.mentions, self.pieces, self.verb)
        self.sides = {mention: self._side(mention) for mention in self.mentions}

    def _side(self, mention: Mention) -> str:
        if mention.head < self.first:
            return "before"
        if mention.head >= self.stop:
            return "after"
        return "inside" if any(a <= mention.head < b for a, b in self.pieces) else "between"

    def apart(self, mention: Mention, units: list[int]) -> int:
        """How many sentences or paragraphs away a mention is; `units` numbers each word's."""
        own = units[mention.head]
        return max(units[self.first] - own, own - units[self.stop - 1], 0)

    def ordinal_of(self, entity: Entity | None) -> int | None:
        """That of the entity's nearest mention, if it is a candidate."""
        own = (m for m in self.nearest_first if self.story.entity_of[m] is entity)
        return next((self.mentions.index(mention) for mention in own), None)

    @cached_property
    def situation(self) -> str:
        """Whether the quote has a speech verb, or at least a candidate in its paragraph."""
        if self.verb is not None:
            return TAGGED
        near = any(not self.apart(mention, self.reading.paragraphs) for mention in self.mentions)
        return NARRATED if near else ALONE

    @cached_property
    def paragraphs_since(self) -> int | None:
        """Since the previous quote."""
        if not self.index:
            return None
        previous = self.story.pieces[self.index - 1][-1][1] - 1
        return max(self.reading.paragraphs[self.first] - self.reading.paragraphs[previous], 0)

    @property
    def outside(self) -> tuple[int, int]:
        """The words just before and after the quote and its marks."""
        before, after = self.first - 1, self.stop
        form = self.reading.form
        return before - (form(before) == OPEN), after + (form(after) == CLOSE)
