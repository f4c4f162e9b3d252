"""A speaker as one document has them, and a group of such who are taken for one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..english.names import PRONOUN_GENDERS, Name, parse_name
from ..english.words import word_table
from ..results.wording import words

_STEM = 5  # letters, so that "president" meets "presidential"
_ANYONES = {"forme", "spoke", "chief", "head", "senio", "membe"}  # stems that tell no one apart
_PROPER = re.compile(r"\b(?:of|for|at) (?:the )?[A-Z]")


@dataclass(slots=True, eq=False)
class Page:
    """A document, as far as joining needs it."""

    number: int
    date: str | None
    sightings: list[Sighting] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Sighting:
    page: Page
    id: int
    name: str
    named: bool
    kind: str
    aliases: tuple[str, ...]
    description: str | None
    organization: str | None
    pronouns: str | None
    is_mentioned: bool  # someone whom a correction brought in is not
    quotes: int
    words: int

    @property
    def parts(self) -> Name:
        return parts_of(self.name)

    @property
    def gender(self) -> str | None:
        """As the text shows it. A given name is only a guess."""
        shown = self.parts.honorific_gender or PRONOUN_GENDERS.get(self.pronouns or "")
        titled = (parts_of(alias).honorific_gender for alias in self.aliases)
        return shown or next(filter(None, titled), None)

    @property
    def role(self) -> frozenset[str]:
        rank = "" if self.parts.honorific_gender else self.parts.honorific
        return _role(f"{rank} {self.description or ''} {self.organization or ''}")

    @property
    def is_placed(self) -> bool:
        """Whether its role comes with an employer or a place, as in "mayor of Leeds"."""
        role = self.description or ""
        return bool(role and self.organization) or bool(_PROPER.search(role))

    @property
    def company(self) -> list[Sighting]:
        """The other people who are named in the document."""
        others = (each for each in self.page.sightings if each is not self)
        return [each for each in others if each.named and each.kind == "person"]


class Group:
    """What is known of it comes from the sightings that founded it, so one slip draws no more."""

    def __init__(self, sightings: Iterable[Sighting]) -> None:
        self.founders = list(sightings)
        self.sightings = list(self.founders)

    def take(self, other: Group) -> None:
        self.sightings += other.sightings

    def __len__(self) -> int:
        return len(self.founders)

    @cached_property
    def gender(self) -> str | None:
        shown = Counter(filter(None, (each.gender for each in self.founders)))
        name = self.founders[0].parts
        return shown.most_common(1)[0][0] if shown else name.gender if name.words[1:] else None

    def agrees_with(self, other: Group) -> bool:
        return len({self.gender, other.gender} - {None}) < 2

    @cached_property
    def titles(self) -> set[str]:
        return {parts_of(form).honorific for s in self.founders for form in (s.name, *s.aliases)}

    @cached_property
    def role(self) -> Counter[str]:
        return Counter(word for each in self.founders for word in each.role)

    @cached_property
    def pages(self) -> set[Page]:
        return {each.page for each in self.founders if each.is_mentioned}


@lru_cache(maxsize=20_000)
def parts_of(name: str) -> Name:
    parts = parse_name(name.replace("-", " "))
    roles = word_table("role_abbreviations")
    if len(parts.words) == 2 and (parts.words[0] in roles or parts.words[0] in roles.values()):
        return Name(parts.words[0], parts.words[1:], parts.suffix)  # "President Aker"
    return parts


@lru_cache(maxsize=20_000)
def _role(text: str) -> frozenset[str]:
    spelt_out, small = word_table("role_abbreviations"), word_table("function_words")
    telling = (word for word in words(text) if len(word) > 1 and word not in small)
    return frozenset(spelt_out.get(word, word)[:_STEM] for word in telling) - _ANYONES
