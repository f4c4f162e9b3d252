"""Names and describes the entities that speak."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cache

from ..candidates.entities import Entity
from ..candidates.finder import Candidates
from ..english.names import Name
from ..english.words import word_table
from ..mentions.attributes import extent
from ..mentions.mention import Mention
from ..results.storage import SpeakerData
from ..tagging.reading import Reading

NARRATOR = "Narrator"
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_NICKNAME = re.compile(r" [\"“‘'(][^\"”’')]+[\"”’')](?= )")
_INTRODUCTION = 25  # uses of a name
_HABITUAL = 3  # uses of a capitalised description, such as "the Hatter", that make it a name


class Naming:
    def __init__(self, candidates: Candidates) -> None:
        self._reading: Reading = candidates.mentions.reading
        self._pronoun_at = {m.first: e for m, e in candidates.entity_of.items() if m.pronoun}
        self._name_of = cache(lambda entity: self.speaker(entity).name)
        self._owners: dict[tuple[str, ...], set[Entity]] = defaultdict(set)
        for entity in candidates.entities:
            for mention in entity.names:
                assert mention.name
                self._owners[mention.name.words].add(entity)

    def speaker(self, entity: Entity) -> SpeakerData:
        """Everything but the mentions."""
        names, kind = entity.names, _kind(entity)
        descriptions = [m for m in entity.mentions if m.form == "description" and not m.vocative]
        if entity.character:
            name, named = entity.character.name, True
        elif names:
            name = self._fullest(entity, names)
            named = len(name) > 1  # "Q" and "A" only stand for someone
        else:
            name, named = self._from_description(entity, descriptions, kind)
        used = [m.text for m in entity.mentions if m.name or m.members]
        aliases = [alias for alias in dict.fromkeys(used) if alias != name]
        description = self._role(entity, descriptions) if names or entity.character else None
        return SpeakerData(name, named, kind, aliases, description)

    def _fullest(self, entity: Entity, names: list[Mention]) -> str:
        counts = Counter(mention.name for mention in names if mention.name)
        surnames = Counter(name.words[-1] for name in counts.elements())
        # A form seen once, in a headline or late in a long text, is likelier a slip than the name.
        early = [m.name for m in names[:_INTRODUCTION] if m.name and self._is_trusted(m, m.name)]

        def fullness(name: Name) -> tuple:
            size = len(name.words) if counts[name] > 1 or name in early else 1
            if size == 1:
                return False, name in early, counts[name]
            if names[0].kind != "person":  # an organization is introduced by its full name
                return True, name in early, -early.index(name) if name in early else size
            is_given = name.words[0] in word_table("given_names")
            return (
                True,
                name in early,
                surnames[name.words[-1]],
                is_given,
                min(size, 4),
                counts[name],
            )

        best = max(counts, key=fullness)
        spellings = Counter(m.text for m in names if m.name == best)
        text = max(spellings, key=lambda text: (not text.isupper(), spellings[text]))
        # "Mrs. John Reed" needs her honorific, and so does anyone with a namesake.
        given_gender = best._replace(honorific="").gender
        is_telling = given_gender and best.honorific_gender not in (None, given_gender)
        if len(best.words) > 1 and len(self._owners[best.words]) == 1 and not is_telling:
            text = _without_honorifics(text) if best.honorific else text
        return _NICKNAME.sub("", text).replace("_", "")

    def _is_trusted(self, mention: Mention, name: Name) -> bool:
        """A headline's capitals do not show where a name ends, unless it is a plain "Ann Reed"."""
        is_plain = len(name.words) == 2 and name.words[0] in word_table("given_names")
        return (is_plain and mention.kind == "person") or not self._reading.in_headline(
            mention.head
        )

    def _from_description(
        self, entity: Entity, descriptions: list[Mention], kind: str
    ) -> tuple[str, bool]:
        if entity.narrates:
            return NARRATOR, False
        narrated = [m for m in descriptions if m.quote is None] or descriptions
        if not narrated:
            return entity.mentions[0].text.lower(), False
        for mention in narrated if kind == "organization" else ():
            if name := self._proper_description(entity, mention):
                return name, True
        first = narrated[0]
        if (
            first.text.istitle()
            and first.definite is None
            and not first.plural
            and self._is_mid_sentence(first)
        ):
            return first.text, True
        usual, count = Counter(m.text[0].lower() + m.text[1:] for m in narrated).most_common(1)[0]
        if count >= _HABITUAL:
            capitalised = usual.startswith("the ") and usual[4:].istitle()
            return usual, capitalised and kind == "person"
        text = self._whole(narrated[0])
        first_word = text.partition(" ")[0].lower()
        return text[0].lower() + text[1:] if first_word in word_table(
            "determiners"
        ) else text, False

    def _proper_description(self, entity: Entity, mention: Mention) -> str | None:
        """ "The Reed campaign" and "her campaign" pick out one organization, as a name does."""
        words = _ARTICLE.sub("", mention.text).split(" ")
        if owner := self._pronoun_at.get(mention.first):
            has_name = owner is not entity and owner.names
            return " ".join([f"{self._name_of(owner)}'s", *words[1:]]) if has_name else None
        opens_sentence = mention.definite is None and not self._reading.name_at(mention.first)
        has_capital = any(word[0].isupper() for word in words[opens_sentence:-1])
        is_one = mention.definite is not False and not mention.plural
        return " ".join(words) if has_capital and is_one else None

    def _is_mid_sentence(self, mention: Mention) -> bool:
        """Where a capital shows a name."""
        return self._reading.form(mention.first - 1).islower()

    def _role(self, entity: Entity, descriptions: list[Mention]) -> str | None:
        """The first title or appositive that the narration gives."""
        for mention in entity.mentions:
            if mention.quote is None and mention.title:
                return _ARTICLE.sub("", f"{mention.title} {_rank(mention)}".strip())
            if mention.quote is None and mention.apposition:
                role = mention if mention.form == "description" else mention.apposition
                return _ARTICLE.sub("", self._whole(role))
        return next(filter(None, map(_rank, entity.names)), None)

    def _whole(self, description: Mention) -> str:
        return self._reading.text(description.first, extent(self._reading, description))


def _rank(mention: Mention) -> str:
    """An honorific that is also a role, such as "Captain"."""
    is_role = mention.name and mention.name.honorific and not mention.name.honorific_gender
    return mention.text.partition(" ")[0] if is_role else ""


def _kind(entity: Entity) -> str:
    full = entity.names or [mention for mention in entity.mentions if mention.form != "pronoun"]
    return Counter(mention.kind for mention in full or entity.mentions).most_common(1)[0][0]


def _without_honorifics(text: str) -> str:
    words = text.split(" ")
    while len(words) > 2 and words[0].rstrip(".").lower() in word_table("honorifics"):
        del words[0]
    return " ".join(words)
