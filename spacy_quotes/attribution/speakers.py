"""Names and describes the entities that speak."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cache

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..coref.names.shown import shown_name
from ..english.words import word_table
from ..mentions.attributes import extent
from ..mentions.mention import Mention
from ..results.storage import SpeakerData

NARRATOR = "Narrator"
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_HABITUAL = 3  # uses of a capitalised description, such as "the Hatter", that make it a name


class Naming:
    def __init__(self, candidates: Candidates) -> None:
        self._reading = candidates.mentions.reading
        self.name_of = cache(lambda entity: self.speaker(entity).name)
        self._pronoun_at: dict[int, Entity] = {}
        self._bearers: dict[tuple[str, ...], set[Entity]] = defaultdict(set)  # of each name
        for mention, entity in candidates.entity_of.items():
            if mention.name:
                self._bearers[mention.name.words].add(entity)
            if mention.form == "pronoun":
                self._pronoun_at[mention.first] = entity

    def speaker(self, entity: Entity) -> SpeakerData:
        """Everything but the mentions and the job."""
        names = entity.names
        kind = _kind(entity, names)
        if entity.character:
            name, named = entity.character.name, True
        elif names:
            name = shown_name(self._reading, names, lambda n: len(self._bearers[n.words]) > 1)
            named = len(name) > 1  # "Q" and "A" only stand for someone
        else:
            name, named = self._from_description(entity, kind)
        used = [m.text for m in entity.mentions if m.name or m.members]
        aliases = [alias for alias in dict.fromkeys(used) if alias != name]
        return SpeakerData(name, named, kind, aliases)

    def _from_description(self, entity: Entity, kind: str) -> tuple[str, bool]:
        """What to call an entity without a name, and whether that serves as one."""
        if entity.narrates:
            return NARRATOR, False
        descriptions = [m for m in entity.mentions if m.form == "description" and not m.vocative]
        narrated = [m for m in descriptions if m.quote is None] or descriptions
        if not narrated:
            return entity.mentions[0].text.lower(), False
        if kind == "organization":
            for mention in narrated:
                if name := self._proper_description(entity, mention):
                    return name, True
        if self._is_used_as_name(narrated[0]):
            return narrated[0].text, True
        [(usual, count)] = Counter(_uncapitalised(m.text) for m in narrated).most_common(1)
        if count >= _HABITUAL:
            capitalised = usual.startswith("the ") and usual[4:].istitle()
            return usual, capitalised and kind == "person"
        text = self._reading.text(narrated[0].first, extent(self._reading, narrated[0]))
        has_determiner = text.partition(" ")[0].lower() in word_table("determiners")
        return _uncapitalised(text) if has_determiner else text, False

    def _proper_description(self, entity: Entity, mention: Mention) -> str | None:
        """Like a name, "her campaign" and "the city of Ely" pick out one organization."""
        words = _ARTICLE.sub("", mention.text).split(" ")
        if owner := self._pronoun_at.get(mention.first):
            has_name = owner is not entity and owner.names
            return " ".join([f"{self.name_of(owner)}'s", *words[1:]]) if has_name else None
        opens_sentence = mention.definite is None and not self._reading.name_at(mention.first)
        has_capital = any(word[0].isupper() for word in words[opens_sentence:-1])
        is_one = mention.definite is not False and not mention.plural
        stop = extent(self._reading, mention)
        if is_one and self._reading.form(mention.stop) == "of" and self._reading.name_at(stop - 1):
            return _ARTICLE.sub("", self._reading.text(mention.first, stop))
        return " ".join(words) if has_capital and is_one else None

    def _is_used_as_name(self, mention: Mention) -> bool:
        """Such as "Cook", with no determiner and a capital in mid-sentence."""
        is_bare = mention.definite is None and not mention.plural
        is_mid_sentence = self._reading.form(mention.first - 1).islower()
        return is_bare and is_mid_sentence and mention.text.istitle()


def _kind(entity: Entity, names: list[Mention]) -> str:
    full = names or [mention for mention in entity.mentions if mention.form != "pronoun"]
    return Counter(mention.kind for mention in full or entity.mentions).most_common(1)[0][0]


def _uncapitalised(text: str) -> str:
    return text[0].lower() + text[1:]
