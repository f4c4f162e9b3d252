"""Names and describes the entities that speak."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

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
_HABITUAL = 3  # uses of a capitalised description, such as "the Hatter", that make it a name


class Naming:
    def __init__(self, candidates: Candidates) -> None:
        self._reading: Reading = candidates.mentions.reading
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
            name, named = self._fullest(entity, names), True
        else:
            name, named = self._from_description(entity, descriptions, kind)
        used = [m.text for m in entity.mentions if m.name or m.members]
        aliases = [alias for alias in dict.fromkeys(used) if alias != name]
        description = self._role(entity, descriptions) if names or entity.character else None
        return SpeakerData(name, named, kind, aliases, description)

    def _fullest(self, entity: Entity, names: list[Mention]) -> str:
        counts = Counter(mention.name for mention in names if mention.name)
        givens = Counter[str]()
        for name, count in counts.items():
            givens[name.words[0]] += count * (len(name.words) > 1) + 0.5 * (
                name.words[0] in word_table("given_names")
            )  # type: ignore[assignment]

        def fullness(name: Name) -> tuple:
            size = len(name.words)
            return (
                size > 1,
                givens[name.words[0]] * (size > 1),
                min(size, 4) * (counts[name] > 1 or size < 4 or names[0].kind != "person"),
                counts[name],
            )

        best = max(counts, key=fullness)
        spellings = Counter(m.text for m in names if m.name == best)
        text = max(spellings, key=lambda text: (not text.isupper(), spellings[text]))
        if best.honorific and len(best.words) > 1 and len(self._owners[best.words]) == 1:
            if best.honorific_gender in (
                None,
                best._replace(honorific="").gender or best.honorific_gender,
            ):
                text = _without_honorifics(text)
        return _NICKNAME.sub("", text)

    def _from_description(
        self, entity: Entity, descriptions: list[Mention], kind: str
    ) -> tuple[str, bool]:
        if entity.narrates:
            return NARRATOR, False
        narrated = [m for m in descriptions if m.quote is None] or descriptions
        if not narrated:
            return entity.mentions[0].text.lower(), False
        for mention in narrated if kind == "organization" else ():  # "the Clinton campaign"
            if any(map(self._reading.name_at, range(mention.first, mention.head))):
                return _ARTICLE.sub("", mention.text), True
        usual, count = Counter(m.text[0].lower() + m.text[1:] for m in narrated).most_common(1)[0]
        if count >= _HABITUAL:
            capitalised = usual.startswith("the ") and usual[4:].istitle()
            return usual, capitalised and kind == "person"
        text = self._whole(narrated[0])
        first_word = text.partition(" ")[0].lower()
        return text[0].lower() + text[1:] if first_word in word_table(
            "determiners"
        ) else text, False

    def _role(self, entity: Entity, descriptions: list[Mention]) -> str | None:
        """The first title or appositive that the narration gives."""
        for mention in entity.mentions:
            if mention.quote is None and mention.title:
                return _ARTICLE.sub("", mention.title)
            if mention.quote is None and mention.apposition:
                role = mention if mention.form == "description" else mention.apposition
                return _ARTICLE.sub("", self._whole(role))
        for mention in entity.names:
            if mention.name and mention.name.honorific and not mention.name.honorific_gender:
                return mention.text.partition(" ")[0]
        return None

    def _whole(self, description: Mention) -> str:
        return self._reading.text(description.first, extent(self._reading, description))


def _kind(entity: Entity) -> str:
    full = entity.names or [mention for mention in entity.mentions if mention.form != "pronoun"]
    return Counter(mention.kind for mention in full or entity.mentions).most_common(1)[0][0]


def _without_honorifics(text: str) -> str:
    words = text.split(" ")
    while len(words) > 2 and words[0].rstrip(".").lower() in word_table("honorifics"):
        del words[0]
    return " ".join(words)
