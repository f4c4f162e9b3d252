"""One person or organization, with all the forms by which the text calls them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from ...english.names import Name
from ...mentions.mention import Mention
from .forms import EPITHET, NAME, NARRATOR, Form


@dataclass(eq=False)
class Named:
    kind: str
    forms: list[Form] = field(default_factory=list)
    member: int | None = None  # in the cast
    gender: str | None = None  # where the cast, an honorific or a full name shows it
    femaleness: float = 0.0  # from -1 for surely male to 1, by all that the text shows

    @cached_property
    def mentions(self) -> list[Mention]:
        """The uses of its names, and of the descriptions that the cast lists."""
        forms = (f for f in self.forms if f.sort == NAME or (f.sort == EPITHET and f.is_listed))
        return sorted((m for form in forms for m in form.mentions), key=lambda m: m.index)

    @cached_property
    def narration(self) -> list[Mention]:
        """Where they narrate as "I"."""
        return [m for form in self.forms if form.sort == NARRATOR for m in form.mentions]

    @cached_property
    def names(self) -> Counter[Name]:
        return Counter({form.name: len(form.mentions) for form in self.forms if form.sort == NAME})
