"""What both choices need to know of a text."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import TypeVar

from ...candidates.entities import Entity
from ...candidates.finder import Candidates
from ...detection.choosing import log_odds
from ...mentions.mention import Mention
from ...tagging.reading import Tag

Words = TypeVar("Words", Tag, Mention)
_NEAR = 60  # words on either side of a person, within which their job is looked for


class Context:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.reading = candidates, candidates.mentions.reading
        self._job_chances = self.reading.chances["job"].tolist()
        self._sources = set(candidates.mentions.sources)
        self.people = [m for m in candidates.mentions.all if m.name and m.kind == "person"]
        self.mention_at = {
            word: mention
            for mention in candidates.entity_of
            for word in (range(mention.first, mention.stop) if mention.name else [mention.head])
        }

    def entity_at(self, word: int) -> Entity | None:
        mention = self.mention_at.get(word)
        return self.candidates.entity_of[mention] if mention else None

    def speaks(self, entity: Entity) -> bool:
        return not self._sources.isdisjoint(entity.mentions)

    def votes(self, tag: Tag, entity: Entity) -> dict[str, float]:
        """The shares of its words that the tagger gives to the entity, and to someone else."""
        votes = self.reading.votes("holder", tag.first, tag.stop)
        shares = [(self.entity_at(word), share) for word, share in votes.items()]
        return {
            "tagger: votes": sum(share for holder, share in shares if holder is entity),
            "tagger: votes for another": sum(n for each, n in shares if each not in (entity, None)),
        }

    def odds_of_job(self, tag: Tag) -> float:
        return log_odds(sum(self._job_chances[tag.first : tag.stop]) / (tag.stop - tag.first))

    def between(self, anchor: Tag | Mention, other: Tag | Mention) -> tuple[str, list[str]]:
        """The side on which the other lies, and the words between the two."""
        side = "before" if other.first < anchor.first else "after"
        first, stop = min(anchor.stop, other.stop), max(anchor.first, other.first)
        return side, self.reading.words.forms[first : min(stop, first + 3 * _NEAR)]


def around(phrases: Sequence[Words], word: int) -> Sequence[Words]:
    return phrases[_place(phrases, word - _NEAR) : _place(phrases, word + _NEAR)]


def nearest(phrases: Sequence[Words], anchor: Tag | Mention) -> Words:
    place = _place(phrases, anchor.first)
    return min(phrases[max(place - 1, 0) : place + 1], key=lambda each: gap(each, anchor))


def _place(phrases: Sequence[Words], word: int) -> int:
    return bisect_left(phrases, word, key=lambda each: each.first)


def gap(one: Tag | Mention, other: Tag | Mention) -> int:
    """Negative where they overlap."""
    return max(one.first - other.stop, other.first - one.stop)


def pattern(words: list[str]) -> str:
    """What stands between two phrases, as the name of a feature."""
    words = [word.lower() for word in words if word != "the"]
    return " ".join(words) if len(words) < 3 else f"{words[0]} ..."
