"""A mention, and all the mentions of a text."""

from __future__ import annotations

from dataclasses import dataclass

from ..english.names import Name
from ..results.cast import Character
from ..results.labels import Label
from ..results.storage import QuoteData
from ..results.transient import Transient
from ..tagging.reading import Reading


@dataclass(slots=True, eq=False)
class Mention:
    start: int  # in characters
    end: int
    first: int  # in words
    stop: int
    head: int
    text: str
    form: str  # name, description or pronoun
    kind: str  # person, organization or other
    role: str  # subject, object, oblique, possessor, appositive, other or none
    sentence: int
    paragraph: int
    head_word: str  # in lower case; for a pronoun, its paradigm: "she" for "her"
    index: int = 0  # among the text's mentions
    gender: str | None = None  # only where a pronoun, honorific, noun or known name shows it
    plural: bool = False
    definite: bool | None = None
    name: Name | None = None
    title: str | None = None  # the role before a name: "Fire Marshal"
    vocative: bool = False
    quote: int | None = None  # the quote whose marks it is in
    apposition: Mention | None = None  # the earlier mention that this one renames
    members: tuple[int, ...] = ()  # those in the cast who go by these words

    @property
    def label(self) -> Label:
        return Label(self.start, self.end, f"{self.kind} {self.form}")

    @property
    def pronoun(self) -> str | None:
        """One of i, we, you, he, she, it and they."""
        return self.head_word if self.form == "pronoun" else None

    def __repr__(self) -> str:
        return f"Mention({self.text!r}, {self.start})"


@dataclass
class Mentions:
    """What a resolver works from."""

    reading: Reading
    cast: list[Character]
    quotes: list[QuoteData]
    all: list[Mention]  # in the order of the text
    sources: list[Mention | None]  # of each quote


FOUND_MENTIONS: Transient[Mentions] = Transient("mention_detector")
